# SPDX-License-Identifier: Apache-2.0
"""FELIX's passes, and how long they take."""

from dataclasses import dataclass

from coprime.cores.xgcd.plan import Plan

_OTHER_PASSES = 4  # One before the reduction; copy, sign and drain after it.


@dataclass(frozen=True)
class FelixPlan(Plan):
    """One step a pass, which divides by `radix` at most."""

    radix: int

    @property
    def max_shift(self) -> int:
        """The most bits that one step removes."""
        return self.radix.bit_length() - 1

    @property
    def pass_cycles(self) -> int:
        """Cycles in a pass: one a word, but no fewer than the pipelines' latency."""
        return max(self.operand_words, 7 if self.radix == 32 else 6)

    @property
    def most_passes(self) -> int:
        """Passes in every constant-time operation, and a bound on those of a variable-time one."""
        steps = 2 * self.bits - (self.op == "inverse")
        overshoot = 0 if self.constant_time else 1  # A step starts before the one before is seen to be zero.
        return steps + overshoot + _OTHER_PASSES

    @property
    def most_cycles(self) -> int:
        """`cycles` of an operation with `most_passes` passes."""
        return self.operand_words + 1 + self.most_passes * self.pass_cycles
