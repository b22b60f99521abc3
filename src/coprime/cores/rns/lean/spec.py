# SPDX-License-Identifier: Apache-2.0
"""The lean architecture: unreduced base extension in bare DSP blocks, with binary ports."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.rns.lean import bases as lean_bases
from coprime.cores.rns.lean.command import LeanModular
from coprime.cores.rns.lean.datasheet import describe
from coprime.cores.rns.lean.plan import LeanPlan
from coprime.cores.rns.lean.schedule import schedule
from coprime.cores.rns.lean.tables import constant_roms
from coprime.cores.rns.spec import Rns
from coprime.errors import InputError
from coprime.model.design import Datasheet, Design
from coprime.model.frames import ceil_div
from coprime.model.options import DERIVED, Count

_FEWEST_PASSES = 4
"""With fewer passes over a matrix, the one modular multiplier cannot keep up with the lanes."""
_MOST_DEFAULT_LANES = 29
"""With the modular multiplier's three, 32 DSP blocks."""


class Lean(Rns):
    """`--arch lean`."""

    summary = "Base extension accumulated unreduced, one DSP a lane; operands and results in plain binary"
    presets = {
        "rsa1024-lean": {"bits": 1024, "op": "exp"},
        "rsa2048-lean": {"bits": 2048, "op": "exp"},
        "rsa3072-lean": {"bits": 3072, "op": "exp"},
        "rsa4096-lean": {"bits": 4096, "op": "exp"},
    }
    examples = (
        {"bits": 8, "op": "exp", "window": 2},
        {"bits": 70, "op": "mul", "units": 3},
        {"bits": 40, "op": "exp", "timing": "variable", "units": 6},
        {"bits": 160, "op": "montmul", "units": 9},
    )

    arch: Literal["lean"] = Field(
        default="lean", description="Bare multiply-accumulate lanes and binary ports"
    )
    units: Count = Field(
        default=DERIVED,
        ge=2,
        le=64,
        description="Lanes, of one DSP each; by default what stays busy, up to 29",
    )
    window: Count = Field(
        default=4,
        ge=1,
        le=6,
        description="For constant-time exp: the exponent bits that each multiplication takes",
    )
    trust_constants: bool = Field(
        default=False,
        description="Do not check the per-key constants against n, and be faster and smaller",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        elements = lean_bases.select_lean_bases(options["bits"]).channels + 1
        passes = max(_FEWEST_PASSES, ceil_div(elements, _MOST_DEFAULT_LANES))
        return {"units": max(2, ceil_div(elements, passes))}

    @model_validator(mode="after")
    def _only_generic_osbe(self) -> Self:
        if self.extension != "osbe":
            raise InputError(
                f"--arch lean extends by OSBE only; --extension {self.extension} needs --arch ring"
            )
        if self.moduli != "generic":
            raise InputError(f"--arch lean has generic moduli only; --moduli {self.moduli} needs --arch ring")
        return self

    @cached_property
    def plan(self) -> LeanPlan:
        bases, constant = lean_bases.select_lean_bases(self.bits), self._is_constant_time
        window = self.window if self.op == "exp" and constant else 1
        return LeanPlan(self.bits, self.op, constant, bases, self.units, window, not self.trust_constants)

    # ---- The hardware ----

    def build_commands(self) -> Sequence[LeanModular]:
        return [LeanModular(self.plan)]

    def design(self) -> Design:
        plan = self.plan
        programs, roms = schedule(plan.shape), constant_roms(plan.bases, plan.shape)
        matrix, channels = programs.matrix, programs.channels
        parameters = {
            **plan.parameters,
            "CHECK_CONSTANTS": plan.checks_constants,
            "WINDOW": plan.window,
            "LANES": plan.units,
            "BLOCK": plan.shape.block,
            "MATRIX_ROWS": len(roms["matrix"].words),
            "MATRIX_PROGRAM": len(matrix.rom.words),
            "CHANNEL_PROGRAM": len(channels.rom.words),
        }
        return Design(
            "cp_rns_lean",
            {**parameters, "MATRIX_ENTRIES": matrix.entries, "CHANNEL_ENTRIES": channels.entries},
            {**roms, "matrix_program": matrix.rom, "channel_program": channels.rom},
        )

    def datasheet(self) -> Datasheet:
        return describe(self.plan)

    def derived_values(self) -> Mapping[str, Any]:
        factors_a, factors_b = lean_bases.key_factors(self.bases)
        return {
            **super().derived_values(),
            "key_factors_a": list(factors_a),
            "key_factors_b": list(factors_b),
        }
