# SPDX-License-Identifier: Apache-2.0
"""What the lean architecture's options come to: its shape, and the cycles of its schedule."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from coprime.cores.rns.lean.bases import key_constants
from coprime.cores.rns.lean.routines import Routine
from coprime.cores.rns.lean.schedule import schedule
from coprime.cores.rns.lean.shape import Shape
from coprime.cores.rns.plan import Plan
from coprime.model.frames import ceil_div


@dataclass(frozen=True)
class LeanPlan(Plan):
    """`window` is 1 unless the operation is a constant-time `exp`."""

    window: int
    checks_constants: bool
    """Whether the core tests the per-key constants against n."""

    @property
    def shape(self) -> Shape:
        """How the vectors are cut to fit the lanes."""
        return Shape(self.bits, self.bases.channels, self.units, self.checks_constants)

    def key_constants(self, n: int) -> dict[str, list[int]]:
        return key_constants(self.bases, n)

    # ---- Cycles, from the schedule ----

    @property
    def multiplication_cycles(self) -> int:
        """What each multiplication of a chain is scheduled to take."""
        return schedule(self.shape).cycles[Routine.MULTIPLY]

    @property
    def check_cycles(self) -> int:
        """What the check of the constants adds to an operation."""
        calls = self._reading() + Counter({Routine.ONE: 1, Routine.MULTIPLY: 2, Routine.COMPARE: 1})
        return self._cycles_of(calls) if self.checks_constants else 0

    def scheduled_cycles(self, exponent: int = 0) -> int:
        """The `cycles` of one operation. The exponent counts only under `--timing variable`."""
        blocks = self.shape.blocks
        calls = self._reading() + Counter(
            {Routine.EXTEND: 1, Routine.EMIT: blocks, Routine.ABSORB: blocks - 1}
        )
        if self.op != "exp":
            calls += self._reading() + Counter({Routine.MULTIPLY: 1 + (self.op == "mul")})
        elif self.constant_time:
            products = self.bits + ceil_div(self.bits, self.window) + 2**self.window + 1
            calls += Counter({Routine.EXTEND: 1, Routine.ONE: 2, Routine.MULTIPLY: products})
        else:
            products = max(exponent.bit_length() + exponent.bit_count(), 2)
            calls += Counter({Routine.ONE: 1, Routine.MULTIPLY: products})
        return self.shape.beats + 4 + self.check_cycles + self._cycles_of(calls)

    def _reading(self) -> Counter[Routine]:
        """The calls that convert one number from binary."""
        return Counter({Routine.OPEN: 1, Routine.ABSORB: self.shape.blocks - 1, Routine.RESCALE: 1})

    def _cycles_of(self, calls: Mapping[Routine, int]) -> int:
        cycles = schedule(self.shape).cycles
        return sum(count * cycles[routine] for routine, count in calls.items())
