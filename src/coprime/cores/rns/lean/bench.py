# SPDX-License-Identifier: Apache-2.0
"""The lean RNS core: its RSA presets, measured as the ring is."""

from coprime.cores.rns.ring.bench import chained_cycles, chaining
from coprime.cores.rns.spec import Rns
from coprime.model.benchmark import (
    Case,
    Goal,
    Paper,
    at_least,
    at_most,
)

_BEST_WORD_SERIAL = 37_128
"""DSP x cycles at 2,048 bits of the best published word-serial Montgomery core that we know."""

_SOURCE = (
    'Debelle, Tisserand and Bigou, "RNS Base Extension through Operand Scaling on FPGA for Large Integers", '
    "Table III (the ring, with residues at its ports)"
)
_TOOL = "Vivado 2025.2, Artix-7 xc7a200t-2"


def _preset(bits: int, ring_dsp: int, ring_cycles: int, *goals: Goal, route: bool = False) -> Case:
    figures = {"dsp": ring_dsp, "chained_cycles": ring_cycles, "dsp_chained_cycles": ring_dsp * ring_cycles}
    name = f"rsa{bits}-lean"
    paper = Paper(_SOURCE, _TOOL, figures)
    return Case(
        name,
        Rns,
        preset=name,
        route=route,
        samples=1,
        probe=chained_cycles,
        probed=chaining,
        paper=paper,
        goals=goals,
    )


def _verification(name: str, *goals: Goal, **options: bool) -> Case:
    return Case(
        name,
        Rns,
        {"timing": "variable", **options},
        preset="rsa2048-lean",
        operands=lambda spec, rng: {**spec.command().random_operands(rng), "e": 65537},
        goals=goals,
    )


CASES = [
    Case(
        "lean-256-mul",
        Rns,
        {"arch": "lean", "bits": 256, "op": "mul"},
        probe=chained_cycles,
        probed=chaining,
        quick=True,
    ),
    _preset(1024, 12, 2120, at_least("fmax_mhz", 0.9, of="ring-1024-4-osbe"), route=True),
    _preset(
        2048,
        24,
        4176,
        at_most("dsp_chained_cycles", 45_000),
        at_most("dsp_chained_cycles", _BEST_WORD_SERIAL),
        at_most("dsp", 32),
        at_most("lut", 4000),
        at_most("bram18", 64),
    ),
    _preset(4096, 48, 8288, at_most("dsp_chained_cycles", 170_000)),
    _verification(
        "rsa2048-lean-verify",
        at_most("cycles", 4 / 3, of="rsa2048-lean-verify-trusting"),
        at_most("lut", 1.1, of="rsa2048-lean-verify-trusting"),
    ),
    _verification("rsa2048-lean-verify-trusting", trust_constants=True),
    Case("lean-2048-mul", Rns, {"arch": "lean", "bits": 2048, "op": "mul"}),
]
