# SPDX-License-Identifier: Apache-2.0
"""Benchmark cases for `xgcd --arch skew`: its presets, each beside GMP on the same operands."""

from coprime.cores.xgcd.divstep.bench import gmp_time
from coprime.cores.xgcd.felix.bench import odd_pair
from coprime.cores.xgcd.spec import Xgcd
from coprime.model.benchmark import (
    Case,
    Goal,
    at_most,
)


def _case(preset: str, *goals: Goal, route: bool = False) -> Case:
    return Case(
        f"skew-{preset}",
        Xgcd,
        preset=preset,
        route=route,
        samples=3,
        operands=odd_pair,
        probe=gmp_time,
        goals=(*goals, at_most("cycles_spread", 0)),
    )


CASES: list[Case] = [
    _case("falcon1024-fastest", at_most("cycles", 16_500), at_most("elut", 70_000)),
    _case("falcon1024-best", at_most("cost", 7.5e8)),
    _case(
        "inverse256-fast", at_most("cycles", 720), at_most("elut", 2_200), at_most("time_us", 6.2), route=True
    ),
]
