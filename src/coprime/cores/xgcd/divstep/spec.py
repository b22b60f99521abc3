# SPDX-License-Identifier: Apache-2.0
"""The divstep architecture: a ring of word-serial stages, each taking one half-delta divstep a pass."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.xgcd.divstep import model as divstep_model
from coprime.cores.xgcd.divstep.command import DivstepGcd
from coprime.cores.xgcd.divstep.plan import GUARD_BITS, DivstepPlan
from coprime.cores.xgcd.spec import Xgcd
from coprime.errors import InputError
from coprime.model.design import Datasheet, Design
from coprime.model.frames import ceil_div
from coprime.model.options import DERIVED, Count

DEFAULT_STEPS = 8


class Divstep(Xgcd):
    """The extended GCD by half-delta divsteps, `steps` of them in each pass over the words."""

    summary: ClassVar[str] = "A ring of word-serial stages that takes many half-delta divsteps in each pass"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "falcon1024-lean": {"bits": 6479, "word": 52, "steps": 14},
        "falcon1024-fast": {"bits": 6479, "word": 64, "steps": 50},
        "falcon512": {"bits": 3320, "word": 52, "steps": 15},
        "rsa2048": {"bits": 2048, "word": 32, "steps": 16},
        "rsa4096": {"bits": 4096, "word": 64, "steps": 16},
        "compare1024": {"bits": 1024, "word": 32, "steps": 16},
        "inverse256": {"bits": 256, "word": 32, "steps": 4, "op": "inverse", "odd_modulus": True},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"bits": 14, "word": 8, "steps": 1},
        {"bits": 61, "word": 9, "steps": 2, "timing": "variable"},
        {"bits": 24, "word": 8, "steps": 1, "op": "inverse"},
        {"bits": 20, "word": 12, "steps": 3, "op": "inverse", "odd_modulus": True},
    )

    arch: Literal["divstep"] = Field(default="divstep", description="Many half-delta divsteps in each pass")
    steps: Count = Field(
        default=DERIVED, ge=1, le=256, description="Divsteps in a pass; each is a stage of the ring"
    )
    odd_modulus: bool = Field(
        default=False,
        description="With --op inverse: build one coefficient column; an even b gets bad-operand",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        bits = options["bits"]
        word = options.get("word", 8 if bits < 64 else 16 if bits < 256 else 32 if bits <= 2048 else 64)
        room = (ceil_div(bits + GUARD_BITS, word) - 1) // 2
        return {"word": word, "steps": max(1, min(DEFAULT_STEPS, room))}

    @model_validator(mode="after")
    def _odd_modulus_needs_inverse(self) -> Self:
        if self.odd_modulus and self.op != "inverse":
            raise InputError("--odd-modulus drops a coefficient that --op xgcd returns; add --op inverse")
        return self

    # ---- The hardware ----

    @cached_property
    def plan(self) -> DivstepPlan:
        """What the options come to."""
        return DivstepPlan(
            self.bits, self.word, self.timing == "constant", self.op, self.steps, self.odd_modulus
        )

    def build_commands(self) -> Sequence[DivstepGcd]:
        return [DivstepGcd(self.plan)]

    def design(self) -> Design:
        return self._design("cp_xgcd_divstep")

    def _design(self, module: str) -> Design:
        parameters = {
            "BITS": self.bits,
            "WORD": self.word,
            "STEPS": self.steps,
            "CONSTANT_TIME": self.plan.constant_time,
            "INVERSE": self.op == "inverse",
            "ODD_MODULUS": self.odd_modulus,
        }
        rotators = ("cp_xgcd_divstep_rotate",) if self.op == "xgcd" else ()
        return Design(module, parameters, {}, (f"{module}_stage", *rotators))

    def datasheet(self) -> Datasheet:
        method = (
            "Half-delta divsteps (after Bernstein and Yang, *Fast constant-time gcd computation and modular "
            f"inversion*). The variables circle in a ring of {self.steps} word-serial stages, each of which "
            f"takes one step in a pass of {self.plan.pass_cycles} cycles. {self.plan.passes:,} passes "
            f"cover the {divstep_model.step_bound(self.bits):,} steps that are proved enough for any "
            "operands."
        )
        when = (
            "for every input, errors included"
            if self.plan.constant_time
            else "at most; it depends on a and b"
        )
        timing = (
            f"The first result beat comes {self.plan.worst_cycles:,} cycles after the first beat of b, "
            f"{when}. The next frame is accepted once the last result beat is on the port."
        )
        if self.op == "xgcd":
            timing += " `m_axis_tvalid` is low before x and again before y, while each is copied."
        limits = self.plan.operand_limits + (" An even b gets bad-operand." if self.odd_modulus else "")
        return Datasheet(method, timing, limits)
