# SPDX-License-Identifier: Apache-2.0
"""The one assembler: instruction formats, programs with routines and labels, and their listings.

    WORD = Format(Field("op", 2, Op), Field("target", 3, ("x", "y", "z")), Field("next", 6, LABELS))
    program = Program(WORD, {"double": {"op": Op.DOUBLE}, "jump": {"op": Op.JUMP}})
    program.routine("forever")
    program.emit("double", target="x")
    program.emit("jump", next="forever")
    rom = program.rom()

The hardware reads a word as a packed struct of the same fields. `tests/packages.py` holds the two together.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Final, Literal

from coprime.model.design import Rom
from coprime.model.frames import ceil_div

Value = int | str
"""A field's value: a number, a flag, a member of an `IntEnum`, a register's name or a label."""

LABELS: Final = "labels"
"""The `names` of a field that holds an address in the program."""


@dataclass(frozen=True)
class Field:
    """Some bits of an instruction. `names` gives its values names: an enum, or registers from 0 up."""

    name: str
    bits: int
    names: type[IntEnum] | tuple[str, ...] | Literal["labels"] | None = None

    def number(self, value: Value, labels: Mapping[str, int]) -> int:
        """What `value` puts into the field."""
        if isinstance(value, str):
            value = labels[value] if self.names == LABELS else self._numbers()[value]
        if not 0 <= value < 1 << self.bits:
            raise ValueError(f"{value} does not fit the {self.bits} bits of {self.name}")
        return int(value)

    def shown(self, value: Value) -> str:
        """The operand as a listing has it. A flag that is clear is left out."""
        if isinstance(value, bool):
            return self.name if value else ""
        names = {number: name for name, number in self._numbers().items()}
        if isinstance(value, Enum):
            value = value.name.lower()
        return f"{self.name}={names.get(value, value) if isinstance(value, int) else value}"

    def _numbers(self) -> dict[str, int]:
        if isinstance(self.names, type):
            return {member.name.lower(): member for member in self.names}
        registers = self.names if isinstance(self.names, tuple) else ()
        return {name: number for number, name in enumerate(registers)}


class Format:
    """The fields of an instruction word, the most significant first, as in a packed struct."""

    def __init__(self, *fields: Field) -> None:
        self.fields = {field.name: field for field in fields}
        self.bits = sum(field.bits for field in fields)

    def pack(self, values: Mapping[str, Value], labels: Mapping[str, int] | None = None) -> int:
        """The word with these fields. The others are zero."""
        if unknown := values.keys() - self.fields.keys():
            raise ValueError(f"the instruction has no field {min(unknown)}")
        word = 0
        for name, field in self.fields.items():
            word = word << field.bits | field.number(values.get(name, 0), labels or {})
        return word


@dataclass(frozen=True)
class Instruction:
    """One line of a program."""

    routine: str
    mnemonic: str
    operands: Mapping[str, Value]
    comment: str


class Program:
    """Instructions in order of address. `operations` gives the fields that each mnemonic sets.

    `parity` names a field of one bit, which is then set so that each word has an even number of ones.
    """

    def __init__(
        self, word: Format, operations: Mapping[str, Mapping[str, Value]], title: str = "", parity: str = ""
    ) -> None:
        self._parity_bit = word.pack({parity: 1}) if parity else 0
        self.word, self.operations, self.title = word, operations, title
        self.instructions: list[Instruction] = []
        self.labels: dict[str, int] = {}
        self._routine = ""

    def __len__(self) -> int:
        return len(self.instructions)

    def label(self, name: str) -> None:
        """Name the address of the next instruction. It may be used before it is defined."""
        if name in self.labels:
            raise ValueError(f"the label {name} is defined twice")
        self.labels[name] = len(self)

    def routine(self, name: str) -> None:
        """Start a routine, whose name is also a label."""
        self.label(name)
        self._routine = name

    def emit(self, mnemonic: str, /, comment: str = "", **operands: Value) -> None:
        """Add an instruction."""
        self.instructions.append(Instruction(self._routine, mnemonic, operands, comment))

    def rom(self) -> Rom:
        """The assembled words, with their listing."""
        words = [
            self.word.pack({**self.operations[each.mnemonic], **each.operands}, self.labels)
            for each in self.instructions
        ]
        words = [word ^ self._parity_bit * (word.bit_count() % 2) for word in words]
        return Rom(self.word.bits, words, self._listing(words))

    def _listing(self, words: Sequence[int]) -> str:
        fields = ", ".join(f"{field.name}[{field.bits}]" for field in self.word.fields.values())
        lines = [f"; {line}".rstrip() for line in self.title.splitlines()]
        lines += [f"; Fields from the top bit down, with their widths: {fields}"]
        lines += [
            "; Columns: address, word, routine, mnemonic, operands. Other fields are the mnemonic's, or 0."
        ]
        digits = ceil_div(self.word.bits, 4)
        routine_width = max(len(each.routine) for each in self.instructions)
        mnemonic_width = max(len(each.mnemonic) for each in self.instructions)
        labels_at: dict[int, list[str]] = {}
        for name, address in self.labels.items():
            labels_at.setdefault(address, []).append(f"{name}:")
        for address, (word, each) in enumerate(zip(words, self.instructions, strict=True)):
            shown = (self.word.fields[name].shown(value) for name, value in each.operands.items())
            line = (
                f"{address:5}  {word:0{digits}x}  {each.routine:{routine_width}}  "
                f"{each.mnemonic:{mnemonic_width}}  {' '.join(filter(None, shown))}"
            ).rstrip()
            lines += [*labels_at.get(address, ()), f"{line}  ; {each.comment}" if each.comment else line]
        return "".join(f"{line}\n" for line in lines)
