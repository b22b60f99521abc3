# SPDX-License-Identifier: Apache-2.0
"""The RNS cores' headline rows."""

from coprime.cores.rns.lean import bench as lean
from coprime.cores.rns.ring import bench as ring
from coprime.model.benchmark import Chapter, Comparison, Headline, Peer


def _fios(lut: int, dsp: int, cycles: int) -> Peer:
    name, method = "Noyez, FIOS_DSP_MM: the Montgomery product alone", "Its RESULTS file: Vivado, UltraScale+"
    return Peer(name, method, {"lut": lut, "dsp": dsp, "cycles": cycles})


CHAPTER = Chapter(
    place=70,
    tables={"lean": lean.CASES, "ring": ring.CASES},
    headlines=(
        Headline("RSA-2048 verification, less the host's constants", ("rsa2048-lean-verify",)),
        Headline("2,048-bit exponentiation, constant time", ("rsa2048-lean", "ring-2048-8-exp")),
        Headline(
            "2,048-bit product",
            ("lean-2048-mul", "ring-2048-8-osbe"),
            (_fios(2763, 28, 1326),),
            ("ring-2048-8-osbe",),
        ),
        Headline(
            "4,096-bit Montgomery product",
            ("ring-4096-16-osbe",),
            (_fios(5350, 55, 2657),),
            ("ring-4096-16-osbe",),
        ),
    ),
    comparisons=(
        Comparison(
            "Exponentiation, 2,048 bits: rsa2048-lean against the ring", "rsa2048-lean", "ring-2048-8-exp"
        ),
    ),
)
