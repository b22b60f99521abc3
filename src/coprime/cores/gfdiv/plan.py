# SPDX-License-Identifier: Apache-2.0
"""What the divider's options come to."""

from dataclasses import dataclass

from coprime.cores.gfdiv import polynomials
from coprime.model.frames import ceil_div


@dataclass(frozen=True)
class Plan:
    """A field, and the steps that are taken in each cycle."""

    poly: int
    digit: int
    runtime_terms: int

    @property
    def degree(self) -> int:
        """m, the number of bits in a field element."""
        return polynomials.degree(self.poly)

    @property
    def latency(self) -> int:
        """The cycles from b to r: one for each digit of steps, one of look-ahead and two at the port."""
        return ceil_div(2 * self.degree - 1, self.digit) + 3
