# SPDX-License-Identifier: Apache-2.0
"""The lean architecture's number system: signed 18-bit residues, and the bounds that they allow.

A digit is any member of its class in [-H, H), where H = 2^17. OSBE writes X as

    y_1 A_1k + ... + y_(k-1) A_(k-1)k + v Ak,    with A_ik = Ak / a_i,

and with signed digits needs no offset to be exact: v is then as likely to be negative as positive,
and the digit that stands for it modulo a_k is v itself whenever |v| < a_k - H.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import count

from coprime.cores.rns.bases import Base, BasePair, bases_with

RESIDUE_BITS = 18
GAP_BITS = 13
RADIX = 1 << RESIDUE_BITS
"""R: every product of residues is divided by this."""
HALF = RADIX // 2


def digit_slack(base: Base) -> int:
    """The most that the first k-1 terms can come to, in either direction."""
    return HALF * sum(base.scale // modulus for modulus in base.moduli[:-1])


def extension_bound(base: Base) -> int:
    """Whatever the residues, the number that is extended is congruent to them and within this of 0."""
    return HALF * base.scale + digit_slack(base)


def exact_range(base: Base) -> int:
    """The extension of X is X itself if |X| is below this."""
    return (base.moduli[-1] - HALF) * base.scale - digit_slack(base)


def largest_modulus(bases: BasePair) -> int:
    """The largest n for which factors in (-n, n) give a Montgomery product in (-n, n).

    The product is (XY + V n) / A, so it is below n (n + |V|) / A, which is at most n if n + |V| <= A.
    It must also lie in base B's exact range.
    """
    return min(bases.a.product - extension_bound(bases.a), exact_range(bases.b))


def tolerates_any_square(bases: BasePair, bits: int) -> bool:
    """Whether any number that base B can extend to may stand in for A^2 mod n, if it is congruent to it.

    The check of the constants rests on this: see `cp_rns_lean_verdict.sv`. Running values may then grow
    to `growth` times n.
    """
    product, bound, n = bases.a.product, extension_bound(bases.a), (1 << bits) - 1
    growth = max(Fraction(1), Fraction(bound + extension_bound(bases.b), product))
    return growth * n + bound <= product and growth * n < exact_range(bases.b)


@cache
def select_lean_bases(bits: int) -> BasePair:
    """The fewest of the largest 18-bit primes that provably serve every n of up to `bits` bits."""
    for channels in count(max(2, bits // RESIDUE_BITS)):
        bases = bases_with(channels, width=RESIDUE_BITS)
        if bases is None or RADIX - min(*bases.a.moduli, *bases.b.moduli) >= 1 << GAP_BITS:
            break
        if largest_modulus(bases) >= (1 << bits) - 1:
            return bases
    raise ValueError(f"too few primes lie within 2^{GAP_BITS} of 2^{RESIDUE_BITS} for {bits} bits")


def cofactors(base: Base) -> list[int]:
    """The weight of each digit: A_ik for the first k-1, and Ak for the last."""
    return [*(base.scale // modulus for modulus in base.moduli[:-1]), base.scale]


def digit_factors(base: Base) -> list[int]:
    """What turns each residue into its OSBE digit. Numbers are stored this way in base B."""
    return [pow(weight, -1, modulus) for weight, modulus in zip(cofactors(base), base.moduli, strict=True)]


def signed_field(value: int, modulus: int) -> int:
    """The residue nearest to zero, in 18-bit two's complement."""
    return ((value + modulus // 2) % modulus - modulus // 2) % RADIX


@cache
def key_factors(bases: BasePair) -> tuple[Sequence[int], Sequence[int]]:
    """The fixed factors in the per-key constants: those of 1/n in base A, and of A^2 in base B."""
    a = bases.a
    in_a = [-factor * RADIX**2 % modulus for factor, modulus in zip(digit_factors(a), a.moduli, strict=True)]
    return in_a, digit_factors(bases.b)


def key_constants(bases: BasePair, n: int, square: int | None = None) -> dict[str, list[int]]:
    """What a host supplies for the modulus n, by the names of the frame's slots.

    `square` stands in for A^2 mod n, in frames that try the core's check.
    """
    a, b = bases.a.moduli, bases.b.moduli
    factors_a, factors_b = key_factors(bases)
    square = pow(bases.a.product, 2, n) if square is None else square
    return {
        "key_a": [signed_field(f * pow(n % m, -1, m), m) for f, m in zip(factors_a, a, strict=True)],
        "key_b": [signed_field(n, m) for m in b],
        "square_a": [signed_field(square, m) for m in a],
        "square_b": [signed_field(f * (square % m), m) for f, m in zip(factors_b, b, strict=True)],
    }
