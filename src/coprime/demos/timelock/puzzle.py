# SPDX-License-Identifier: Apache-2.0
"""Time-lock puzzles (Rivest, Shamir and Wagner): x^(2^t) mod M by t squarings, each waiting for the last."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coprime.cores.rsa import Rsa
from coprime.errors import CheckError, InputError
from coprime.sim import Result, Simulator

_CHECKPOINT = re.compile(r"(\d{1,10}):(0x[0-9a-f]+):([0-9a-f]{8})")


@dataclass(frozen=True)
class Stage:
    """The base after some squarings, and the clock cycles that this run has spent on it."""

    r: int
    squarings: int = 0
    cycles: int = 0


@dataclass(frozen=True)
class Puzzle:
    """What is squared, and modulo what."""

    modulus: int
    base: int

    def checkpoint(self, stage: Stage) -> str:
        """A stage as text. Its last part ties it to this puzzle, and shows a slip in copying."""
        seal = hashlib.sha256(
            f"{self.modulus:x} {self.base % self.modulus:x} {stage.squarings} {stage.r:x}".encode()
        )
        return f"{stage.squarings}:{stage.r:#x}:{seal.hexdigest()[:8]}"

    def resumed(self, text: str) -> Stage:
        """The stage that `checkpoint` wrote."""
        if not (parts := _CHECKPOINT.fullmatch("".join(text.lower().split()))):
            raise InputError("it is not a checkpoint; give all three parts, as in 1000:0x1f:0123abcd")
        stage = Stage(int(parts[2], 16), int(parts[1]))
        if self.checkpoint(stage) != parts[0]:
            raise InputError("the checkpoint is damaged, or belongs to another --modulus or --base")
        return stage


def stages(
    core: Simulator, puzzle: Puzzle, stage: Stage, squarings: int, every: int, advance: Callable[[int], None]
) -> Iterator[Stage]:
    """Go on from `stage` until there have been `squarings`, and give a stage after `every` and at the end.

    An `Rsa` takes one frame for each stage, and a `Modmul` one for each squaring. `advance` counts them.
    """
    while True:
        steps, r, cycles = min(every, squarings - stage.squarings), stage.r, stage.cycles
        if isinstance(core.spec, Rsa):
            result = _checked(core.run(command="square", n=puzzle.modulus, t=steps, x=r))
            r, cycles = result["r"], cycles + result.total_cycles
            advance(steps)
        else:
            for _ in range(max(steps, 1)):  # With no squaring to do, a product with 1 still reduces the base.
                result = _checked(core.run(a=r, b=r if steps else 1))
                r, cycles = result["r"], cycles + result.total_cycles
                advance(1)
        yield (stage := Stage(r, stage.squarings + steps, cycles))
        if stage.squarings == squarings:
            return


def _checked(result: Result) -> Result:
    if not result.ok:
        raise CheckError(f"the core answered {result.status.label}")
    return result


def unlock(r: int, ciphertext: int) -> bytes:
    """The message of a puzzle in the style of LCS35: the answer XOR the ciphertext, big-endian."""
    plain = r ^ ciphertext
    return plain.to_bytes((plain.bit_length() + 7) // 8, "big")
