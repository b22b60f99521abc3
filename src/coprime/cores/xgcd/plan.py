# SPDX-License-Identifier: Apache-2.0
"""What the options of every extended-GCD architecture come to."""

from dataclasses import dataclass
from typing import Literal

from coprime.model.frames import ceil_div


@dataclass(frozen=True)
class Plan:
    """The operation and its widths."""

    bits: int
    word: int
    constant_time: bool
    op: Literal["xgcd", "inverse"]

    @property
    def operand_words(self) -> int:
        """Beats in a, b or r."""
        return ceil_div(self.bits, self.word)

    @property
    def result_words(self) -> int:
        """Beats in gcd, x or y. With its sign, a coefficient has `bits` + 2 bits."""
        return ceil_div(self.bits + 2, self.word)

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
