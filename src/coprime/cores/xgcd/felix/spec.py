# SPDX-License-Identifier: Apache-2.0
"""`--arch felix`: the word-serial plus-minus core of Coulon, Bao and Xie, corrected."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.xgcd.felix.command import FelixGcd
from coprime.cores.xgcd.spec import Xgcd
from coprime.errors import InputError
from coprime.model.design import Datasheet, Design
from coprime.model.frames import ceil_div
from coprime.model.options import DERIVED

_LUTRAM_DEPTH = 32
_OTHER_PASSES = 4  # One before the reduction; copy, sign and drain after it.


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
        if self.constant_time and self.radix != 4:
            raise InputError(
                f"--radix {self.radix} saves nothing in constant time; add --timing variable or use --radix 4"
            )
        return self

    @property
    def max_shift(self) -> int:
        """The most bits that one step removes."""
        return self.radix.bit_length() - 1

    @property
    def pass_cycles(self) -> int:
        """Cycles in a pass: one a word, but no fewer than the pipelines' latency."""
        return max(self.operand_words, 7 if self.radix == 32 else 6)

    @property
    def most_passes(self) -> int:
        """Passes in every constant-time operation, and a bound on those of a variable-time one."""
        steps = 2 * self.bits - (self.op == "inverse")
        overshoot = 0 if self.constant_time else 1  # A step starts before the one before is seen to be zero.
        return steps + overshoot + _OTHER_PASSES

    @property
    def most_cycles(self) -> int:
        """`cycles` of an operation with `most_passes` passes."""
        return self.operand_words + 1 + self.most_passes * self.pass_cycles

    def build_commands(self) -> Sequence[FelixGcd]:
        return [FelixGcd(self)]

    def design(self) -> Design:
        parameters = {
            "BITS": self.bits,
            "WORD": self.word,
            "MAX_SHIFT": self.max_shift,
            "CONSTANT_TIME": self.constant_time,
            "INVERSE": self.op == "inverse",
        }
        return Design("cp_xgcd_felix", parameters)

    def datasheet(self) -> Datasheet:
        method = (
            'The two-bit plus-minus method of Coulon, Bao and Xie, "FELIX (XGCD for FALCON): FPGA-based '
            'Scalable and Lightweight Accelerator for Large Integer Extended GCD". The variables are kept in '
            f"distributed RAM as {self.operand_words} words of {self.word} bits. A pass streams them through "
            f"three pipelines and divides a, b or a ± b by at most {self.radix}."
        )
        span = f"{self.most_cycles:,} cycles from the first beat of b to the first result beat"
        if self.constant_time:
            timing = f"Every operation, whatever its status, takes {self.most_passes:,} passes: {span}."
        else:
            timing = f"An operation takes at most {span}."
        timing += f" A pass takes {self.pass_cycles} cycles. The core works on one operation at a time."
        return Datasheet(method, timing, self.operand_limits)
