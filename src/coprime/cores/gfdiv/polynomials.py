# SPDX-License-Identifier: Apache-2.0
"""Polynomials over GF(2), held as integers in which bit i is the coefficient of x^i."""

from functools import lru_cache

X = 0b10


def degree(a: int) -> int:
    """The degree of a, or -1 for zero."""
    return a.bit_length() - 1


def exponents(a: int) -> list[int]:
    """The powers of x that a holds, highest first."""
    return [i for i in range(degree(a), -1, -1) if a >> i & 1]


def multiply(a: int, b: int) -> int:
    """The product, unreduced."""
    product = 0
    while b:
        lowest = b & -b
        product ^= a << degree(lowest)
        b ^= lowest
    return product


def square(a: int) -> int:
    """a times a, unreduced: the bits move apart, which is to read the binary digits in base 4."""
    return int(f"{a:b}", 4)


def divide(a: int, b: int) -> tuple[int, int]:
    """The quotient and remainder of a by a non-zero b."""
    quotient, length = 0, b.bit_length()
    while (shift := a.bit_length() - length) >= 0:
        quotient |= 1 << shift
        a ^= b << shift
    return quotient, a


def remainder(a: int, b: int) -> int:
    """a modulo a non-zero b."""
    length = b.bit_length()
    while (shift := a.bit_length() - length) >= 0:
        a ^= b << shift
    return a


def gcd(a: int, b: int) -> int:
    """The greatest common divisor."""
    while b:
        a, b = b, remainder(a, b)
    return a


def invert(a: int, modulus: int) -> int:
    """1/a, by Euclid's algorithm. a must be coprime to the modulus."""
    previous, current = 0, 1
    b = modulus
    while a != 1:
        if a == 0:
            raise ZeroDivisionError("not invertible")
        quotient, rest = divide(b, a)
        a, b, previous, current = rest, a, current, previous ^ multiply(current, quotient)
    return current


@lru_cache(maxsize=1024)
def find_factor(p: int) -> int | None:
    """An irreducible factor of least degree, or None if p, of degree 1 or more, is itself irreducible.

    x^(2^i) + x is the product of the irreducible polynomials whose degree divides i (Ben-Or's test).
    """
    power = X
    for i in range(1, degree(p) // 2 + 1):
        power = remainder(square(power), p)
        common = gcd(p, power ^ X)
        if common != 1:
            return _one_factor(common, i)
    return None


def _one_factor(product: int, factor_degree: int) -> int:
    """One factor of a product of distinct irreducible polynomials of the same degree.

    The trace of any element is 0 or 1 modulo each factor. The traces of 1, x, x^2, ... obey a recurrence
    whose polynomial is that factor, so some power below x^(2 factor_degree) tells any two factors apart.
    """
    element = 1
    while degree(product) > factor_degree:
        element <<= 1
        trace, term = 0, remainder(element, product)
        for _ in range(factor_degree):
            trace, term = trace ^ term, remainder(square(term), product)
        common = gcd(product, trace)
        if common not in (1, product):
            product = common
    return product
