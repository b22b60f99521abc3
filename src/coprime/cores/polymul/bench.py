# SPDX-License-Identifier: Apache-2.0
"""The polynomial multipliers' headline rows."""

from coprime.cores.polymul.ntt import bench as ntt
from coprime.cores.polymul.scope import bench as scope
from coprime.model.benchmark import Chapter, Comparison, Headline, Peer

_MERT = Peer(
    "Mert, kyber-polmul-hw, 4 units",
    "Area: its RTL through Yosys 0.70 for xc7. Cycles: as published",
    {"lut": 3141, "dsp": 4, "cycles": 937},
)

CHAPTER = Chapter(
    place=60,
    tables={"ntt": ntt.CASES, "scope": scope.CASES},
    headlines=(
        Headline(
            "Falcon-512 product",
            ("ntt-falcon512-lean", "ntt-falcon512-fast", "scope1-falcon512-xc7"),
            published=("scope1-falcon512-xc7",),
        ),
        Headline("ML-KEM product", ("ntt-ml-kem",), (_MERT,)),
    ),
    comparisons=(
        Comparison(
            "Polynomial product, Falcon-512: falcon512-lean against SCOPE-I",
            "ntt-falcon512-lean",
            "scope1-falcon512-xc7",
        ),
    ),
)
