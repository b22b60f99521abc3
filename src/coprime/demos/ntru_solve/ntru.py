# SPDX-License-Identifier: Apache-2.0
"""The NTRU equation f*G - g*F = q of Falcon's key generation, with its extended GCD on the core.

The method is Pornin and Prest's: descend by field norms to two integers, solve there, and lift
the solution back, shortening it at each level. All of it is exact integer arithmetic.
"""

from dataclasses import dataclass

from coprime.demos.ntru_solve.tower import (
    Polynomial,
    add,
    adjoint,
    field_norm,
    length,
    lift,
    multiply,
    reciprocal,
    subtract,
)
from coprime.errors import CheckError, InputError
from coprime.schemes.falcon.encoding import Q
from coprime.sim import Simulator

DEGREES = tuple(1 << i for i in range(1, 11))
COEFFICIENT_BITS = 15

_FRACTION_BITS = 32


@dataclass(frozen=True)
class Pair:
    """The secret polynomials f and g."""

    f: Polynomial
    g: Polynomial

    def __post_init__(self) -> None:
        if len(self.f) != len(self.g):
            raise InputError(f"f has {len(self.f)} coefficients but g has {len(self.g)}; they must match")
        if len(self.f) not in DEGREES:
            raise InputError(f"f and g have {len(self.f)} coefficients; give a power of two from 2 to 1024")
        if max(map(abs, [*self.f, *self.g])) >> COEFFICIENT_BITS:
            raise InputError(f"f and g must be small: every coefficient below 2^{COEFFICIENT_BITS} in size")


@dataclass(frozen=True)
class Solution:
    """What the core found, and the F and G that follow from it."""

    gcd: int
    """Of the two resultants."""
    cycles: int
    F: list[int] | None = None
    """None, as G is, where the gcd does not divide q."""
    G: list[int] | None = None


def solve(core: Simulator, pair: Pair) -> Solution:
    """Short F and G with f*G - g*F = q. `core` is an xgcd core that is wide enough for the resultants."""
    levels = [(pair.f, pair.g)]
    while len(levels[-1][0]) > 1:
        levels.append((field_norm(levels[-1][0]), field_norm(levels[-1][1])))
    [a], [b] = levels.pop()

    found = core.run(a=a, b=b)
    common = found["gcd"]
    if common == 0 or Q % common:
        return Solution(common, found.cycles)

    big_f, big_g = [-found["y"] * Q // common], [found["x"] * Q // common]
    for f, g in reversed(levels):
        big_f, big_g = _shortened(f, g, lift(big_f, g), lift(big_g, f))

    left_side = subtract(multiply(pair.f, big_g), multiply(pair.g, big_f))
    if left_side[0] != Q or any(left_side[1:]):
        raise CheckError(f"f*G - g*F is not {Q}")
    return Solution(common, found.cycles, big_f, big_g)


def inner_product(a: Polynomial, b: Polynomial, f: Polynomial, g: Polynomial) -> list[int]:
    """The Hermitian product of the vectors (a, b) and (f, g)."""
    return add(multiply(a, adjoint(f)), multiply(b, adjoint(g)))


def _shortened(
    f: Polynomial, g: Polynomial, big_f: Polynomial, big_g: Polynomial
) -> tuple[list[int], list[int]]:
    """(F, G) less the multiple of (f, g) that Babai's rounding picks."""
    along = inner_product(big_f, big_g, f, g)
    precision = length(along).bit_length() + _FRACTION_BITS
    scaled = multiply(along, reciprocal(inner_product(f, g, f, g), precision))
    k = [(coefficient + (1 << (precision - 1))) >> precision for coefficient in scaled]
    return subtract(big_f, multiply(k, f)), subtract(big_g, multiply(k, g))
