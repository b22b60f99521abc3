# SPDX-License-Identifier: Apache-2.0
"""RNS bases: choosing the moduli, and proving that a pair of bases serves a size of modulus.

Notation follows Debelle, Tisserand and Bigou, "RNS Base Extension through Operand Scaling on FPGA for
Large Integers": a base has k moduli a_1..a_k with product A, and Ak = A / a_k. Every bound is
evaluated in exact integers or fractions.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import ceil, gcd, prod

from coprime.cores.rns import moduli as families
from coprime.errors import InputError

WIDTH = 17
"""Bits in a residue: the widest unsigned operand of an 18-bit signed multiplier."""


@dataclass(frozen=True)
class Base:
    """Pairwise coprime moduli. OSBE scales by all but the last, so the largest is best put there."""

    moduli: tuple[int, ...]

    def __post_init__(self) -> None:
        so_far = 1
        for modulus in self.moduli:
            if modulus < 2 or gcd(so_far, modulus) != 1:
                raise InputError(f"the moduli of a base must be coprime and above 1, and {modulus} is not")
            so_far *= modulus

    def __len__(self) -> int:
        return len(self.moduli)

    @cached_property
    def product(self) -> int:
        """A."""
        return prod(self.moduli)

    @cached_property
    def scale(self) -> int:
        """Ak, the product of all the moduli but the last."""
        return self.product // self.moduli[-1]

    @property
    def osbe_slack(self) -> int:
        """(k-2) Ak. OSBE is exact below A minus this, and its approximation is below A plus this."""
        return max(len(self) - 2, 0) * self.scale

    def kbe_error(self, kept_bits: int, width: int = WIDTH) -> Fraction:
        """The most by which KBE's estimate of the CRT quotient, from `kept_bits` a term, falls short."""
        dropped = (1 << (width - kept_bits)) - 1
        total = sum(Fraction((m - 1) * ((1 << width) - m), m) + dropped for m in self.moduli)
        return Fraction(total, 1 << width)


@dataclass(frozen=True)
class Cox:
    """KBE's settings: the top bits kept of each term, and the offset that makes it exact."""

    kept_bits: int
    alpha: Fraction
    width: int = WIDTH


@dataclass(frozen=True)
class BasePair:
    """The two bases of a Montgomery multiplication. `cox` is set for KBE and None for OSBE."""

    a: Base
    b: Base
    cox: Cox | None = None

    def __post_init__(self) -> None:
        if gcd(self.a.product, self.b.product) != 1:
            raise InputError("the two bases must share no factor")

    @property
    def channels(self) -> int:
        """k, the number of moduli in each base."""
        return len(self.a)

    def largest_modulus(self, headroom: int = 2) -> int:
        """The largest N for which operands below `headroom` * N give a result below the same.

        With c = headroom, an approximate extension below (1+e) A and an exact one that holds below R:
        Z < c^2 N^2 / A + (1+e) N, which is at most c N if c^2 N <= (c-1-e) A; and c N <= R.
        """
        a, b = self.a, self.b
        if self.cox is None:
            if any(base.moduli[-1] < len(base) - 2 for base in (a, b)):
                return 0
            excess, exact_range = Fraction(a.osbe_slack), Fraction(b.product - b.osbe_slack)
        else:
            error_a, error_b = (base.kbe_error(self.cox.kept_bits, self.cox.width) for base in (a, b))
            if error_a >= 1 or not error_b <= self.cox.alpha < 1:
                return 0
            excess, exact_range = error_a * a.product, (1 - self.cox.alpha) * b.product
        return max(0, min(((headroom - 1) * a.product - excess) // headroom**2, exact_range // headroom))

    def serves(self, bits: int, headroom: int = 2) -> bool:
        """Whether multiplications chain for every N of up to `bits` bits that is coprime to A."""
        return self.largest_modulus(headroom) >= (1 << bits) - 1

    def usable_modulus(self, ceiling: int) -> int:
        """The largest N up to `ceiling` (2 or more) that is coprime to A."""
        return next(n for n in range(ceiling, 1, -1) if gcd(n, self.a.product) == 1)


@cache
def select_bases(
    bits: int, extension: str = "osbe", moduli: str = "generic", *, width: int = WIDTH, headroom: int = 2
) -> BasePair:
    """The pair with the fewest channels that provably serves `bits`, or `InputError` saying why not."""
    for channels in range(max(2, bits // width), bits):
        pair = bases_with(channels, extension, moduli, width=width)
        if pair is None:
            break
        if extension == "kbe":
            pair = _fewest_cox_bits(pair, bits, width, headroom)
        if pair.serves(bits, headroom):
            return pair
    raise InputError(_why_not(bits, extension, moduli))


@cache
def bases_with(
    channels: int, extension: str = "osbe", moduli: str = "generic", *, width: int = WIDTH
) -> BasePair | None:
    """A pair with `channels` moduli a base, or None if the family or KBE's error allows none."""
    if moduli == "pseudo-mersenne":
        pool = families.pseudo_mersenne(width)
    elif extension == "kbe":
        pool = families.closest_coprimes(width, 2 * channels)
    else:
        pool = families.largest_primes(width, 2 * channels)
    if len(pool) < 2 * channels:
        return None
    a, b = _split(pool[: 2 * channels])
    if extension != "kbe":
        return BasePair(a, b)
    if max(base.kbe_error(width, width) for base in (a, b)) >= 1:
        return None
    return BasePair(a, b, _cox_for(b, width, width))


def _split(pool: Sequence[int]) -> tuple[Base, Base]:
    """Two bases of about equal product, from moduli in descending order.

    N must be coprime to A alone, so of each two neighbours A takes the one with larger factors.
    """
    twos = [
        sorted(two, key=families.least_factor, reverse=True)
        for two in zip(pool[::2], pool[1::2], strict=True)
    ]
    a, b = (Base(tuple(sorted(two[side] for two in twos))) for side in (0, 1))
    return a, b


def _cox_for(base: Base, kept_bits: int, width: int) -> Cox:
    """The least offset that covers the error, which leaves the widest exact range."""
    unit = 1 << kept_bits
    return Cox(kept_bits, Fraction(ceil(base.kbe_error(kept_bits, width) * unit), unit), width)


def _fewest_cox_bits(pair: BasePair, bits: int, width: int, headroom: int) -> BasePair:
    trials = (BasePair(pair.a, pair.b, _cox_for(pair.b, kept, width)) for kept in range(2, width))
    if not pair.serves(bits, headroom):
        return pair
    return next((trial for trial in trials if trial.serves(bits, headroom)), pair)


def _why_not(bits: int, extension: str, moduli: str) -> str:
    if moduli == "pseudo-mersenne":
        return (
            f"too few coprime pseudo-Mersenne moduli exist for --bits {bits} (17-bit ones reach 507); "
            "use --moduli generic"
        )
    if extension == "kbe":
        return (
            f"at --bits {bits} the moduli lie so far below a power of two that KBE's error bound reaches 1; "
            "use --extension osbe"
        )
    return f"too few primes fit a residue for --bits {bits}; use fewer bits"
