# SPDX-License-Identifier: Apache-2.0
"""Polynomials modulo q and x^n + 1 or x^n - 1, and roots of unity, by plain integer arithmetic."""

from collections.abc import Sequence
from itertools import accumulate, repeat


def ring_product(a: Sequence[int], b: Sequence[int], q: int, *, negacyclic: bool) -> list[int]:
    """a * b modulo q and x^n + 1 (or x^n - 1), for lists of n coefficients, low degree first.

    Both are evaluated at a power of two so large that no coefficient of the product spills into the
    next (Kronecker substitution), which leaves the work to one multiplication of integers.
    """
    n = len(a)
    size = (n * q * q).bit_length() // 8 + 1
    a_value, b_value = (
        int.from_bytes(b"".join((c % q).to_bytes(size, "little") for c in factor), "little")
        for factor in (a, b)
    )
    packed = (a_value * b_value).to_bytes(2 * n * size, "little")
    full = [int.from_bytes(packed[i * size : (i + 1) * size], "little") for i in range(2 * n)]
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
