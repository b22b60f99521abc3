# SPDX-License-Identifier: Apache-2.0
"""The NTT multiplier: its presets, Falcon-512 on fewer lanes, and the rings of ML-KEM and ML-DSA."""

from collections.abc import Mapping
from functools import partial
from random import Random

from coprime.cores.polymul.scope.spec import PAPER
from coprime.cores.polymul.spec import Polymul
from coprime.model.benchmark import (
    Case,
    Goal,
    Lab,
    Paper,
    at_least,
    at_most,
)

_SCOPE_I = Paper(
    f"{PAPER}, Table III (SCOPE-I)",
    "Vivado 2022.2, Zynq UltraScale+",
    {"lut": 88_267, "dsp": 0, "bram18": 0, "elut": 88_267, "cycles": 516, "cost": 88_267 * 516},
)


def transfer_cycles(spec: Polymul, lab: Lab) -> Mapping[str, float]:
    """The cycles of an operation that `cycles` leaves out: a coming in, and the result going out."""
    [result] = lab.simulate(spec, [spec.command().random_operands(Random(0))])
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
        Polymul,
        {},
        name,
        route=route,
        probe=transfer_cycles,
        paper=paper,
        goals=goals + always,
    )


def _products(count: int, spec: Polymul, lab: Lab) -> Mapping[str, float]:
    """Products fed back to back, counted from the first beat. The host's sums and transforms are free."""
    rng = Random(0)
    first, *_, last = lab.simulate(spec, [spec.command().random_operands(rng) for _ in range(count)])
    total = last.done_at - first.done_at + first.total_cycles
    return {"total_cycles": total, "cycles": total - spec.command().output_layout.beats}


def _many(preset: str, count: int) -> Case:
    options = {"arch": "ntt", "lanes": 2}
    return Case(f"ntt-{preset}-{count}-products", Polymul, options, preset, probe=partial(_products, count))


CASES: list[Case] = [
    _preset("falcon512-lean", at_most("cost", 9.1e6), paper=_SCOPE_I),
    _preset("falcon512-fast", at_most("cycles", 516), at_most("elut", 30_000), paper=_SCOPE_I),
    _preset("falcon1024-lean", at_most("cost", 20e6), at_least("fmax_mhz", 90), route=True),
    Case("ntt-falcon512-1-lane", Polymul, {"arch": "ntt", "lanes": 1}, "falcon512"),
    Case("ntt-falcon512-4-lanes", Polymul, {"arch": "ntt", "lanes": 4}, "falcon512", quick=True),
    Case("ntt-ml-kem", Polymul, {"arch": "ntt"}, "ml-kem"),
    Case("ntt-ml-dsa", Polymul, {"arch": "ntt"}, "ml-dsa"),
    # The products in an ML-KEM-768 encapsulation and in an ML-DSA-65 verification.
    _many("ml-kem", 4 * 3),
    _many("ml-dsa", 6 * 6),
]
