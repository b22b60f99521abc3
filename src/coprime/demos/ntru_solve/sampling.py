# SPDX-License-Identifier: Apache-2.0
"""A fresh f and g, drawn as Falcon's key generation draws them."""

from itertools import accumulate
from math import exp, sqrt
from random import Random

from coprime.demos.ntru_solve.ntru import Pair, inner_product
from coprime.demos.ntru_solve.tower import reciprocal
from coprime.schemes.falcon.encoding import Q
from coprime.schemes.falcon.secret_key import FIELD_BITS

_MAX_SQUARED_NORM = 1.17**2 * Q
_PRECISION = 64


def sample_pair(n: int, rng: Random) -> Pair:
    """Gaussian f and g that pass Falcon's two bounds on their norms. For demonstration, not for real keys."""
    largest = (1 << (FIELD_BITS[n] - 1)) - 1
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
