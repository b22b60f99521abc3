# SPDX-License-Identifier: Apache-2.0
"""The skew architecture: a ring of divstep stages that take one cycle each, and two adders a column."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.xgcd.divstep.model import step_bound
from coprime.cores.xgcd.divstep.spec import DEFAULT_STEPS, Divstep
from coprime.cores.xgcd.skew.command import SkewGcd
from coprime.errors import InputError
from coprime.model.design import Design
from coprime.model.frames import ceil_div

GUARD_BITS = 2
"""A coefficient is below 2 * 2^bits in size, and has a sign. Each stage of a pass adds one bit more."""

LEAST_PASS_CYCLES = 3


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

    @property
    def pass_cycles(self) -> int:
        """The words in the ring: those of a skewed integer, or one for each stage and one for the shift."""
        words = ceil_div(self.bits + GUARD_BITS + self.steps, self.word)
        return max(words, self.steps + 1, LEAST_PASS_CYCLES)

    @property
    def passes(self) -> int:
        """Passes that bring g to 0 for every input. The ring starts one step early."""
        return ceil_div(step_bound(self.bits) + 1, self.steps)

    def build_commands(self) -> Sequence[SkewGcd]:
        return [SkewGcd(self)]

    def design(self) -> Design:
        return self._design("cp_xgcd_skew")
