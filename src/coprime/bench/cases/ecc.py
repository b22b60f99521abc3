# SPDX-License-Identifier: Apache-2.0
"""The elliptic-curve core: each command of each preset, and the small builds of P-256."""

from collections.abc import Mapping
from random import Random
from typing import Any

from coprime.measure.case import Case, Goal, at_least, at_most
from coprime.model.frames import Operands
from coprime.model.spec import Spec

_AREA = (at_most("dsp", 32), at_most("lut", 6000), at_most("bram18", 8))


def _case(
    preset: str, command: str, cycles: int = 0, *goals: Goal, lanes: int | None = None, route: bool = False
) -> Case:
    """`cycles` is the goal for `total_cycles`, if there is one."""

    def operands(spec: Spec, rng: Random) -> Operands:
        return {"command": command, **spec.command(command).random_operands(rng)}

    options: Mapping[str, Any] = {"lanes": lanes} if lanes else {}
    name = "-".join(dict.fromkeys([preset, command, *([f"{lanes}-lanes"] if lanes else [])]))
    timing = [at_most("total_cycles", cycles)] if cycles else []
    goals = (*timing, at_most("cycles_spread", 0), *goals)
    return Case(name, "ecc", options, preset, route=route, operands=operands, goals=goals, quick=lanes == 4)


CASES = [
    _case("p256", "base"),
    _case("p256", "mul", 110_000, *_AREA, at_least("fmax_mhz", 100), route=True),
    _case("p256", "sign", 125_000),
    _case("p256", "verify", 150_000),
    _case("p256", "mul", lanes=12),
    _case("p256", "mul", 900_000, at_most("dsp", 4), at_most("lut", 2500), lanes=4),
    _case("secp256k1", "mul", 110_000, *_AREA),
    _case("secp256k1", "sign", 125_000),
    _case("secp256k1", "verify", 150_000),
    _case("brainpoolp256r1", "sign"),
    _case("brainpoolp256r1", "verify"),
    _case("p384", "sign", 350_000),
    _case("p384", "verify"),
    _case("p521", "sign"),
    _case("p521", "verify"),
    _case("x25519", "x25519", 90_000, *_AREA),
]
