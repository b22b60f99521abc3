# SPDX-License-Identifier: Apache-2.0
"""From a command's layouts to the arguments of its C functions, and the loops that move its frames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import prod
from typing import Literal

from coprime.model.commands import COMMAND_SLOT, Command
from coprime.model.frames import Layout, Quantity, Slot, ceil_div


@dataclass(frozen=True)
class Argument:
    """An operand or a result as C has it.

    An integer is big-endian bytes and their number; a list is an array and its count; a size is the
    number of rows or columns; a choice is an enum; a key is the constants that `rns` needs for a modulus.
    """

    name: str
    kind: Literal["unsigned", "signed", "list", "size", "choice", "key"]
    meaning: str
    bits: int = 0
    """The most bits of an integer, or of a list's entry."""
    count: int = 0
    """The entries of a list when each size in `per` is 1; the largest size; the number of choices."""
    per: tuple[str, ...] = ()

    @property
    def bytes(self) -> int:
        """The length that holds any value of an integer."""
        return ceil_div(self.bits, 8)

    @property
    def type_name(self) -> str:
        """What a choice's enum is called: `form` for `vector_form`."""
        return self.name.rpartition("_")[2]


@dataclass(frozen=True)
class Run:
    """Beats that all carry the same slots: `beats` of them, times each size in `per`."""

    slots: tuple[Slot, ...]
    beats: int
    per: tuple[str, ...]

    @property
    def length(self) -> str:
        """The number of beats, as C."""
        factors = [f"{self.beats}u"] if self.beats > 1 or not self.per else []
        return " * ".join([*factors, *self.per])

    def element(self, slot: Slot) -> str:
        """Which of a slot's elements the loop has reached, counted in the order of sending, as C."""
        beat = "beat" if self.length != "1u" else "0"
        return beat if slot.per_beat == 1 else f"{beat} * {slot.per_beat} + lane"

    def index(self, slot: Slot) -> str:
        """That element's index in its integer or its list, as C."""
        index = f"{slot.count - 1} - ({self.element(slot)})" if slot.descending else self.element(slot)
        return f"{slot.first_element} + {index}" if slot.first_element else index

    def first_bit(self, slot: Slot) -> str:
        """Where that element starts in its integer, as C."""
        index = self.index(slot)
        return "0" if index == "0" else f"{index if index == 'beat' else f'({index})'} * {slot.width}"

    def position(self, slot: Slot) -> str:
        """Where that element starts in its beat, as C."""
        if slot.per_beat == 1:
            return str(slot.lsb)
        return f"{slot.lsb} + lane * {slot.pitch}" if slot.lsb else f"lane * {slot.pitch}"

    def has_gap(self, slot: Slot) -> bool:
        """Whether the slot leaves places empty in the last beat."""
        return not self.per and slot.count < self.beats * slot.per_beat


@dataclass(frozen=True)
class Call:
    """One command in the driver."""

    command: Command
    inputs: Sequence[Argument]
    outputs: Sequence[Argument]
    sent: Sequence[Run]
    received: Sequence[Run]
    measured: Mapping[str, Slot]
    """Sizes that are no arguments, each with the integer whose length it gives."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """C for the slots that are not sent straight from an argument. `{}` stands for an entry's index."""
    notes: Sequence[str] = ()
    """Sentences for the header."""

    @property
    def name(self) -> str:
        """The command's name as part of an identifier."""
        return self.command.name.replace("-", "_")

    @property
    def kept_sizes(self) -> list[str]:
        """The sizes on which the answer's length depends, so that `finish` must remember them."""
        return list(dict.fromkeys(size for run in self.received for size in run.per))


def call_of(command: Command) -> Call:
    """The call whose arguments are the command's operands and results, as far as its frames carry them."""
    slots = command.input_layout.slots
    measured = {size: slot for slot in slots if slot.kind != "list" for size in slot.per}
    size_names = dict.fromkeys(size for slot in slots if slot.kind == "list" for size in slot.per)
    sizes = [
        Argument(slot.name, "size", slot.meaning, count=command.header[slot.name])
        for slot in slots
        if slot.name in size_names
    ]
    sources = {slot.name: f"(uint32_t){slot.name}" for slot in slots if slot.name in command.header}
    sources |= {each.name: f"(uint32_t){each.name}" for each in command.operands if each.kind == "word"}
    if command.code is not None:
        sources[COMMAND_SLOT.name] = f"{command.code}u"
    return Call(
        command,
        [*sizes, *_arguments(command, command.operands, command.input_layout)],
        _arguments(command, command.results, command.output_layout),
        _runs(command, command.input_layout),
        _runs(command, command.output_layout),
        measured,
        sources,
    )


def _arguments(command: Command, quantities: Sequence[Quantity], layout: Layout) -> list[Argument]:
    arguments = []
    for quantity in quantities:
        slots = [slot for slot in layout.slots if slot.name == quantity.name]
        if not slots:
            continue
        slot, name, meaning = slots[0], quantity.name, slots[0].meaning or quantity.meaning
        if quantity.kind == "word":
            arguments.append(Argument(name, "choice", quantity.meaning, count=len(quantity.choices)))
        elif slot.kind == "list":
            count = sum(each.count for each in slots) // _largest(command, slot.per)
            arguments.append(Argument(name, "list", meaning, slot.width, count, slot.per))
        else:
            arguments.append(Argument(name, slot.kind, meaning, slot.width * slot.count))
    return arguments


def _runs(command: Command, layout: Layout) -> list[Run]:
    runs, reached = [], 0
    ordered = sorted(layout.slots, key=lambda slot: slot.first_beat)
    for first_beat, group in groupby(ordered, key=lambda slot: slot.first_beat):
        slots = tuple(group)
        beats, per = max(slot.beats for slot in slots), slots[0].per
        if first_beat != reached or any(slot.per != per for slot in slots):
            raise ValueError("slots that share a beat must start together and grow together")
        runs.append(Run(slots, beats // _largest(command, per), per))
        reached += beats
    return runs


def _largest(command: Command, sizes: Sequence[str]) -> int:
    return prod(command.header[size] for size in sizes)
