# SPDX-License-Identifier: Apache-2.0
"""Upper bounds on the program's time, by which a simulation knows that a core has hung."""

from coprime.cores.rsa.constants import ascent
from coprime.cores.rsa.shape import BEAT_BITS, Size

_ISSUE = 24
"""The most that the fetches and the jumps between two products add to them, where a product is one pass."""


def product(size: Size) -> int:
    """From one product of a power to the next."""
    return size.product_cycles + (_ISSUE if size.passes == 1 or size.product_cycles < 4 * _ISSUE else 0)


def _work(size: Size, sums: int, products: int) -> int:
    """Any of the products may be followed by a sum."""
    return sums * (size.sum_cycles + 3) + products * (product(size) + size.drain_cycles)


def ports(beats: int) -> int:
    """To take and to send this many beats in all, a bit in each cycle."""
    return (BEAT_BITS + 4) * beats + 400


def modulus(size: Size, full: Size) -> int:
    """To check a modulus, derive its constants, and enter and leave Montgomery form up to three times."""
    sums = size.word + size.digit + size.r_bits - size.ceiling_bits + 3 * size.word + 16
    return ascent(size, full.r_bits).cycles + _work(size, sums, 12) + _work(full, 12, 5)


def power(size: Size, exponent_bits: int, window: int) -> int:
    """To raise to an exponent of this length."""
    return _work(size, 4, 2) + (exponent_bits + exponent_bits // window + (2 << window)) * product(size)
