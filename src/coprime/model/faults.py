# SPDX-License-Identifier: Apache-2.0
"""What a command promises when one bit of the core's state flips."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from coprime.model.frames import Operands


@dataclass(frozen=True)
class FaultPromise:
    """Once the operands are stored, no flipped bit of a register or a RAM word gives ok with a wrong result.

    The one exception is a bit of the finished result on its way out. `verify --faults` tries the promise.
    """

    storing_cycles: int = 0
    """The operands are stored this many cycles after the last input beat is taken."""
    leaving_cycles: int = 0
    """The result is on its way out from this many cycles before its first beat."""
    operands: Callable[[Random], Operands] | None = None
    """Draws operands that a fault would harm, such as a bad signature. By default `random_operands` does."""
    harmless: Callable[[Operands], bool] | None = None
    """Whether these results, though wrong, only refuse something, as "not valid" for a good signature."""
