# SPDX-License-Identifier: Apache-2.0
"""Keys for `verify` and the benchmark. They are consistent, and no use as secrets.

The core cannot tell whether p and q are prime. Here each is a product of small primes, none used twice,
for which RSA works just the same, and which takes no search even at 8,192 bits.
"""

from functools import cache
from math import gcd, isqrt, lcm, prod
from random import Random

_SIEVE = 1 << 15


@cache
def _small_primes() -> tuple[int, ...]:
    composite = {multiple for i in range(3, isqrt(_SIEVE) + 1, 2) for multiple in range(i * i, _SIEVE, 2 * i)}
    return tuple(i for i in range(3, _SIEVE, 2) if i not in composite)


def crt_key(p: int, q: int, e: int, dp: int, dq: int) -> dict[str, int]:
    """The operands of `private` but for x. p and q have no common factor."""
    return {"n": p * q, "e": e, "p": p, "q": q, "dp": dp, "dq": dq, "qinv": pow(q, -1, p)}


def drawn_key(rng: Random, p_bits: int, q_bits: int, e: int = 65537) -> dict[str, int]:
    """A key for an odd e whose p and q have at most, and nearly, these lengths. Each is at least 4 bits."""
    unused = [prime for prime in _small_primes() if gcd(e, prime - 1) == 1]
    rng.shuffle(unused)

    def factor_and_exponent(bits: int) -> tuple[int, int]:
        primes: list[int] = []
        room = (1 << bits) - 1
        for prime in list(unused):
            if prime <= room:
                primes.append(prime)
                unused.remove(prime)
                room //= prime
        period = lcm(*(prime - 1 for prime in primes))
        return prod(primes), pow(e, -1, period) + period * rng.randrange((1 << bits) // period)

    (p, dp), (q, dq) = factor_and_exponent(p_bits), factor_and_exponent(q_bits)
    return crt_key(p, q, e, dp, dq)
