# SPDX-License-Identifier: Apache-2.0
"""Polynomials modulo q and x^n + 1 or x^n - 1, and roots of unity, by plain integer arithmetic."""

from collections.abc import Sequence
from decimal import MAX_EMAX, Context, Decimal
from itertools import accumulate, repeat


def ring_product(a: Sequence[int], b: Sequence[int], q: int, *, negacyclic: bool) -> list[int]:
    """a * b modulo q and x^n + 1 (or x^n - 1), for lists of n coefficients, low degree first.

    Both are evaluated at a power of ten so large that no coefficient of the product spills into the
    next (Kronecker substitution), which leaves the work to one multiplication of integers. For millions
    of digits `decimal` does that several times faster than `int`.
    """
    n = len(a)
    size = len(str(n * q * q))
    a_value, b_value = (
        Decimal("".join(str(c % q).zfill(size) for c in reversed(factor))) for factor in (a, b)
    )
    digits = str(Context(prec=2 * n * size, Emax=MAX_EMAX).multiply(a_value, b_value)).zfill(2 * n * size)
    full = [int(digits[end - size : end]) for end in range(len(digits), 0, -size)]
    sign = -1 if negacyclic else 1
    return [(full[i] + sign * full[i + n]) % q for i in range(n)]


def root_of_unity(order: int, q: int) -> int:
    """The power of the least non-residue that has this order, a power of two that divides q - 1."""
    non_residue = next(g for g in range(2, q) if pow(g, (q - 1) // 2, q) == q - 1)
    return pow(non_residue, (q - 1) // order, q)


def powers(base: int, count: int, q: int) -> list[int]:
    """1, base, base^2 and so on, modulo q."""
    return list(accumulate(repeat(base, count - 1), lambda power, factor: power * factor % q, initial=1))


def bit_reversed(entries: Sequence[int]) -> list[int]:
    """A list whose length is a power of two, with the bits of each index in reverse order."""
    order = [0]
    while len(order) < len(entries):
        order = [2 * i for i in order] + [2 * i + 1 for i in order]
    return [entries[i] for i in order]
