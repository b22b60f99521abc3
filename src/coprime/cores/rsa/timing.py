# SPDX-License-Identifier: Apache-2.0
"""Upper bounds on the program's time, by which a simulation knows that a core has hung."""

from coprime.cores.rsa.instructions import Length
from coprime.cores.rsa.program import Ring
from coprime.cores.rsa.shape import BEAT_BITS, Size

_ISSUE = 12
"""The most that the fetch and the jumps between two products add to them."""


def _work(size: Size, sums: int, products: int) -> int:
    return sums * size.sum_cycles + products * (size.product_cycles + _ISSUE)


def ports(beats: int) -> int:
    """To take and to send this many beats in all, a bit in each cycle."""
    return (BEAT_BITS + 4) * beats + 400


def modulus(size: Size, full: Size) -> int:
    """To check a modulus, derive its constants, and enter and leave Montgomery form up to three times."""
    ring = Ring("", size, full, Length.FULL)
    sums = size.digit + size.top + size.word + ring.doublings + 2 * ring.squarings + 3 * (size.word + 8)
    return _work(size, sums, ring.squarings + 4) + _work(full, 12, 5)


def power(size: Size, exponent_bits: int, window: int) -> int:
    """To raise to an exponent of this length."""
    return _work(size, 2, exponent_bits + exponent_bits // window + (1 << window))
