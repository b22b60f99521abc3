"""Print falcon1024_pair.json: the coprime resultants of a Falcon-1024 f and g, sampled from a fixed seed.

    python examples/make_falcon1024_pair.py > examples/falcon1024_pair.json

The seed is public, so this is test data and no key.
"""

import json
from math import exp, gcd, sqrt
from random import Random

from coprime.demos.falcon.ntru import Q
from coprime.demos.falcon.tower import resultant

DEGREE = 1024
SEED = 1024
SIGMA = 1.17 * sqrt(Q / (2 * DEGREE))


def sample(rng: Random) -> list[int]:
    """Coefficients from the discrete Gaussian of Falcon's key generation."""
    support = range(-40, 41)
    return rng.choices(support, [exp(-(x * x) / (2 * SIGMA**2)) for x in support], k=DEGREE)


def main() -> None:
    rng = Random(SEED)
    while True:
        a, b = resultant(sample(rng)), resultant(sample(rng))
        if a & b & 1 and gcd(a, b) == 1:  # The reference key generator keeps odd, coprime resultants.
            break
    source = f"Res(f, x^{DEGREE} + 1) and Res(g, x^{DEGREE} + 1), from make_falcon1024_pair.py"
    print(json.dumps([{"source": source, "a": hex(a), "b": hex(b)}], indent=2))


if __name__ == "__main__":
    main()
