# SPDX-License-Identifier: Apache-2.0
"""Whether a modulus is prime."""

from random import Random

_ROUNDS = 40  # A composite passes a round with a chance of at most 1 in 4.


def is_prime(n: int) -> bool:
    """Miller and Rabin's test. The bases depend on n, so no composite can be built to suit them."""
    if n < 5 or n % 2 == 0:
        return n in (2, 3)
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    rng = Random(n)
    for _ in range(_ROUNDS):
        x = pow(rng.randrange(2, n - 1), (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True
