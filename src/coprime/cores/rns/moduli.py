# SPDX-License-Identifier: Apache-2.0
"""Families of odd, pairwise coprime moduli below 2^width. Each comes in descending order."""

from collections import Counter
from functools import cache
from itertools import islice
from math import isqrt


@cache
def prime_factors(value: int) -> frozenset[int]:
    """The primes that divide a word-sized value."""
    factor = least_factor(value)
    return frozenset({factor}) | (prime_factors(value // factor) if factor < value else frozenset())


@cache
def least_factor(value: int) -> int:
    """The smallest prime that divides a word-sized value above 1."""
    if value % 2 == 0:
        return 2
    return next((factor for factor in range(3, isqrt(value) + 1, 2) if value % factor == 0), value)


def largest_primes(width: int, count: int) -> tuple[int, ...]:
    """Up to `count` primes. Few N have a factor among them, and no RSA modulus does."""
    odd = range((1 << width) - 1, 2, -2)
    return tuple(islice((value for value in odd if least_factor(value) == value), count))


def prime_powers(width: int) -> tuple[int, ...]:
    """The largest power of every odd prime: the family with the greatest product."""
    powers = []
    for prime in largest_primes(width, 1 << width):
        power = prime
        while power * prime < 1 << width:
            power *= prime
        powers.append(power)
    return tuple(sorted(powers, reverse=True))


def pseudo_mersenne_offset_limit(width: int) -> int:
    """The largest c for which 2^width - c counts as pseudo-Mersenne: c^2 < 2^width."""
    return isqrt((1 << width) - 1)


def pseudo_mersenne(width: int) -> tuple[int, ...]:
    """A large coprime set of pseudo-Mersenne numbers: 60 of them at 17 bits."""
    return _coprimes_within(width, pseudo_mersenne_offset_limit(width))


def closest_coprimes(width: int, count: int) -> tuple[int, ...]:
    """Up to `count` moduli that lie close to 2^width, as KBE needs."""
    reach = 64
    while reach < 1 << (width - 1) and len(_coprimes_within(width, reach)) < count:
        reach += reach // 8
    return _coprimes_within(width, reach)[:count]


@cache
def _coprimes_within(width: int, reach: int) -> tuple[int, ...]:
    """Many coprime values of 2^width - c, for odd c <= reach.

    Only a prime that divides two candidates is contested. Candidates that claim fewest of those go
    first, and among equals the ones whose primes have the fewest other claimants.
    """
    candidates = range((1 << width) - 1, max(2, (1 << width) - reach - 1), -2)
    claims = Counter(prime for value in candidates for prime in prime_factors(value))

    def contest(value: int) -> tuple[int, int]:
        rivals = [claims[prime] for prime in prime_factors(value) if claims[prime] > 1]
        return len(rivals), sum(rivals)

    chosen: list[int] = []
    taken: set[int] = set()
    for value in sorted(candidates, key=contest):
        if taken.isdisjoint(prime_factors(value)):
            chosen.append(value)
            taken |= prime_factors(value)
    return tuple(sorted(chosen, reverse=True))
