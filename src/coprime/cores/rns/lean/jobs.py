# SPDX-License-Identifier: Apache-2.0
"""The jobs of the lean architecture's two engines: their instructions, and what they read and write when.

The fields are those of `cp_rns_lean_pkg`, and the delays those of `cp_rns_lean_matrix` and
`cp_rns_lean_channels`.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from coprime.cores.rns.lean.tables import Constant
from coprime.model.microcode import Field, Value

Access = tuple[Hashable, int]
"""A place, and the cycle, from the job's first step, in which it is read or first shows what is written."""

SUMS = "sums"
FIELD_BITS = 8
READ_DELAY = 1
SUM_DELAY = 7
RESIDUE_DELAY = 11
WORD_DELAY = 5

PACE = (Field("last", 1), Field("active", 1), Field("final_step", FIELD_BITS))
"""The fields of an instruction that come before its job's."""

_DESTINATIONS = ("x", "z", "digits", "subtrahend", "table", "words")


class Left(IntEnum):
    """The channel unit's first factor: a work vector, 1, 2^18, or a lane's sum to be folded."""

    X = 0
    Z = 1
    ONE = 2
    RADIX = 3
    SUM = 4


class Right(IntEnum):
    """Its second factor: a constant, or a slot of the table."""

    CONSTANT = 0
    OTHER = 1
    KEY = 2
    SQUARE = 3


class Check(IntEnum):
    """What the check of the constants asks of a job's residues."""

    NONE = 0
    ZERO = 1
    EITHER = 2
    OR = 3


@dataclass(frozen=True)
class MatrixJob:
    """The lanes multiply `steps` digits by as many rows of constants."""

    FIELDS: ClassVar = (
        *(Field(flag, 1) for flag in ("binary", "base_b", "from_one", "fresh", "extract")),
        Field("row", 16),
    )
    OPERATIONS: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "extend": {},
        "extract": {"extract": True},
        "convert": {"binary": True},
    }
    TITLE: ClassVar = """\
The lanes' program. Each step multiplies a digit by a row of the matrix ROM and adds that to the sums.
extend takes a base's digits; extract does too, but sums the words of a block; convert takes such words."""

    row: int
    steps: int
    binary: bool = False
    base_b: bool = False
    from_one: bool = False
    fresh: bool = True
    extract: bool = False
    comment: str = ""

    def assembly(self) -> tuple[str, dict[str, Value]]:
        """The mnemonic and its operands."""
        mnemonic = "convert" if self.binary else "extract" if self.extract else "extend"
        flags = {"base_b": self.base_b, "from_one": self.from_one, "fresh": self.fresh}
        return mnemonic, {"row": self.row, **flags}

    def reads(self) -> Iterator[Access]:
        """The digits. A block's words are in place before its routine starts."""
        for step in range(0 if self.binary else self.steps):
            yield ("digits", self.base_b, step + self.from_one), step + READ_DELAY

    def writes(self) -> Iterator[Access]:
        """Every job replaces all the lanes' kept sums."""
        yield SUMS, self.steps - 1 + SUM_DELAY


@dataclass(frozen=True)
class ChannelJob:
    """The channel unit computes `left` * `right` / 2^18 for each of `elements`.

    `to` names any of "x" or "z", "digits", "subtrahend" and "table", or else "words".
    """

    FIELDS: ClassVar = (
        Field("base_b", 1),
        Field("left", 3, Left),
        Field("right", 2, Right),
        Field("constant", 3, Constant),
        Field("subtract", 1),
        *(Field(f"to_{place}", 1) for place in _DESTINATIONS),
        Field("test", 2, Check),
        Field("first", FIELD_BITS),
    )
    OPERATIONS: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "mul": {},
        "copy": {"left": Left.RADIX},
        "fold": {"left": Left.SUM},
    }
    TITLE: ClassVar = """\
The channel unit's program. Step i works on element first + i, in base A unless base_b is named.
mul gives left * right / 2^18, copy gives right, and fold reduces the sum of lane i."""

    elements: range
    base_b: bool
    left: Left
    right: Right | Constant
    to: tuple[str, ...] = ()
    subtract: bool = False
    test: Check = Check.NONE
    comment: str = ""

    @property
    def steps(self) -> int:
        """One for each element."""
        return len(self.elements)

    def assembly(self) -> tuple[str, dict[str, Value]]:
        """The mnemonic and its operands."""
        mnemonic = {Left.SUM: "fold", Left.RADIX: "copy"}.get(self.left, "mul")
        operands: dict[str, Value] = {"first": self.elements.start, "base_b": self.base_b}
        if mnemonic == "mul":
            operands["left"] = self.left
        operands["right" if isinstance(self.right, Right) else "constant"] = self.right
        operands |= {"subtract": self.subtract, **{f"to_{place}": True for place in self.to}}
        return mnemonic, operands | ({"test": self.test} if self.test else {})

    def reads(self) -> Iterator[Access]:
        """The operands. Slots are chosen at run time, so any two but the key's may be the same."""
        memories = [self.left.name.lower()] * (self.left in (Left.X, Left.Z))
        memories += ["table"] * (isinstance(self.right, Right) and self.right != Right.KEY)
        memories += ["subtrahend"] * self.subtract
        for step, element in enumerate(self.elements):
            if self.left == Left.SUM:
                yield SUMS, step + READ_DELAY
            for memory in memories:
                yield self._place(memory, element), step + READ_DELAY

    def writes(self) -> Iterator[Access]:
        """The results."""
        for step, element in enumerate(self.elements):
            for memory in self.to:
                delay = WORD_DELAY if memory == "words" else RESIDUE_DELAY
                yield self._place(memory, element), step + delay

    def _place(self, memory: str, element: int) -> Hashable:
        return (memory, self.base_b, element) if memory in ("digits", "table") else (memory, element)


Job = MatrixJob | ChannelJob
