# SPDX-License-Identifier: Apache-2.0
"""What the FELIX architecture adds to the extended-GCD command."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from coprime.cores.xgcd.command import Gcd
from coprime.cores.xgcd.felix.model import reduce_pair
from coprime.model.frames import Operands

if TYPE_CHECKING:
    from coprime.cores.xgcd.felix.spec import Felix


class FelixGcd(Gcd):
    """Its time, its choice of coefficients and its own hard cases."""

    spec: "Felix"

    @property
    def cycle_limit(self) -> int:
        return self.spec.operand_words + self.spec.most_cycles + self.output_layout.beats

    def bezout(self, a: int, b: int) -> tuple[int, int, int]:
        done = reduce_pair(a, b, 1 if self.spec.constant_time else self.spec.max_shift, self.spec.max_shift)
        return done.gcd, done.x, done.y

    def corner_cases(self) -> Iterator[Operands]:
        shared = super().corner_cases()
        yield next(shared)
        # The longest run again, and a common two: every pass counts.
        yield {"a": 2, "b": (1 << self.spec.bits) - 2}
        yield from shared
