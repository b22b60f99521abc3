# SPDX-License-Identifier: Apache-2.0
"""The transform engine on whole jobs."""

from dataclasses import replace
from functools import partial
from random import Random

from coprime.cores.ntt import corners
from coprime.cores.ntt.spec import NttEngine
from coprime.model.benchmark import Case, Chapter, Goal, Headline, at_least, at_most
from coprime.model.frames import Operands

_CONSTANT_TIME = at_most("cycles_spread", 0)


def _matvec(rows: int, columns: int, spec: NttEngine, rng: Random) -> Operands:
    operands = corners.filled(
        rows, columns, lambda: corners.uniform(spec.plan.algebra, rng), "plain", "plain"
    )
    return {"command": "matvec", **operands}


def _matvec_case(preset: str, shape: tuple[int, int], lanes: int, *goals: Goal, route: bool = False) -> Case:
    return Case(
        f"{preset}-{shape[0]}x{shape[1]}-{lanes}-lanes",
        NttEngine,
        {"lanes": lanes},
        preset,
        route=route,
        quick=preset == "falcon512",
        operands=partial(_matvec, *shape),
        goals=(*goals, _CONSTANT_TIME),
    )


def _forward_case(preset: str, *goals: Goal) -> Case:
    return Case(f"{preset}-forward", NttEngine, preset=preset, goals=(*goals, _CONSTANT_TIME))


def _within(cycles: int, dsp: int, lut: int) -> tuple[Goal, ...]:
    return at_most("total_cycles", cycles), at_most("dsp", dsp), at_most("lut", lut)


_CASES: list[Case] = [
    replace(
        _matvec_case("ml-kem", (4, 3), 2, *_within(8_000, 2, 1_500), at_least("fmax_mhz", 130), route=True),
        most_driver_cycles=35_000,
    ),
    _matvec_case("ml-kem", (4, 3), 8, *_within(2_200, 8, 4_000)),
    _matvec_case("ml-dsa", (6, 6), 2, *_within(13_500, 4, 2_500)),
    _matvec_case("falcon512", (1, 1), 2),
    _forward_case("babybear"),
    _forward_case("goldilocks", at_most("total_cycles", 8_400)),
    _forward_case("fhe60", at_most("total_cycles", 17_800)),
]

CHAPTER = Chapter(
    place=30,
    tables={"cases": _CASES},
    headlines=(
        Headline(
            "ML-KEM-768 encapsulation's arithmetic: `matvec` 4 x 3, or 12 products",
            ("ml-kem-4x3-2-lanes", "ml-kem-4x3-8-lanes", "ntt-ml-kem-12-products"),
        ),
        Headline(
            "ML-DSA-65 verification's arithmetic: `matvec` 6 x 6, or 36 products",
            ("ml-dsa-6x6-2-lanes", "ntt-ml-dsa-36-products"),
        ),
        Headline("`forward`, 4,096 points", ("babybear-forward", "goldilocks-forward")),
        Headline("`forward`, 8,192 points", ("fhe60-forward",)),
    ),
)
