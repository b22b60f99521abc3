# SPDX-License-Identifier: Apache-2.0
"""Where a Falcon f and g come from: an encoded secret key, or a fresh sample."""

from itertools import accumulate
from math import exp, sqrt
from random import Random

from coprime.demos.falcon_verify.encoding import Q
from coprime.demos.ntru_solve.ntru import Pair, inner_product
from coprime.demos.ntru_solve.tower import reciprocal
from coprime.errors import InputError

_HEADER = 0x50
_FIELD_BITS = {2: 8, 4: 8, 8: 8, 16: 8, 32: 8, 64: 7, 128: 7, 256: 6, 512: 6, 1024: 5}
"""The width of a coefficient of f or g in a secret key, by degree. F always has 8 bits."""

_MAX_SQUARED_NORM = 1.17**2 * Q
_PRECISION = 64


def decode_secret_key(key: bytes) -> Pair:
    """f and g from a secret key: the byte 0x50 + log2(n), then f, g and F in big-endian signed fields."""
    if not key or not 1 <= key[0] - _HEADER <= 10:
        raise InputError("this is not a Falcon secret key, which starts with a byte from 0x51 to 0x5a")
    n = 1 << (key[0] - _HEADER)
    width = _FIELD_BITS[n]
    expected = 1 + 2 * n * width // 8 + n
    if len(key) != expected:
        raise InputError(f"a Falcon-{n} secret key has {expected:,} bytes, not {len(key):,}")
    bits = "".join(f"{byte:08b}" for byte in key[1:-n])
    fields = [int(bits[i : i + width], 2) for i in range(0, len(bits), width)]
    sign = 1 << (width - 1)
    if sign in fields:
        raise InputError(f"the secret key is damaged: Falcon never encodes a coefficient of {-sign}")
    coefficients = [(field ^ sign) - sign for field in fields]
    return Pair(coefficients[:n], coefficients[n:])


def sample_pair(n: int, rng: Random) -> Pair:
    """Gaussian f and g that pass Falcon's two bounds on their norms. For demonstration, not for real keys."""
    largest = (1 << (_FIELD_BITS[n] - 1)) - 1
    sigma = sqrt(_MAX_SQUARED_NORM / (2 * n))
    values = range(-largest, largest + 1)
    weights = list(accumulate(exp(-((value / sigma) ** 2) / 2) for value in values))

    def with_odd_resultant() -> list[int]:
        while True:
            coefficients = rng.choices(values, cum_weights=weights, k=n)
            if sum(coefficients) % 2:
                return coefficients

    while True:
        f, g = with_odd_resultant(), with_odd_resultant()
        gram = inner_product(f, g, f, g)
        # The squared norms of (f, g), and of the part of (F, G) that is orthogonal to it.
        if max(gram[0], Q**2 * reciprocal(gram, _PRECISION)[0] / 2**_PRECISION) <= _MAX_SQUARED_NORM:
            return Pair(f, g)
