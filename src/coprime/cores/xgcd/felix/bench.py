# SPDX-License-Identifier: Apache-2.0
"""Benchmark cases for `xgcd --arch felix`: every configuration that the paper implements."""

from random import Random

from coprime.cores.xgcd.spec import Xgcd
from coprime.model.benchmark import (
    Case,
    Goal,
    Paper,
    at_least,
    at_most,
)
from coprime.model.frames import Operands

_SOURCE = (
    'Coulon, Bao and Xie, "FELIX (XGCD for FALCON): FPGA-based Scalable and Lightweight Accelerator for '
    'Large Integer Extended GCD"'
)
_TOOLS = {
    "V": "Vivado 2020.2, Kintex-7",
    "VI": "Vivado 2020.2, UltraScale+",
    "VII": "Vivado 2020.2, UltraScale+",
}

# Table, bits, word, radix (None: constant time), cycles, then LUT, FF and MHz where the paper has them.
_PUBLISHED: list[tuple[str, int, int, int | None, int, tuple[float, ...]]] = [
    ("V", 1024, 32, 8, 30_492, (1_717, 1_426, 277.78)),
    ("V", 1024, 64, 8, 15_708, (3_419, 2_727, 277.01)),
    ("V", 1024, 128, 8, 8_316, (6_201, 5_331, 212.77)),
    ("V", 1024, 32, 16, 26_895, (2_029, 1_701, 275.48)),
    ("V", 1024, 64, 16, 13_855, (3_920, 3_275, 267.38)),
    ("V", 1024, 128, 16, 7_335, (7_120, 6_388, 209.64)),
    ("V", 1024, 32, 32, 25_245, (2_255, 1_976, 262.47)),
    ("V", 1024, 64, 32, 13_005, (4_283, 3_805, 259.74)),
    ("V", 1024, 128, 32, 9_180, ()),
    ("VI", 2048, 16, None, 399_059, (1_187, 665, 588.24)),
    ("VI", 2048, 32, None, 201_076, (2_272, 1_995, 495.05)),
    ("VI", 2048, 64, None, 102_085, (2_775, 2_209, 450.45)),
    ("VI", 2048, 128, None, 52_589, (5_471, 4_326, 401.61)),
    ("VI", 2048, 256, None, 27_841, (11_955, 8_432, 348.43)),
    ("VII", 6479, 32, None, 1_990_797, (2_841, 1_234, 568.18)),
    ("VII", 6479, 64, None, 1_000_291, (3_938, 2_261, 448.43)),
    ("VII", 6479, 128, None, 505_038, (6_082, 4_365, 398.41)),
    ("VII", 6479, 256, None, 257_411, (11_523, 8_465, 378.79)),
    ("VII", 6479, 512, None, 133_598, (25_507, 16_748, 308.64)),
    ("VII", 6479, 32, 4, 1_542_293, (2_919, 1_212, 444.44)),
    ("VII", 6479, 64, 4, 774_937, (4_018, 2_248, 432.90)),
    ("VII", 6479, 128, 4, 391_258, (6_218, 4_352, 390.63)),
    ("VII", 6479, 256, 4, 199_419, (12_506, 8_499, 357.14)),
    ("VII", 6479, 512, 4, 103_500, (25_741, 16_750, 315.46)),
    ("VII", 6479, 32, 32, 1_000_456, (3_588, 2_051, 411.52)),
    ("VII", 6479, 64, 32, 502_686, (5_373, 3_866, 390.63)),
    ("VII", 6479, 128, 32, 253_802, (8_547, 7_469, 383.14)),
    ("VII", 6479, 256, 32, 129_359, (18_341, 14_737, 332.23)),
    ("VII", 6479, 512, 32, 67_138, (38_660, 29_187, 301.20)),
]


def _within(cycles: float, lut: int) -> tuple[Goal, ...]:
    return at_most("cycles", cycles), at_most("lut", lut), at_most("dsp", 0), at_most("bram18", 0)


_GOALS: dict[tuple[int, int, int | None], tuple[Goal, ...]] = {
    (1024, 32, 8): (*_within(1.05 * 30_492, 1_717), at_least("fmax_mhz", 120)),
    (1024, 64, 16): _within(1.05 * 13_855, 3_920),
    (6479, 128, 32): _within(1.05 * 253_802, 8_547),
    (6479, 256, None): (*_within(360_000, 11_523), at_most("cycles_spread", 0)),
}


def odd_pair(spec: Xgcd, rng: Random) -> Operands:
    """Uniform odd operands, over which the paper takes its means."""
    return {name: rng.getrandbits(spec.bits) | 1 for name in "ab"}


def _case(table: str, bits: int, word: int, radix: int | None, cycles: int, built: tuple[float, ...]) -> Case:
    timing = {"timing": "variable", "radix": radix} if radix else {"timing": "constant"}
    goals = _GOALS.get((bits, word, radix), ())
    figures = {"cycles": cycles, **dict(zip(("lut", "ff", "fmax_mhz"), built, strict=False))}
    caveat = "" if radix else " (its 1.51N+1 steps are too few)"
    routed = any(goal.figure == "fmax_mhz" for goal in goals)
    return Case(
        f"felix-{bits}-{word}-" + (f"radix{radix}" if radix else "constant"),
        Xgcd,
        {"arch": "felix", "bits": bits, "word": word, **timing},
        route=routed,
        samples=(40 if bits == 1024 else 8) if radix else 3,
        # In constant time, even and short operands too must take the same cycles.
        operands=odd_pair if radix else None,
        paper=Paper(f"{_SOURCE}, Table {table}{caveat}", _TOOLS[table], figures),
        goals=goals,
        quick=routed,
    )


CASES: list[Case] = [
    *(_case(*row) for row in _PUBLISHED),
    # Not in the paper: the routed baseline for the divstep core.
    Case("felix-1024-32-constant", Xgcd, {"arch": "felix", "bits": 1024, "word": 32}, route=True),
]
