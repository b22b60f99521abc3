# SPDX-License-Identifier: Apache-2.0
"""RNS Montgomery multiplication in plain Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

from coprime.cores.rns.bases import Base, BasePair
from coprime.cores.rns.extensions import kbe_value, osbe_value, to_residues
from coprime.errors import InputError


@dataclass(frozen=True)
class Residues:
    """A value in both bases."""

    a: list[int]
    b: list[int]

    @classmethod
    def of(cls, value: int, bases: BasePair) -> "Residues":
        """The residues of an integer."""
        return cls(to_residues(value, bases.a), to_residues(value, bases.b))


def multiply(x: Residues, y: Residues, n: int, bases: BasePair) -> Residues:
    """A value congruent to x*y/A mod n, channel by channel.

    It is below 2n if x and y are and n is at most `bases.largest_modulus()`.
    """
    a, b = bases.a, bases.b
    if gcd(n, a.product) != 1:
        raise InputError("n shares a factor with base A, so A has no inverse mod n; choose another base")
    v_in_a = [-p * q * pow(n, -1, m) % m for p, q, m in zip(x.a, y.a, a.moduli, strict=True)]
    v_in_b = to_residues(_extend(v_in_a, a, bases, exact=False), b)
    z_in_b = [
        (p * q + v * (n % m)) * pow(a.product, -1, m) % m
        for p, q, v, m in zip(x.b, y.b, v_in_b, b.moduli, strict=True)
    ]
    return Residues(to_residues(_extend(z_in_b, b, bases, exact=True), a), z_in_b)


class Multiplier:
    """Gives the very integers that `multiply` gives residues of, several times faster."""

    def __init__(self, n: int, bases: BasePair) -> None:
        self._n = n
        self._bases = bases
        self._negated_inverse = -pow(n, -1, bases.a.product)

    def __call__(self, x: int, y: int) -> int:
        a = self._bases.a
        v = _extend(to_residues(x * y * self._negated_inverse % a.product, a), a, self._bases, exact=False)
        return (x * y + v * self._n) // a.product


def _extend(residues: Sequence[int], source: Base, bases: BasePair, *, exact: bool) -> int:
    cox = bases.cox
    if cox is None:
        return osbe_value(residues, source, exact=exact)
    alpha = cox.alpha if exact else 0
    return kbe_value(residues, source, kept_bits=cox.kept_bits, alpha=alpha, width=cox.width)
