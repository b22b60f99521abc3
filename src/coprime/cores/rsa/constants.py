# SPDX-License-Identifier: Apache-2.0
"""The quickest way from 1 to a power of two, in Montgomery form: doublings, and then squarings."""

from dataclasses import dataclass
from functools import cache

from coprime.cores.rsa.shape import Size

_CORRECTIONS = (0, 1, -1, -2, -3)
"""The powers of two by which a square may be multiplied. It stays below R/4 if it is doubled only once."""


@dataclass(frozen=True)
class Ascent:
    """1 is doubled `doublings` times. Then, for each of `corrections`, it is squared and multiplied by
    that power of two."""

    doublings: int
    corrections: tuple[int, ...]
    cycles: int


@cache
def ascent(size: Size, power: int) -> Ascent:
    """The way to 2^power that takes the fewest cycles at this size."""
    ways = [Ascent(power, (), power * size.sum_cycles)]
    for correction in _CORRECTIONS:
        root, odd = divmod(power - correction, 2)
        if not odd and 0 < root < power:
            before = ascent(size, root)
            sums = abs(correction) * size.sum_cycles + (size.drain_cycles if correction else 0)
            cycles = before.cycles + size.product_cycles + sums
            ways.append(Ascent(before.doublings, (*before.corrections, correction), cycles))
    return min(ways, key=lambda way: way.cycles)
