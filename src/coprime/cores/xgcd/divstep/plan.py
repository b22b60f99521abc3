# SPDX-License-Identifier: Apache-2.0
"""The passes of the divstep ring, and how long they take."""

from dataclasses import dataclass

from coprime.cores.xgcd.divstep import model as divstep_model
from coprime.cores.xgcd.plan import Plan
from coprime.model.frames import ceil_div

GUARD_BITS = 4
"""A sum of two coefficients is below 5 * 2^bits in size, and has a sign."""


@dataclass(frozen=True)
class DivstepPlan(Plan):
    """A ring of `steps` stages."""

    steps: int
    odd_modulus: bool

    @property
    def pass_cycles(self) -> int:
        """The words in the ring: those of an integer, or two for each stage and one for the entry."""
        return max(ceil_div(self.bits + GUARD_BITS, self.word), 2 * self.steps + 1)

    @property
    def passes(self) -> int:
        """Passes that bring g to 0 for every input."""
        return ceil_div(divstep_model.step_bound(self.bits), self.steps)

    @property
    def worst_cycles(self) -> int:
        """`cycles` with no pause on the input: always in constant time, and at most in variable time."""
        passes = self.passes + (4 if self.op == "inverse" else 2)
        return self.operand_words + passes * self.pass_cycles + 2 * self.read_latency + 6

    @property
    def read_latency(self) -> int:
        """Of an operand buffer. Its rotator takes two cycles for every two bits of a shift."""
        return 1 if self.op == "inverse" else 1 + 2 * ceil_div((self.word - 1).bit_length(), 2)
