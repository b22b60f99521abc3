# SPDX-License-Identifier: Apache-2.0
"""The jobs of the lean architecture's two engines: their encodings, and what they read and write when.

The fields and the delays mirror `cp_rns_lean_pkg`, `cp_rns_lean_matrix` and `cp_rns_lean_channels`.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from coprime.cores.rns.lean.tables import Constant

Access = tuple[Hashable, int]
"""A place, and the cycle, from the job's first step, in which it is read or first shows what is written."""

SUMS = "sums"
FIELD_BITS = 8
READ_DELAY = 1
SUM_DELAY = 7
RESIDUE_DELAY = 11
WORD_DELAY = 5


@dataclass(frozen=True)
class MatrixJob:
    """The lanes multiply `steps` digits by as many rows of constants."""

    BITS: ClassVar[int] = 21

    row: int
    steps: int
    binary: bool = False
    base_b: bool = False
    from_one: bool = False
    fresh: bool = True
    extract: bool = False

    def encoded(self) -> int:
        """The job as a `matrix_job_t`."""
        return _flags(self.binary, self.base_b, self.from_one, self.fresh, self.extract) << 16 | self.row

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

    `left` is "x" or "z" (the work vectors), "sum" or "one"; `right` is "other", "key" or a constant.
    `to` names any of "x" or "z", "digits", "subtrahend" and "table", or else "words".
    """

    BITS: ClassVar[int] = 16 + FIELD_BITS

    elements: range
    base_b: bool
    left: str
    right: str | Constant
    to: tuple[str, ...]
    subtract: bool = False

    @property
    def steps(self) -> int:
        """One for each element."""
        return len(self.elements)

    def encoded(self) -> int:
        """The job as a `channel_job_t`."""
        to, left, right = self.to, self.left, self.right
        head = _flags("words" in to, self.base_b, left == "sum", left == "one", left == "z")
        head = head << 2 | _flags(isinstance(right, str), right == "key")
        head = head << 3 | (0 if isinstance(right, str) else right)
        tail = _flags(self.subtract, "x" in to or "z" in to, "z" in to)
        tail = tail << 3 | _flags("digits" in to, "subtrahend" in to, "table" in to)
        return (head << 6 | tail) << FIELD_BITS | self.elements.start

    def reads(self) -> Iterator[Access]:
        """The operands. Slots are chosen at run time, so any two of them may be the same."""
        memories = [self.left] * (self.left in ("x", "z"))
        memories += ["table"] * (self.right == "other") + ["subtrahend"] * self.subtract
        for step, element in enumerate(self.elements):
            if self.left == "sum":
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


def _flags(*flags: bool) -> int:
    """The first flag is the top bit, as in a packed struct."""
    return sum(flag << place for place, flag in enumerate(reversed(flags)))
