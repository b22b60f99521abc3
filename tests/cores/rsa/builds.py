# SPDX-License-Identifier: Apache-2.0
"""The builds that the RSA tests share, and keys made of real primes."""

import gmpy2
from pydantic import Field

from coprime import Rsa
from coprime.model.options import Count


class TinyRsa(Rsa):
    """The same RTL and program below 256 bits, where every input can be tried."""

    bits: Count = Field(default=8, ge=2)


SMALL = Rsa(**Rsa.examples[1])


def private_key(p, q, e):
    """The operands of `private` but for x, by way of d as the textbooks have it."""
    d = int(gmpy2.invert(e, gmpy2.lcm(p - 1, q - 1)))
    key = {"n": p * q, "e": e, "p": p, "q": q, "dp": d % (p - 1), "dq": d % (q - 1), "qinv": pow(q, -1, p)}
    return {"command": "private", **key}, d


def prime(rng, bits, e=65537):
    """A prime of exactly this length that suits e."""
    while True:
        found = int(gmpy2.next_prime(rng.getrandbits(bits) | 1 << bits - 1))
        if found.bit_length() == bits and gmpy2.gcd(found - 1, e) == 1:
            return found


def size_for(plan, n):
    """The size at which `public` and `square` should work modulo n: the smallest that has a word to spare."""
    short = (plan.sizes[length] for length in plan.short_lengths)
    return next((size for size in short if n.bit_length() <= size.ceiling_bits - plan.word), plan.full)
