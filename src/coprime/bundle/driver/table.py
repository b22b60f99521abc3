# SPDX-License-Identifier: Apache-2.0
"""A call's frames as rows of the table that the C library follows. `c/frames.h` explains each column."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from coprime.model.calls import Call
from coprime.model.commands import COMMAND_SLOT
from coprime.model.frames import Layout, Slot, ceil_div

_WORD = 32
_MOST_NUMBERS = 6  # What a coprime_device keeps
_KINDS = {"unsigned": "CP_UNSIGNED", "signed": "CP_SIGNED", "bytes": "CP_STRING", "stream": "CP_STREAM"}


class NumberRow(NamedTuple):
    """A `cp_number`."""

    kind: str
    source: int
    lsb: int
    least: int
    most: int
    values: str


class FieldRow(NamedTuple):
    """A `cp_field`."""

    kind: str
    argument: int
    per: int
    layout: str
    lsb: int
    width: int
    per_beat: int
    bits: int
    elements: int
    first: int
    whole: int
    counts: str


class Table:
    """The rows of one call, each with its slot's name, and the lists of numbers to which they point."""

    def __init__(self, call: Call, entry_bits: int) -> None:
        self.call, self._entry_bits, command = call, entry_bits, call.command
        self.lists: dict[tuple[int, ...], str] = {}
        slots = command.input_layout.slots
        self._numbers = [slot for slot in slots if slot.name in command.header and slot != COMMAND_SLOT]
        self._sent = _in_order([slot for slot in slots if slot.name not in command.header])
        if len(self._numbers) > _MOST_NUMBERS or any(slot.lsb + slot.width > _WORD for slot in self._numbers):
            raise ValueError(f"the first beat's numbers must be at most {_MOST_NUMBERS}, in its low 32 bits")

        received = _in_order(command.output_layout.slots)
        self._inputs, outputs = (
            [each.name for each in (own if call.is_hand_written else arguments)]
            for own, arguments in ((self._sent, call.inputs), (received, call.outputs))
        )
        if call.verdict and len(received) > 1:
            raise ValueError("a verdict must be the whole answer")
        [self.steps] = [(self._inputs.index(name), each) for name, each in command.cycles_each.items()] or [
            (0, 0)
        ]
        """Which argument counts steps, and the cycles of each."""
        self.numbers = [(slot.name, self._number(slot)) for slot in self._numbers]
        self.operands = list(self._fields(command.input_layout, self._sent, self._inputs))
        self.results = list(self._fields(command.output_layout, received, outputs))

    def _list(self, values: Sequence[int]) -> str:
        return self.lists.setdefault(tuple(values), f"cp_list{len(self.lists)}_{self.call.name}")

    def _values(self, number: Slot) -> Sequence[int]:
        """What a number may be. The device keeps its index, unless this is a range."""
        command = self.call.command
        choices = [each.choices for each in self.call.inputs if each.name == number.name and each.choices]
        values = command.size_values.get(number.name) or range(
            len(*choices) if choices else 1 << number.width
        )
        slots = (*command.input_layout.slots, *command.output_layout.slots)
        is_looked_up = any(slot.counts and number.name in slot.per for slot in slots)
        return tuple(values) if is_looked_up or (isinstance(values, range) and values.step > 1) else values

    def _number(self, slot: Slot) -> NumberRow:
        if slot.name in self._inputs:
            source = self._inputs.index(slot.name)
            kind = "CP_CHOICE" if self.call.inputs[source].kind == "choice" else "CP_SIZE"
        else:
            kind, source = (
                "CP_MEASURED",
                next(i for i, each in enumerate(self._sent) if slot.name in each.per),
            )
            if self._sent[source].kind == "unsigned" and self._sent[source].width != _WORD:
                raise ValueError("an integer whose length is sent must have words of 32 bits")
        values = self._values(slot)
        if isinstance(values, range):
            return NumberRow(kind, source, slot.lsb, values[0], values[-1], "NULL")
        return NumberRow(kind, source, slot.lsb, 0, len(values) - 1, self._list(values))

    def _fields(
        self, layout: Layout, slots: Sequence[Slot], names: Sequence[str]
    ) -> Iterator[tuple[str, FieldRow]]:
        bus_bits = _WORD * ceil_div(layout.data_bits, _WORD)
        for _, group in groupby(slots, key=lambda slot: (slot.first_beat, slot.beats == 0 and slot.name)):
            shared = list(group)
            if any(low.lsb + low.width * low.per_beat > high.lsb for low, high in pairwise(shared)):
                raise ValueError("slots that share a beat must lie one above the other")
            for slot in shared:
                row = self._field(slot, [each for each in slots if each.name == slot.name], names)
                if slot is not shared[-1]:
                    row = row._replace(layout="CP_SHARED")
                yield slot.name, self._packed(row, bus_bits) if len(shared) == 1 else row

    def _field(self, slot: Slot, parts: Sequence[Slot], names: Sequence[str]) -> FieldRow:
        if slot.descending or slot.pitch != slot.width or (len(parts) > 1 and slot.per):
            raise ValueError(
                "the driver takes no slot that descends, has gaps, or is a part of varying length"
            )
        header, numbers = self.call.command.header, [each for each in self._numbers if each.name in slot.per]
        counts = "NULL"
        if numbers and not isinstance(values := self._values(numbers[0]), range):
            counts = self._list([slot.count_at({numbers[0].name: value}, header) for value in values])
        is_verdict = slot.name not in names
        return FieldRow(
            "CP_VERDICT" if is_verdict else _KINDS.get(slot.kind, f"CP_LIST{self._entry_bits}"),
            0 if is_verdict else names.index(slot.name),
            sum(1 << self._numbers.index(each) for each in numbers),
            "CP_SPARSE",
            slot.lsb,
            slot.width,
            slot.per_beat,
            slot.width,
            0 if slot.counts else slot.count_at(dict.fromkeys(slot.per, 1), header),
            slot.first_element,
            sum(each.count for each in parts) if len(parts) > 1 else 0,
            counts,
        )

    def _packed(self, row: FieldRow, bus_bits: int) -> FieldRow:
        """The same row as a dense one, if its beats are its argument's bytes with nothing between."""
        is_integer = row.kind in ("CP_UNSIGNED", "CP_SIGNED")
        if row.lsb or row.whole or row.kind == "CP_VERDICT":
            return row
        if is_integer:
            is_dense = row.per_beat == 1 and (row.width == bus_bits or (row.elements == 1 and not row.per))
            return row._replace(layout="CP_DENSE", width=bus_bits) if is_dense else row
        element_bits = self._entry_bits if row.kind.startswith("CP_LIST") else 8
        is_dense = element_bits * row.per_beat == bus_bits and (
            row.per_beat == 1 or row.width == element_bits
        )
        if not is_dense or bus_bits & bus_bits - 1:
            return row
        return row._replace(layout="CP_DENSE", width=element_bits)


def _in_order(slots: Sequence[Slot]) -> list[Slot]:
    return sorted(slots, key=lambda slot: (slot.first_beat, slot.lsb))
