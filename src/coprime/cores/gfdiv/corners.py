# SPDX-License-Identifier: Apache-2.0
"""Operands that drive the divider to its extremes."""

from collections.abc import Iterator
from random import Random

from coprime.cores.gfdiv import polynomials


def corner_pairs(poly: int, digit: int) -> list[tuple[int, int]]:
    """Pairs (a, b), the most telling first."""
    m = polynomials.degree(poly)
    ones, top = (1 << m) - 1, 1 << m - 1
    pairs = [(ones, ones >> 1), (1, 0), (ones, 1), (ones, top), (1, ones), (0, ones), (0, 0), (top, top)]
    pairs += [(ones ^ 1, b) for b in _divisors(poly, digit) if 0 < b <= ones]
    return list(dict.fromkeys(pairs))


def _divisors(poly: int, digit: int) -> Iterator[int]:
    m = polynomials.degree(poly)
    ones = (1 << m) - 1
    yield from (poly & ones, poly >> 1, ones // 3, 1 << m - 1 | 1)
    rng = Random(m)
    # A run of zeros at the low end takes delta far from zero. These runs end on each side of the points
    # where its near part fills, and where its counter is fullest.
    for run in (digit - 1, digit, 2 * digit - 1, 2 * digit, 3 * digit - 1, 3 * digit, m // 2, m - 2):
        yield (rng.getrandbits(m) | 1) << run & ones
    # If b = p / f at the low end, for a short f, then the long run comes later, after several swaps.
    for length in (1, 2, 3, digit + 1, digit + 2, m // 4, m // 3):
        f = (rng.getrandbits(length + 1) | 1 << length | 1) & ones
        yield polynomials.multiply(poly, polynomials.invert(f, 1 << m)) & ones


def sibling_fields(poly: int, terms: int, count: int) -> list[int]:
    """Up to `count` other irreducible polynomials that differ from `poly` in its low `terms` coefficients."""
    rng, found = Random(poly), {poly}
    # About 2 in m of the odd polynomials of degree m are irreducible.
    for _ in range(min(4 << terms, 8 * count * polynomials.degree(poly))):
        candidate = poly ^ rng.getrandbits(terms) | 1
        if polynomials.find_factor(candidate) is None:
            found.add(candidate)
        if len(found) > count:
            break
    return sorted(found - {poly})
