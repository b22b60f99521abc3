# SPDX-License-Identifier: Apache-2.0
"""`--arch felix`: the word-serial plus-minus core of Coulon, Bao and Xie, corrected."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.xgcd.felix.command import FelixGcd
from coprime.cores.xgcd.felix.plan import FelixPlan
from coprime.cores.xgcd.spec import Xgcd
from coprime.errors import InputError
from coprime.model.design import Datasheet, Design
from coprime.model.frames import ceil_div
from coprime.model.options import DERIVED

_LUTRAM_DEPTH = 32


class Felix(Xgcd):
    """Streams every variable through three pipelines to retire one plus-minus step a pass."""

    summary: ClassVar[str] = "Word-serial two-bit plus-minus method, one step a pass (FELIX)"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "felix-falcon1024": {"bits": 6479, "word": 256, "timing": "constant"},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"bits": 16, "word": 8},
        {"bits": 67, "word": 9, "timing": "variable", "radix": 32},
        {"bits": 13, "word": 16, "op": "inverse"},
        {"bits": 48, "word": 8, "timing": "variable", "radix": 16, "op": "inverse"},
    )

    arch: Literal["felix"] = Field(default="felix", description="The architecture")
    radix: Literal[4, 8, 16, 32] = Field(
        default=DERIVED,
        description="The most that one step divides by: 4 in constant time, else 16 unless given",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        # Narrower words would fill a second bank of distributed RAM. Wider ones lengthen the carry
        # chains, or leave a pass too few words to cover the pipelines' latency.
        bits = options["bits"]
        least = max(8, min(32, ceil_div(bits, 8)), ceil_div(bits, _LUTRAM_DEPTH))
        return {"word": 1 << (least - 1).bit_length(), "radix": 4 if options["timing"] == "constant" else 16}

    @model_validator(mode="after")
    def _check_radix(self) -> Self:
        if self.plan.constant_time and self.radix != 4:
            raise InputError(
                f"--radix {self.radix} saves nothing in constant time; add --timing variable or use --radix 4"
            )
        return self

    @cached_property
    def plan(self) -> FelixPlan:
        """What the options come to."""
        return FelixPlan(self.bits, self.word, self.timing == "constant", self.op, self.radix)

    def build_commands(self) -> Sequence[FelixGcd]:
        return [FelixGcd(self.plan)]

    def design(self) -> Design:
        parameters = {
            "BITS": self.bits,
            "WORD": self.word,
            "MAX_SHIFT": self.plan.max_shift,
            "CONSTANT_TIME": self.plan.constant_time,
            "INVERSE": self.op == "inverse",
        }
        return Design("cp_xgcd_felix", parameters)

    def datasheet(self) -> Datasheet:
        method = (
            'The two-bit plus-minus method of Coulon, Bao and Xie, "FELIX (XGCD for FALCON): FPGA-based '
            'Scalable and Lightweight Accelerator for Large Integer Extended GCD". The variables are kept in '
            f"distributed RAM as {self.plan.operand_words} words of {self.word} bits. A pass streams "
            f"them through three pipelines and divides a, b or a ± b by at most {self.radix}."
        )
        span = f"{self.plan.most_cycles:,} cycles from the first beat of b to the first result beat"
        if self.plan.constant_time:
            timing = f"Every operation, whatever its status, takes {self.plan.most_passes:,} passes: {span}."
        else:
            timing = f"An operation takes at most {span}."
        timing += f" A pass takes {self.plan.pass_cycles} cycles. The core works on one operation at a time."
        return Datasheet(method, timing, self.plan.operand_limits)
