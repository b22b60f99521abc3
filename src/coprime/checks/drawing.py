# SPDX-License-Identifier: Apache-2.0
"""Drawing two frames that differ in their secrets and not in their shape."""

from collections.abc import Sequence
from random import Random

from coprime.model.commands import Command
from coprime.model.frames import Operands


def other_bytes(operands: Operands, rng: Random) -> Operands:
    """These operands, with random bytes in each string."""
    return {
        name: rng.randbytes(len(value)) if isinstance(value, bytes) else value
        for name, value in operands.items()
    }


def secret_pair(command: Command, rng: Random) -> tuple[Sequence[int], Sequence[int]]:
    """Two different frames of the same shape, which is no secret."""
    drawn: dict[tuple[int, ...], Sequence[int]] = {}
    while True:
        operands = command.accept(command.random_operands(rng))
        sized = command.sized(operands)
        beats = sized.encode(operands)
        if (earlier := drawn.setdefault(sized.shape(operands), beats)) != beats:
            return earlier, beats
