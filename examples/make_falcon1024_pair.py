# SPDX-License-Identifier: Apache-2.0
"""Print falcon1024_pair.json: the coprime resultants of a Falcon-1024 f and g, sampled from a fixed seed.

    python examples/make_falcon1024_pair.py > examples/falcon1024_pair.json

The seed is public, so this is test data and no key.
"""

import json
from math import gcd
from random import Random

from coprime.demos.ntru_solve.sampling import sample_pair
from coprime.demos.ntru_solve.tower import resultant

DEGREE = 1024
SEED = 1024


def main() -> None:
    rng = Random(SEED)
    while True:
        pair = sample_pair(DEGREE, rng)
        a, b = resultant(pair.f), resultant(pair.g)
        if gcd(a, b) == 1:
            break
    source = f"Res(f, x^{DEGREE} + 1) and Res(g, x^{DEGREE} + 1), from make_falcon1024_pair.py"
    print(json.dumps([{"source": source, "a": hex(a), "b": hex(b)}], indent=2))


if __name__ == "__main__":
    main()
