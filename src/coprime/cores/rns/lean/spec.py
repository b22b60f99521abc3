# SPDX-License-Identifier: Apache-2.0
"""The lean architecture: unreduced base extension in bare DSP blocks, with binary ports."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.rns.bases import BasePair
from coprime.cores.rns.lean import bases as lean_bases
from coprime.cores.rns.lean.command import LeanModular
from coprime.cores.rns.lean.datasheet import describe
from coprime.cores.rns.lean.routines import Routine
from coprime.cores.rns.lean.schedule import schedule
from coprime.cores.rns.lean.shape import Shape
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
        description="For exp: do not check the per-key constants against n, and be faster and smaller",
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

    @property
    def bases(self) -> BasePair:
        return lean_bases.select_lean_bases(self.bits)

    @property
    def checks_constants(self) -> bool:
        """Whether the core tests the per-key constants against n."""
        return self.op == "exp" and not self.trust_constants

    @cached_property
    def shape(self) -> Shape:
        """How the vectors are cut to fit the lanes."""
        return Shape(self.bits, self.bases.channels, self.units, self.checks_constants)

    def _key_constants(self, n: int) -> dict[str, list[int]]:
        return lean_bases.key_constants(self.bases, n)

    # ---- The hardware ----

    @property
    def _window(self) -> int:
        return self.window if self.op == "exp" and self.constant_time else 1

    def build_commands(self) -> Sequence[LeanModular]:
        return [LeanModular(self)]

    def design(self) -> Design:
        plan = schedule(self.shape)
        roms = constant_roms(self.bases, self.shape)
        parameters = {
            **self._operation_parameters(),
            "CHECK_CONSTANTS": self.checks_constants,
            "WINDOW": self._window,
            "LANES": self.units,
            "BLOCK": self.shape.block,
            "MATRIX_ROWS": len(roms["matrix"].words),
            "MATRIX_PROGRAM": len(plan.matrix.rom.words),
            "CHANNEL_PROGRAM": len(plan.channels.rom.words),
        }
        return Design(
            "cp_rns_lean",
            {**parameters, "MATRIX_ENTRIES": plan.matrix.entries, "CHANNEL_ENTRIES": plan.channels.entries},
            {**roms, "matrix_program": plan.matrix.rom, "channel_program": plan.channels.rom},
        )

    def datasheet(self) -> Datasheet:
        return describe(self)

    def derived_values(self) -> Mapping[str, Any]:
        factors_a, factors_b = lean_bases.key_factors(self.bases)
        return {
            **super().derived_values(),
            "key_factors_a": list(factors_a),
            "key_factors_b": list(factors_b),
        }

    # ---- Cycles, from the schedule ----

    @property
    def multiplication_cycles(self) -> int:
        """What each multiplication of a chain is scheduled to take."""
        return schedule(self.shape).cycles[Routine.MULTIPLY]

    @property
    def check_cycles(self) -> int:
        """What the check of the constants adds to an operation."""
        calls = self._reading() + Counter({Routine.ONE: 1, Routine.MULTIPLY: 2, Routine.COMPARE: 1})
        return self._cycles_of(calls) if self.checks_constants else 0

    def scheduled_cycles(self, exponent: int = 0) -> int:
        """The `cycles` of one operation. The exponent counts only under `--timing variable`."""
        blocks = self.shape.blocks
        calls = self._reading() + Counter(
            {Routine.EXTEND: 1, Routine.EMIT: blocks, Routine.ABSORB: blocks - 1}
        )
        if self.op != "exp":
            calls += self._reading() + Counter({Routine.MULTIPLY: 1 + (self.op == "mul")})
        elif self.constant_time:
            products = self.bits + ceil_div(self.bits, self.window) + 2**self.window + 1
            calls += Counter({Routine.EXTEND: 1, Routine.ONE: 2, Routine.MULTIPLY: products})
        else:
            products = max(exponent.bit_length() + exponent.bit_count(), 2)
            calls += Counter({Routine.ONE: 1, Routine.MULTIPLY: products})
        return self.shape.beats + 4 + self.check_cycles + self._cycles_of(calls)

    def _reading(self) -> Counter[Routine]:
        """The calls that convert one number from binary."""
        return Counter({Routine.OPEN: 1, Routine.ABSORB: self.shape.blocks - 1, Routine.RESCALE: 1})

    def _cycles_of(self, calls: Mapping[Routine, int]) -> int:
        cycles = schedule(self.shape).cycles
        return sum(count * cycles[routine] for routine, count in calls.items())
