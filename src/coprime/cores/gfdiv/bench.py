# SPDX-License-Identifier: Apache-2.0
"""The GF(2^m) divider: the rows of Meurice de Dormale and Quisquater's Table 1, and larger digits."""

from coprime.cores.gfdiv.spec import Gfdiv
from coprime.model.benchmark import (
    Case,
    Chapter,
    Comparison,
    Goal,
    Headline,
    Paper,
    at_least,
    at_most,
)
from coprime.model.frames import ceil_div

_SOURCE = (
    "Meurice de Dormale and Quisquater, Novel iterative digit-serial modular division over GF(2^m), Table 1"
)
_TOOL = "Xilinx ISE 7.1, Virtex-4 (four-input LUTs), ports not counted"
_PRESETS = {163: "b163", 193: "sect193", 233: "b233"}

# (m, digit, loadable): the paper's LUTs and MHz
_TABLE_1 = {
    (163, 1, False): (716, 480),
    (163, 2, False): (1124, 325),
    (163, 1, True): (747, 451),
    (163, 2, True): (1154, 326),
    (193, 1, False): (837, 457),
    (193, 2, False): (1298, 324),
    (193, 1, True): (873, 446),
    (193, 2, True): (1359, 324),
    (233, 1, False): (999, 446),
    (233, 2, False): (1526, 324),
    (233, 1, True): (1043, 436),
    (233, 2, True): (1648, 322),
}


def _paper_row(m: int, digit: int, loadable: bool) -> Case:
    lut, mhz = _TABLE_1[m, digit, loadable]
    suffix = "-loadable" if loadable else ""
    paper_cycles = 2 * m if digit == 1 else m + 1
    goals: list[Goal] = [
        at_most("cycles", paper_cycles + 2),
        at_most("cycles_spread", 0),
        at_most("lut", lut),
    ]
    if digit == 1:
        goals += [at_least("fmax_mhz", 200)]
    else:
        goals += [at_least("fmax_mhz", 165), at_least("per_second", 1.35, of=f"m{m}-digit1{suffix}")]
    return Case(
        f"m{m}-digit{digit}{suffix}",
        Gfdiv,
        {"digit": digit, "runtime_terms": ceil_div(m, 10) if loadable else 0},
        preset=_PRESETS[m],
        route=True,
        samples=8,
        paper=Paper(_SOURCE, _TOOL, {"cycles": paper_cycles, "lut": lut, "fmax_mhz": mhz}),
        goals=tuple(goals),
        quick=m == 163 and not loadable,
    )


_CASES = [
    *(_paper_row(*row) for row in _TABLE_1),
    Case(
        "m163-digit4",
        Gfdiv,
        {"digit": 4},
        preset="b163",
        route=True,
        samples=8,
        goals=(at_most("cycles", ceil_div(325, 4) + 6), at_most("cycles_spread", 0)),
    ),
    Case(
        "b163-fast",
        Gfdiv,
        preset="b163-fast",
        route=True,
        samples=8,
        goals=(
            at_most("cycles", ceil_div(325, 8) + 6),
            at_most("cycles_spread", 0),
        ),
    ),
]

CHAPTER = Chapter(
    place=80,
    tables={"cases": _CASES},
    headlines=(
        Headline(
            "Division in GF(2^163)",
            ("b163-fast", "m163-digit2", "m163-digit1"),
            published=("m163-digit2", "m163-digit1"),
            from_c=("b163-fast", "m163-digit1"),
        ),
    ),
    comparisons=(
        Comparison("GF(2^163) division: b163-fast against two steps a cycle", "b163-fast", "m163-digit2"),
    ),
)
