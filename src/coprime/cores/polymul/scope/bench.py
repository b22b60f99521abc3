# SPDX-License-Identifier: Apache-2.0
"""SCOPE-I and SCOPE-II at every size in their paper's tables, and folded onto fewer lanes."""

from coprime.cores.polymul.scope.spec import PAPER
from coprime.cores.polymul.spec import Polymul
from coprime.model.benchmark import (
    Case,
    Goal,
    Paper,
    at_least,
    at_most,
)

_ZYNQ = "Zynq UltraScale+"
_LOGIC_ONLY = (at_most("dsp", 0), at_most("bram18", 0))


def _published(
    arch: str,
    preset: str,
    table: str,
    figures: tuple[int, int, int, int],
    *goals: Goal,
    device: str = _ZYNQ,
    n: int | None = None,
) -> Case:
    """A row of the paper: LUTs, flip-flops, cycles and MHz. `n` overrides the preset's."""
    named = dict(zip(("lut", "ff", "cycles", "fmax_mhz"), figures, strict=True))
    target = "xcup" if "UltraScale+" in device else "xc7"
    ring = preset if n is None else f"{n}-12289"
    return Case(
        f"{arch}-{ring}" + ("" if target == "xcup" else "-xc7"),
        Polymul,
        {"arch": arch} if n is None else {"arch": arch, "n": n},
        preset,
        target,
        paper=Paper(f"{PAPER}, Table {table}", f"Vivado 2022.2, {device}", {**named, "dsp": 0, "bram18": 0}),
        goals=(*goals, *_LOGIC_ONLY) if goals else (),
    )


CASES: list[Case] = [
    _published(
        "scope1",
        "falcon512",
        "III",
        (88_267, 35_159, 516, 525),
        at_most("cycles", 512 + 12),
        at_most("total_cycles", 3 * 512 + 32),
        at_most("lut", 110_000),
    ),
    _published(
        "scope2",
        "falcon512",
        "III",
        (157_686, 84_226, 260, 529),
        at_most("cycles", 256 + 12),
        at_most("total_cycles", 3 * 256 + 32),
        at_most("lut", 190_000),
    ),
    _published("scope1", "falcon512", "III", (97_322, 35_159, 516, 254), device="Artix-7"),
    _published(
        "scope1",
        "ntru-hrss701",
        "IV",
        (87_190, 41_843, 705, 577),
        at_most("cycles", 701 + 12),
        at_most("lut", 87_190),
    ),
    _published("scope2", "ntru-hrss701", "IV", (150_266, 59_677, 354, 549)),
    _published("scope1", "ntru-hps4096821", "IV", (74_760, 44_360, 825, 556)),
    _published(
        "scope2",
        "ntru-hps4096821",
        "IV",
        (122_677, 64_132, 414, 513),
        at_most("cycles", 411 + 12),
        at_most("lut", 122_677),
    ),
    _published("scope1", "falcon512", "V", (54_085, 20_748, 260, 571), device="Virtex UltraScale+", n=256),
    _published("scope2", "falcon512", "V", (100_725, 52_271, 132, 528), device="Virtex UltraScale+", n=256),
    _published("scope1", "saber", "V", (30_814, 14_873, 260, 607)),
    _published("scope2", "saber", "V", (53_698, 21_418, 132, 540)),
    Case(
        "scope1-64-12289",
        Polymul,
        {"arch": "scope1", "n": 64, "q": 12289},
        target="xcup",
        route=True,
        goals=(at_least("fmax_mhz", 100),),
    ),
    Case(
        "scope1-64-12289-segments-4-4-3-3",
        Polymul,
        {"arch": "scope1", "n": 64, "q": 12289, "segments": "4,4,3,3"},
        target="xcup",
    ),
    Case("scope1-falcon1024-32-lanes", Polymul, {"arch": "scope1", "lanes": 32}, "falcon1024"),
    Case("scope1-ntru-hrss701-8-lanes", Polymul, {"arch": "scope1", "lanes": 8}, "ntru-hrss701", quick=True),
]
