# SPDX-License-Identifier: Apache-2.0
"""Benchmark cases for `xgcd --arch divstep`: its presets, each beside GMP on the same operands."""

from collections.abc import Mapping
from typing import Any

from coprime.cores.xgcd.felix.bench import odd_pair
from coprime.cores.xgcd.gmp import gmp_gcdext
from coprime.cores.xgcd.spec import Xgcd
from coprime.model.benchmark import (
    Case,
    Goal,
    Lab,
    at_least,
    at_most,
)

_SAMPLES = 3
_CONSTANT_TIME = at_most("cycles_spread", 0)


def gmp_time(spec: Xgcd, lab: Lab) -> Mapping[str, float]:
    """Mean microseconds of GMP's variable-time `gcdext` on this machine. Needs the extra `bench`."""
    time = gmp_gcdext(spec.bits)
    return {} if time is None else {"gmp_us": time}


def _case(name: str, *goals: Goal, **more: Any) -> Case:
    settings: dict[str, Any] = {"preset": name, "samples": _SAMPLES, "operands": odd_pair, "probe": gmp_time}
    return Case(f"divstep-{name}", Xgcd, goals=goals, **settings | more)


CASES: list[Case] = [
    _case("falcon1024-lean", at_most("cost", 1.25e9), at_most("elut", 8_000), _CONSTANT_TIME),
    _case("falcon1024-fast", at_most("cycles", 35_000), at_most("elut", 40_000), _CONSTANT_TIME),
    _case("falcon1024-fast-variable", preset="falcon1024-fast", options={"timing": "variable"}),
    _case("falcon512"),
    _case("rsa2048"),
    _case("rsa4096"),
    _case("compare1024", at_most("area_time", 0.55, of="felix-1024-32-constant"), route=True),
    _case("inverse256", at_most("cost", 2.0e6), at_least("fmax_mhz", 100), route=True, quick=True),
]
