# SPDX-License-Identifier: Apache-2.0
"""The skew architecture: a ring of divstep stages that take one cycle each, and two adders a column."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.xgcd.divstep.spec import DEFAULT_STEPS, Divstep
from coprime.cores.xgcd.skew.command import SkewGcd
from coprime.cores.xgcd.skew.plan import GUARD_BITS, SkewPlan
from coprime.errors import InputError
from coprime.model.design import Design
from coprime.model.frames import ceil_div


class Skew(Divstep):
    """The extended GCD by half-delta divsteps, up to one in every cycle. It has the options of `Divstep`."""

    summary: ClassVar[str] = "A ring of one-cycle divstep stages: the fewest cycles, at a lower clock"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "falcon1024-fastest": {"bits": 6479, "word": 88, "steps": 74},
        "falcon1024-best": {"bits": 6479, "word": 136, "steps": 47},
        "inverse256-fast": {"bits": 256, "word": 32, "steps": 8, "op": "inverse", "odd_modulus": True},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"bits": 20, "word": 8, "steps": 2},
        {"bits": 42, "word": 9, "steps": 1, "op": "inverse", "timing": "variable"},
    )

    arch: Literal["skew"] = Field(  # type: ignore[assignment]
        default="skew", description="Up to one half-delta divstep in every cycle"
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        word = super().derive(options)["word"]
        room = ceil_div(options["bits"] + GUARD_BITS + 1, word) - 1
        return {"word": word, "steps": max(1, min(DEFAULT_STEPS, room, word - 1))}

    @model_validator(mode="after")
    def _steps_fit_a_word(self) -> Self:
        if self.steps >= self.word:
            raise InputError(f"--arch skew needs --steps below --word ({self.word}), not {self.steps}")
        return self

    @cached_property
    def plan(self) -> SkewPlan:
        """What the options come to."""
        return SkewPlan(
            self.bits, self.word, self.timing == "constant", self.op, self.steps, self.odd_modulus
        )

    def build_commands(self) -> Sequence[SkewGcd]:
        return [SkewGcd(self.plan)]

    def design(self) -> Design:
        return self._design("cp_xgcd_skew")
