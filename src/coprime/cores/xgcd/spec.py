# SPDX-License-Identifier: Apache-2.0
"""The options that the extended-GCD architectures share."""

from typing import Any, ClassVar, Literal, cast

from pydantic import Field

from coprime.cores.family import Family
from coprime.cores.xgcd.command import MAX_BITS, Gcd
from coprime.model.frames import Operands, ceil_div
from coprime.model.options import DERIVED, Count


class Xgcd(Family):
    """The extended GCD of two non-negative integers, or a modular inverse."""

    core: ClassVar[str] = "xgcd"
    summary: ClassVar[str] = "Extended GCD and modular inverse of integers of up to 16,384 bits"

    bits: Count = Field(default=1024, ge=8, le=MAX_BITS, description="Width of the operands a and b")
    word: Count = Field(
        default=DERIVED, ge=8, le=512, description="Bits in a beat, and the width of the datapath"
    )
    timing: Literal["constant", "variable"] = Field(
        default="constant", description="Take the same time for every input, or stop when the result is known"
    )
    op: Literal["xgcd", "inverse"] = Field(
        default="xgcd", description="Return gcd, x and y with ax + by = gcd, or r = 1/a mod b"
    )

    def __init__(self, /, **options: Any) -> None:
        super().__init__(**options)

    # ---- Frames ----

    @property
    def operand_words(self) -> int:
        """Beats in a, b or r."""
        return ceil_div(self.bits, self.word)

    @property
    def result_words(self) -> int:
        """Beats in gcd, x or y. With its sign, a coefficient has `bits` + 2 bits."""
        return ceil_div(self.bits + 2, self.word)

    @property
    def constant_time(self) -> bool:
        return self.timing == "constant"

    @property
    def operand_limits(self) -> str:
        """The datasheet's text on operands and results."""
        n = self.bits
        lines = [f"a and b are any integers in [0, 2^{n}): they may be even, equal or zero."]
        if n % self.word:
            lines.append(f"An operand with a bit set at position {n} or above gets bad-operand.")
        if self.word % 8:
            lines.append(f"Bits {self.word} and above of an input beat are ignored.")
        if self.op == "inverse":
            lines.append("r is in [0, b). The status is no-inverse if b = 0 or gcd(a, b) is not 1.")
        else:
            lines.append(f"|x|, |y| < 2^{n + 1}; they are not always the smallest pair. gcd(0, 0) is 0.")
        return " ".join(lines)

    def bezout(self, a: int, b: int) -> tuple[int, int, int]:
        """The gcd, and the very x and y that this architecture returns out of the many that are right."""
        return cast(Gcd, self.command()).bezout(a, b)

    def wiping_operands(self) -> Operands:
        return {"a": 1, "b": 1}  # Every build answers this pair with ok.
