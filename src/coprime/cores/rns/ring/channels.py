# SPDX-License-Identifier: Apache-2.0
"""Where the ring keeps each channel of a base, and the constants of an extension from that base."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from coprime.cores.rns.bases import Base
from coprime.cores.rns.extensions import crt_weights
from coprime.model.frames import ceil_div


@dataclass(frozen=True)
class Grid:
    """The channels of a base in rows of one a unit.

    A short last row repeats its channels. Every unit then has them all nearby, and the ring need not
    make a full turn for that row.
    """

    channels: int
    units: int

    @property
    def rows(self) -> int:
        """Rows in a base."""
        return ceil_div(self.channels, self.units)

    def width(self, row: int) -> int:
        """How many different channels a row holds."""
        return min(self.units, self.channels - row * self.units)

    def channel(self, row: int, unit: int) -> int:
        """The channel that a unit holds in a row."""
        return row * self.units + unit % self.width(row)

    def across(self, row: int, value: Callable[[int], int]) -> list[int]:
        """A function of the channel, in each unit of a row."""
        return [value(self.channel(row, unit)) for unit in range(self.units)]

    def passing(self, row: int) -> list[list[int | None]]:
        """For each step of the ring, the channel of this row that each unit meets for the first time.

        The list ends once every unit has met them all.
        """
        met: list[set[int]] = [set() for _ in range(self.units)]
        steps: list[list[int | None]] = []
        while any(len(seen) < self.width(row) for seen in met):
            step: list[int | None] = []
            for unit, seen in enumerate(met):
                channel = self.channel(row, (unit + len(steps)) % self.units)
                step.append(None if channel in seen else channel)
                seen.add(channel)
            steps.append(step)
        return steps


@dataclass(frozen=True)
class Expansion:
    """A value X as a sum over a base's channels of y_i * cofactors[i], where y_i = X * weights[i] mod m_i.

    KBE then takes a multiple of the base's product off the sum. OSBE replaces the last y by v, the sum of
    y_i * v_weights[i] modulo the last modulus.

    The paper's exact OSBE adds k - 2 to v so that it cannot be negative, and takes as much off the sum.
    Here the other terms are negated, which raises v by the number of nonzero ones and needs no addend.
    Then 0 <= v < X / Ak + k - 1, so the sum is X itself up to `exact_limit`.
    """

    base: Base
    is_osbe: bool
    exact: bool

    @property
    def exact_limit(self) -> int:
        """For exact OSBE: the largest X for which v is sure to be below the last modulus."""
        return self.base.product - (len(self.base) - 1) * self.base.scale

    @cached_property
    def cofactors(self) -> list[int]:
        """What each term stands for."""
        if not self.is_osbe:
            return [self.base.product // m for m in self.base.moduli]
        return [*(self._sign * (self.base.scale // m) for m in self.base.moduli[:-1]), self.base.scale]

    @cached_property
    def weights(self) -> list[int]:
        """What turns each residue into its term."""
        if not self.is_osbe:
            return list(crt_weights(self.base.moduli))
        return [pow(cofactor, -1, m) for cofactor, m in zip(self.cofactors, self.base.moduli, strict=True)]

    @cached_property
    def v_weights(self) -> list[int]:
        """For OSBE: each term's share in v."""
        *head, last = self.base.moduli
        return [*(pow(-self._sign * m, -1, last) for m in head), 1]

    @property
    def _sign(self) -> int:
        return -1 if self.exact else 1
