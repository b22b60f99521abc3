# SPDX-License-Identifier: Apache-2.0
"""Conversions and base extensions in plain Python, on lists of residues.

Each extension takes the residues of X in `source` and gives residues in `target`. With A the product
of the source's k moduli and Ak that of all but the last:

| Function | Gives | For |
|---|---|---|
| `osbe`, exact | X | X < A - (k-2) Ak |
| `osbe`, approximate | X, or X + A if X < (k-2) Ak | any X |
| `kbe` with an offset alpha | X | X < (1 - alpha) A, and an error bound of at most alpha |
| `kbe` with none | X or X + A | any X, and an error bound below 1 |
| `shenoy_kumaresan` | X | any X whose residue is also known for one more modulus |
| `fast` | X + q A, with q < k | any X |
| `mixed_radix` | X | any X |
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd

from coprime.cores.rns.bases import WIDTH, Base
from coprime.errors import InputError


def to_residues(value: int, base: Base) -> list[int]:
    """The value modulo each of the base's moduli."""
    return [value % modulus for modulus in base.moduli]


def from_residues(residues: Sequence[int], base: Base) -> int:
    """The value in [0, A) that has these residues."""
    return _crt_sum(crt_terms(residues, base.moduli), base.moduli) % base.product


def osbe(residues: Sequence[int], source: Base, target: Base, *, exact: bool) -> list[int]:
    """Debelle, Tisserand and Bigou's operand scaling base extension."""
    return to_residues(osbe_value(residues, source, exact=exact), target)


def osbe_value(residues: Sequence[int], source: Base, *, exact: bool) -> int:
    """The integer that `osbe` takes residues of: the CRT sum over all moduli but the last, plus v Ak."""
    head, last = source.moduli[:-1], source.moduli[-1]
    if last < len(source) - 2:
        raise InputError(
            f"OSBE needs a last modulus of at least k - 2 = {len(source) - 2}; put the largest last"
        )
    offset = max(len(source) - 2, 0) if exact else 0
    terms = crt_terms(residues[:-1], head)
    v = offset + residues[-1] * pow(source.scale, -1, last)
    v -= sum(term * inverse for term, inverse in zip(terms, _inverses(head, last), strict=True))
    return _crt_sum(terms, head) + (v % last - offset) * source.scale


def kbe(
    residues: Sequence[int],
    source: Base,
    target: Base,
    *,
    kept_bits: int,
    alpha: Fraction | int = 0,
    width: int = WIDTH,
) -> list[int]:
    """The base extension of Kawamura, Koike, Sano and Shimbo."""
    return to_residues(kbe_value(residues, source, kept_bits=kept_bits, alpha=alpha, width=width), target)


def kbe_value(
    residues: Sequence[int], source: Base, *, kept_bits: int, alpha: Fraction | int = 0, width: int = WIDTH
) -> int:
    """The integer that `kbe` takes residues of: the CRT sum less A times an estimate of the quotient."""
    terms = crt_terms(residues, source.moduli)
    estimate = alpha + Fraction(sum(term >> (width - kept_bits) for term in terms), 1 << kept_bits)
    return _crt_sum(terms, source.moduli) - int(estimate) * source.product


def shenoy_kumaresan(
    residues: Sequence[int], source: Base, target: Base, *, extra_modulus: int, extra_residue: int
) -> list[int]:
    """Shenoy and Kumaresan's extension, which finds the CRT quotient in a redundant channel."""
    if extra_modulus < len(source) or gcd(extra_modulus, source.product) != 1:
        raise InputError(f"the extra modulus must be coprime to the base and at least k = {len(source)}")
    total = _crt_sum(crt_terms(residues, source.moduli), source.moduli)
    quotient = (total - extra_residue) * pow(source.product, -1, extra_modulus) % extra_modulus
    return to_residues(total - quotient * source.product, target)


def fast(residues: Sequence[int], source: Base, target: Base) -> list[int]:
    """Bajard, Didier and Kornerup's extension: the CRT sum, left unreduced."""
    return to_residues(_crt_sum(crt_terms(residues, source.moduli), source.moduli), target)


def mixed_radix(residues: Sequence[int], source: Base, target: Base) -> list[int]:
    """Szabó and Tanaka's extension, by way of Garner's mixed-radix digits."""
    digits = list(residues)
    for i, radix in enumerate(source.moduli):
        for j, modulus in enumerate(source.moduli[i + 1 :], i + 1):
            digits[j] = (digits[j] - digits[i]) * pow(radix, -1, modulus) % modulus
    value = 0
    for digit, radix in zip(reversed(digits), reversed(source.moduli), strict=True):
        value = value * radix + digit
    return to_residues(value, target)


def crt_terms(residues: Sequence[int], moduli: tuple[int, ...]) -> list[int]:
    """Each residue divided by the product of the other moduli."""
    return [x * weight % m for x, weight, m in zip(residues, crt_weights(moduli), moduli, strict=True)]


@lru_cache(maxsize=16)
def crt_weights(moduli: tuple[int, ...]) -> tuple[int, ...]:
    """For each modulus, the inverse of the product of the others."""
    product = Base(moduli).product
    return tuple(pow(product % m**2 // m, -1, m) for m in moduli)


@lru_cache(maxsize=16)
def _inverses(values: tuple[int, ...], modulus: int) -> tuple[int, ...]:
    return tuple(pow(value, -1, modulus) for value in values)


def _crt_sum(terms: Sequence[int], moduli: Sequence[int]) -> int:
    """The sum of each term times the product of the other moduli."""
    total, product = 0, 1
    for term, modulus in zip(terms, moduli, strict=True):
        total, product = total * modulus + term * product, product * modulus
    return total
