# SPDX-License-Identifier: Apache-2.0
"""The extended GCD's headline rows, GMP on the same jobs, and what each bus adds to a small core."""

from collections.abc import Mapping
from functools import partial

from coprime.cores.xgcd.divstep import bench as divstep
from coprime.cores.xgcd.felix import bench as felix
from coprime.cores.xgcd.gmp import gmp_gcdext, gmp_sec_invert, gmp_version
from coprime.cores.xgcd.skew import bench as skew
from coprime.cores.xgcd.spec import Xgcd
from coprime.model.benchmark import (
    OUR_FLOW,
    Case,
    Chapter,
    Comparison,
    Goal,
    Headline,
    Lab,
    Peer,
    at_most,
    timed_case,
)
from coprime.model.spec import Spec


def _behind(bus: str, *goals: Goal) -> Case:
    def added_area(spec: Spec, lab: Lab) -> Mapping[str, float]:
        behind, alone = lab.area(spec, bus=bus), lab.area(spec)
        return {f"added_{name}": behind[name] - alone[name] for name in ("lut", "ff")}

    return Case(
        f"inverse256-{bus}", Xgcd, preset="inverse256", form={"bus": bus}, probe=added_area, goals=goals
    )


_BUSES = [
    *(_behind(bus, at_most("added_lut", 250)) for bus in ("axi4-lite", "apb", "wishbone")),
    _behind("dma"),
]

_SOFTWARE = [
    timed_case(Xgcd, f"GMP {bits}-bit {name}", partial(function, bits), gmp_version)
    for name, function in (("gcdext, variable time", gmp_gcdext), ("mpn_sec_invert", gmp_sec_invert))
    for bits in (256, 6479)
]

CHAPTER = Chapter(
    place=40,
    tables={
        "buses": _BUSES,
        "divstep": divstep.CASES,
        "felix": felix.CASES,
        "skew": skew.CASES,
        "software": _SOFTWARE,
    },
    headlines=(
        Headline(
            "6,479-bit extended GCD, constant time",
            (
                "divstep-falcon1024-lean",
                "divstep-falcon1024-fast",
                "skew-falcon1024-best",
                "felix-6479-256-constant",
                "GMP 6479-bit mpn_sec_invert",
                "GMP 6479-bit gcdext, variable time",
            ),
            published=("felix-6479-256-constant",),
        ),
        Headline(
            "256-bit inverse",
            (
                "divstep-inverse256",
                "skew-inverse256-fast",
                "GMP 256-bit mpn_sec_invert",
                "GMP 256-bit gcdext, variable time",
            ),
            (
                Peer("CrypTech `modular_invertor`", OUR_FLOW, {"lut": 950, "cycles": 47_129}),
                Peer(
                    "zcash-fpga `bin_inv`, variable time",
                    f"{OUR_FLOW}; routed on ECP5",
                    {"cost": 2.8e6, "fmax_mhz": 46},
                ),
            ),
        ),
    ),
    comparisons=(
        Comparison(
            "Extended GCD, 6,479 bits, constant time: falcon1024-lean against FELIX",
            "divstep-falcon1024-lean",
            "felix-6479-256-constant",
        ),
        Comparison(
            "Extended GCD, 1,024 bits, constant time: compare1024 against FELIX",
            "divstep-compare1024",
            "felix-1024-32-constant",
        ),
    ),
)
