# SPDX-License-Identifier: Apache-2.0
"""The transform engine on whole jobs, and `polymul` on the products that those jobs come to."""

from collections.abc import Mapping
from functools import partial
from random import Random

from coprime.cores.ntt import NttEngine, corners
from coprime.measure.case import Case, Goal, at_least, at_most
from coprime.model.frames import Operands
from coprime.model.spec import Spec
from coprime.sim import simulate

_CONSTANT_TIME = at_most("cycles_spread", 0)


def _matvec(rows: int, columns: int, spec: NttEngine, rng: Random) -> Operands:
    operands = corners.filled(rows, columns, lambda: corners.uniform(spec.algebra, rng), "plain", "plain")
    return {"command": "matvec", **operands}


def _products(count: int, spec: Spec) -> Mapping[str, float]:
    """Products fed back to back, counted from the first beat. The host's sums and transforms are free."""
    rng = Random(0)
    first, *_, last = simulate(spec, [spec.random_operands(rng) for _ in range(count)])
    total = last.done_at - first.done_at + first.total_cycles
    return {"total_cycles": total, "cycles": total - spec.output_layout.beats}


def _matvec_case(preset: str, shape: tuple[int, int], lanes: int, *goals: Goal, route: bool = False) -> Case:
    return Case(
        f"{preset}-{shape[0]}x{shape[1]}-{lanes}-lanes",
        "ntt",
        {"lanes": lanes},
        preset,
        route=route,
        quick=preset == "falcon512",
        operands=partial(_matvec, *shape),
        goals=(*goals, _CONSTANT_TIME),
    )


def _forward_case(preset: str, *goals: Goal) -> Case:
    return Case(f"{preset}-forward", "ntt", preset=preset, goals=(*goals, _CONSTANT_TIME))


def _polymul_case(preset: str, count: int) -> Case:
    options = {"arch": "ntt", "lanes": 2}
    return Case(f"ntt-{preset}-{count}-products", "polymul", options, preset, probe=partial(_products, count))


def _within(cycles: int, dsp: int, lut: int) -> tuple[Goal, ...]:
    return at_most("total_cycles", cycles), at_most("dsp", dsp), at_most("lut", lut)


CASES: list[Case] = [
    _matvec_case("ml-kem", (4, 3), 2, *_within(8_000, 2, 1_500), at_least("fmax_mhz", 130), route=True),
    _matvec_case("ml-kem", (4, 3), 8, *_within(2_200, 8, 4_000)),
    _matvec_case("ml-dsa", (6, 6), 2, *_within(13_500, 4, 2_500)),
    _matvec_case("falcon512", (1, 1), 2),
    _forward_case("babybear"),
    _forward_case("goldilocks", at_most("total_cycles", 8_400)),
    _forward_case("fhe60", at_most("total_cycles", 17_800)),
    _polymul_case("ml-kem", 4 * 3),
    _polymul_case("ml-dsa", 6 * 6),
]
