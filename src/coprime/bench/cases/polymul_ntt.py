# SPDX-License-Identifier: Apache-2.0
"""The NTT multiplier: its presets, Falcon-512 on fewer lanes, and the rings of ML-KEM and ML-DSA."""

from collections.abc import Mapping
from random import Random

from coprime.cores.polymul import Polymul
from coprime.cores.polymul.scope.spec import PAPER
from coprime.measure.case import Case, Goal, Paper, at_least, at_most
from coprime.sim import simulate

_SCOPE_I = Paper(
    f"{PAPER}, Table III (SCOPE-I)",
    "Vivado 2022.2, Zynq UltraScale+",
    {"lut": 88_267, "dsp": 0, "bram18": 0, "elut": 88_267, "cycles": 516, "cost": 88_267 * 516},
)


def transfer_cycles(spec: Polymul) -> Mapping[str, float]:
    """The cycles of an operation that `cycles` leaves out: a coming in, and the result going out."""
    [result] = simulate(spec, [spec.random_operands(Random(0))])
    return {"transfer_cycles": result.total_cycles - result.cycles}


def _preset(name: str, *goals: Goal, paper: Paper | None = None, route: bool = False) -> Case:
    options = Polymul.preset_options(name)
    always = (
        at_most("transfer_cycles", 2 * options["n"] + 32),
        at_most("dsp", options["lanes"]),
        at_most("cycles_spread", 0),
    )
    return Case(
        f"ntt-{name}",
        "polymul",
        {},
        name,
        route=route,
        probe=transfer_cycles,
        paper=paper,
        goals=goals + always,
    )


CASES: list[Case] = [
    _preset("falcon512-lean", at_most("cost", 9.1e6), paper=_SCOPE_I),
    _preset("falcon512-fast", at_most("cycles", 516), at_most("elut", 30_000), paper=_SCOPE_I),
    _preset("falcon1024-lean", at_most("cost", 20e6), at_least("fmax_mhz", 90), route=True),
    Case("ntt-falcon512-1-lane", "polymul", {"arch": "ntt", "lanes": 1}, "falcon512"),
    Case("ntt-falcon512-4-lanes", "polymul", {"arch": "ntt", "lanes": 4}, "falcon512", quick=True),
    Case("ntt-ml-kem", "polymul", {"arch": "ntt"}, "ml-kem"),
    Case("ntt-ml-dsa", "polymul", {"arch": "ntt"}, "ml-dsa"),
]
