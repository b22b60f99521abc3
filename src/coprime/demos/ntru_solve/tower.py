# SPDX-License-Identifier: Apache-2.0
"""Exact arithmetic in Z[x]/(x^n + 1), n a power of two, and between it and the ring of half its degree."""

from collections.abc import Sequence

Polynomial = Sequence[int]
"""n integer coefficients, low degree first."""


def multiply(a: Polynomial, b: Polynomial) -> list[int]:
    """a * b, by one product of integers in which each coefficient has a field of its own."""
    n = len(a)
    size = (length(a).bit_length() + length(b).bit_length()) // 8 + 1
    middle = 1 << (8 * size - 1)  # Added to every field, so that none is negative.

    def joined(fields: Sequence[int]) -> int:
        return int.from_bytes(b"".join(field.to_bytes(size, "little") for field in fields), "little")

    def packed(p: Polynomial) -> int:
        return joined([coefficient + middle for coefficient in p]) - joined([middle] * n)

    product = (packed(a) * packed(b) + joined([middle] * 2 * n)).to_bytes(2 * n * size, "little")
    fields = [int.from_bytes(product[i * size : (i + 1) * size], "little") for i in range(2 * n)]
    return [low - high for low, high in zip(fields[:n], fields[n:], strict=True)]


def add(a: Polynomial, b: Polynomial) -> list[int]:
    """a + b."""
    return [x + y for x, y in zip(a, b, strict=True)]


def subtract(a: Polynomial, b: Polynomial) -> list[int]:
    """a - b."""
    return [x - y for x, y in zip(a, b, strict=True)]


def length(a: Polynomial) -> int:
    """The sum of the coefficients' sizes. Multiplying by `a` grows no coefficient by more than this."""
    return sum(map(abs, a))


def adjoint(a: Polynomial) -> list[int]:
    """a(1/x), whose values at the roots of x^n + 1 are the complex conjugates of a's."""
    return [a[0], *(-coefficient for coefficient in reversed(a[1:]))]


def field_norm(a: Polynomial) -> list[int]:
    """The polynomial N of half the degree with N(x^2) = a(x) * a(-x)."""
    return multiply(a, _at_minus_x(a))[::2]


def lift(half: Polynomial, a: Polynomial) -> list[int]:
    """half(x^2) * a(-x). Times `a`, that is `half` times the field norm of `a`."""
    spread = [0] * len(a)
    spread[::2] = half
    return multiply(spread, _at_minus_x(a))


def resultant(a: Polynomial) -> int:
    """The resultant of `a` and x^n + 1: the end of the descent by field norms."""
    return a[0] if len(a) == 1 else resultant(field_norm(a))


def reciprocal(a: Polynomial, precision: int) -> list[int]:
    """2^precision / a, for a non-zero `a`, with every coefficient less than 2 from the true one."""
    if len(a) == 1:
        return [(1 << precision) // a[0]]
    guard = length(a).bit_length() + 1  # The error from below then shrinks to less than 1.
    return [c >> guard for c in lift(reciprocal(field_norm(a), precision + guard), a)]


def _at_minus_x(a: Polynomial) -> list[int]:
    return [-coefficient if i % 2 else coefficient for i, coefficient in enumerate(a)]
