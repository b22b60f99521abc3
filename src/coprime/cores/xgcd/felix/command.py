# SPDX-License-Identifier: Apache-2.0
"""What the FELIX architecture adds to the extended-GCD command."""

from collections.abc import Iterator

from coprime.cores.xgcd.command import Gcd
from coprime.cores.xgcd.felix.model import reduce_pair
from coprime.cores.xgcd.felix.plan import FelixPlan
from coprime.model.frames import Operands


class FelixGcd(Gcd[FelixPlan]):
    """Its time, its choice of coefficients and its own hard cases."""

    @property
    def cycle_limit(self) -> int:
        return self.plan.operand_words + self.plan.most_cycles + self.output_layout.beats

    def bezout(self, a: int, b: int) -> tuple[int, int, int]:
        done = reduce_pair(a, b, 1 if self.plan.constant_time else self.plan.max_shift, self.plan.max_shift)
        return done.gcd, done.x, done.y

    def corner_cases(self) -> Iterator[Operands]:
        shared = super().corner_cases()
        yield next(shared)
        # The longest run again, and a common two: every pass counts.
        yield {"a": 2, "b": (1 << self.plan.bits) - 2}
        yield from shared
