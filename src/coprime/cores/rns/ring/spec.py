# SPDX-License-Identifier: Apache-2.0
"""`--arch ring`: the SIMD machine of Debelle, Tisserand and Bigou, with residues at its ports."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.rns.bases import select_bases
from coprime.cores.rns.ring import datasheet as ring_datasheet
from coprime.cores.rns.ring.command import RingModular
from coprime.cores.rns.ring.plan import RingPlan
from coprime.cores.rns.spec import Rns
from coprime.errors import InputError
from coprime.model.design import Bits, Datasheet, Design
from coprime.model.options import DERIVED, Count


class Ring(Rns):
    """Functional units on a ring, each reducing every product. The host converts to and from residues."""

    summary = "The paper's ring of 17-bit units, with OSBE or KBE; residues in and out"
    presets = {
        "ring507": {"bits": 507, "units": 4, "op": "montmul"},
        "ring1024": {"bits": 1024, "units": 4, "op": "montmul"},
        "ring2048": {"bits": 2048, "units": 8, "op": "montmul"},
        "ring4096": {"bits": 4096, "units": 16, "op": "montmul"},
    }
    examples = (
        {"bits": 40, "units": 2, "op": "montmul"},
        {"bits": 10, "units": 3, "op": "exp", "extension": "kbe"},
        {"bits": 35, "units": 2, "op": "exp", "timing": "variable", "moduli": "pseudo-mersenne"},
        {"bits": 130, "units": 3, "op": "mul"},
    )

    arch: Literal["ring"] = Field(default="ring", description="The architecture")
    units: Count = Field(
        default=DERIVED,
        ge=2,
        le=16,
        description="Functional units; by default 4 up to 1,024 bits, 8 to 2,048, then 16",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"units": 4 if options["bits"] <= 1024 else 8 if options["bits"] <= 2048 else 16}

    @model_validator(mode="after")
    def _has_bases(self) -> Self:
        if self.bases.cox is None and 2 << self.bits > self.plan.writer.from_b.exact_limit:
            raise InputError(f"base B is too small for an exact extension at --bits {self.bits}; add a bit")
        return self

    @cached_property
    def plan(self) -> RingPlan:
        bases, folds = select_bases(self.bits, self.extension, self.moduli), self.moduli == "pseudo-mersenne"
        return RingPlan(self.bits, self.op, self._is_constant_time, bases, self.units, folds)

    # ---- The hardware ----

    def build_commands(self) -> Sequence[RingModular]:
        return [RingModular(self.plan)]

    def design(self) -> Design:
        program, cox = self.plan.program, self.bases.cox
        roms = {"program": program.rom()}
        for unit in range(self.units):
            roms |= self.plan.writer.unit_roms(program, unit)
        length, constants = len(roms["program"].words), len(roms["constants00"].words)
        parameters: dict[str, int | Bits] = {
            **self.plan.parameters,
            "UNITS": self.units,
            "PSEUDO_MERSENNE": self.moduli == "pseudo-mersenne",
            "COX_BITS": cox.kept_bits if cox else 0,
            "INPUT_BEATS": self.command().input_layout.beats,
            "PROGRAM_LENGTH": length,
            "STEP_BITS": program.step_bits,
            "CONSTANTS": constants,
            "ENTRIES": Bits.packed((length - 1).bit_length(), program.entries()),
            "FIRST_CONSTANTS": Bits.packed((constants - 1).bit_length(), program.first_constants()),
        }
        return Design("cp_rns_ring_core", parameters, roms)

    def datasheet(self) -> Datasheet:
        return ring_datasheet.describe(self.plan)

    def derived_values(self) -> Mapping[str, Any]:
        return {**super().derived_values(), "key_weights": self.plan.writer.key_weights}
