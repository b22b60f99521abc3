# SPDX-License-Identifier: Apache-2.0
"""The passes of the skewed ring."""

from coprime.cores.xgcd.divstep.model import step_bound
from coprime.cores.xgcd.divstep.plan import DivstepPlan
from coprime.model.frames import ceil_div

GUARD_BITS = 2
"""A coefficient is below 2 * 2^bits in size, and has a sign. Each stage of a pass adds one bit more."""

LEAST_PASS_CYCLES = 3


class SkewPlan(DivstepPlan):
    """A ring whose stages take one cycle each."""

    @property
    def pass_cycles(self) -> int:
        """The words in the ring: those of a skewed integer, or one for each stage and one for the shift."""
        words = ceil_div(self.bits + GUARD_BITS + self.steps, self.word)
        return max(words, self.steps + 1, LEAST_PASS_CYCLES)

    @property
    def passes(self) -> int:
        """Passes that bring g to 0 for every input. The ring starts one step early."""
        return ceil_div(step_bound(self.bits) + 1, self.steps)
