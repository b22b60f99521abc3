# SPDX-License-Identifier: Apache-2.0
"""Benchmark cases for `xgcd --arch divstep`: its presets, each beside GMP on the same operands."""

from collections.abc import Mapping
from functools import partial
from random import Random
from statistics import fmean
from timeit import repeat
from typing import Any

from coprime.bench.cases.felix import odd_pair
from coprime.cores.xgcd import Xgcd
from coprime.measure.case import Case, Goal, at_least, at_most

_SAMPLES = 3
_CALLS, _ROUNDS = 20, 25
_CONSTANT_TIME = at_most("cycles_spread", 0)


def gmp_time(spec: Xgcd) -> Mapping[str, float]:
    """Mean microseconds of GMP's variable-time `gcdext` on this machine. Needs the extra `bench`."""
    try:
        import gmpy2
    except ImportError:
        return {}
    rng = Random(0)  # The benchmark draws the simulated operands in the same way.
    pairs = [[gmpy2.mpz(value) for value in odd_pair(spec, rng).values()] for _ in range(_SAMPLES)]
    # The best round is the one least disturbed by other jobs.
    seconds = [min(repeat(partial(gmpy2.gcdext, a, b), number=_CALLS, repeat=_ROUNDS)) for a, b in pairs]
    return {"gmp_us": 1e6 * fmean(seconds) / _CALLS}


def _case(name: str, *goals: Goal, **more: Any) -> Case:
    settings: dict[str, Any] = {"preset": name, "samples": _SAMPLES, "operands": odd_pair, "probe": gmp_time}
    return Case(f"divstep-{name}", "xgcd", goals=goals, **settings | more)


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
