# SPDX-License-Identifier: Apache-2.0
"""Operands that take an RNS Montgomery multiplication to its extremes."""

from collections.abc import Iterator
from math import gcd
from random import Random

from coprime.cores.rns.bases import Base, BasePair

Triple = tuple[int, int, int]


def multiplications(bases: BasePair, bits: int) -> Iterator[Triple]:
    """Triples n, a, b, the most telling first."""
    rng = Random(bits)
    top = bases.usable_modulus((1 << bits) - 1)
    yield top, top - 1, top - 1
    yield top, rng.randrange(top), rng.randrange(top)
    yield top, 0, top - 1
    yield from _first_extension_edges(bases, bits)
    # With a = A mod n, the exact extension gets b or b + n. With b = 1 too, V is so small that the
    # approximate one gives V + A.
    for value in (1, top - 1, *_extreme_values(bases.b)):
        yield top, bases.a.product % top, value % top
    yield top, 1, 1
    for n in _unusual_moduli(bases, bits):
        yield n, n - 1, n - 1
        yield n, rng.randrange(n), rng.randrange(n)
    root = bases.usable_modulus((1 << bits // 2) - 1)
    yield root * root, root, root  # V = A - 1, and the result comes as n itself.
    yield top, 0, 0


def exponentiations(bases: BasePair, bits: int) -> Iterator[Triple]:
    """Triples n, x, e, the most telling first."""
    rng = Random(bits)
    top = bases.usable_modulus((1 << bits) - 1)
    ones = (1 << bits) - 1
    for exponent in (ones, 0, rng.getrandbits(bits), 1, 1 << (bits - 1), 2, 65537 & ones):
        yield top, rng.randrange(2, top), exponent
    yield top, top - 1, ones
    yield top, 0, 0
    yield top, 0, 3
    for n in _unusual_moduli(bases, bits):
        yield n, rng.randrange(1, n), rng.getrandbits(8)
    root = bases.usable_modulus((1 << bits // 2) - 1)
    yield root * root, root, 2


def _unusual_moduli(bases: BasePair, bits: int) -> list[int]:
    """Unusual n: the smallest, a power of two, and one that is zero in channels of base B."""
    in_b = 1
    for modulus in reversed(bases.b.moduli):
        if (in_b * modulus).bit_length() <= bits:
            in_b *= modulus
    return [2, 1 << (bits - 1), max(in_b, 2)]


def _extreme_values(base: Base) -> list[int]:
    """Values whose CRT terms, as OSBE and as KBE form them, are all largest or all smallest."""
    values = []
    for product, moduli in ((base.scale, base.moduli[:-1]), (base.product, base.moduli)):
        ones = sum(product // modulus for modulus in moduli)
        values += [-ones % product, ones % product]
    return values


def _first_extension_edges(bases: BasePair, bits: int) -> Iterator[Triple]:
    """Operands that set V = -a*b/n mod A, the value that is extended approximately, to an extreme.

    With b = 1 this asks for a = -V*n mod A with a < n. Euclid's algorithm on A and -V lists such pairs.
    """
    product = bases.a.product
    for value in _extreme_values(bases.a):
        a, n, next_a, next_n = product, 0, -value % product, 1
        while next_a and abs(next_n).bit_length() <= bits:
            quotient = a // next_a
            a, n, next_a, next_n = next_a, next_n, a - quotient * next_a, n - quotient * next_n
            if a < n and gcd(n, product) == 1:
                yield n, a, 1
                break
