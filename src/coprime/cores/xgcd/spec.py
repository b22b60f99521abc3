# SPDX-License-Identifier: Apache-2.0
"""The options that the extended-GCD architectures share."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from coprime.cores.family import Family
from coprime.cores.xgcd.command import MAX_BITS
from coprime.model.frames import Operands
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

    def wiping_operands(self) -> Operands:
        return {"a": 1, "b": 1}  # Every build answers this pair with ok.
