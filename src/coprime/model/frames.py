# SPDX-License-Identifier: Apache-2.0
"""Operands, results and the AXI4-Stream frames that carry them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from math import prod
from typing import Any, Literal

from coprime.errors import InputError
from coprime.model.strings import FileBytes, StreamedFrame, beats_of

Operands = Mapping[str, Any]
"""Values by name, each of the type that its `Quantity.kind` says."""

NESTING = {"integer": 0, "polynomial": 1, "vector": 2, "matrix": 3}
"""How deep in lists the integers of each kind of quantity are."""


class Status(IntEnum):
    """The value of `m_axis_tuser`. `cp_status_pkg.sv` holds the same codes."""

    OK = 0
    NO_INVERSE = 1
    DIVIDE_BY_ZERO = 2
    BAD_OPERAND = 3
    BAD_FRAME = 4
    FAULT = 5

    @property
    def label(self) -> str:
        """The name that users see, such as `no-inverse`."""
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Quantity:
    """One named operand or result of a core."""

    name: str
    meaning: str
    kind: Literal["integer", "polynomial", "vector", "matrix", "word", "bytes"] = "integer"
    """A polynomial is a list of integers, a vector a list of those, and a matrix a list of vectors."""
    optional: bool = False
    choices: tuple[str, ...] = ()
    """What a word may be."""
    codes: tuple[int, ...] = ()
    """What is sent for each of the choices, where that is not its index."""
    verdict: bool = False
    """Whether this result is 1 for a check that was passed, and 0 for one that was not."""
    digest_bits: int = 0
    """Where this integer stands for a hash: how many of the hash's first bits it keeps."""
    little_endian_bytes: int = 0
    """Where a standard prints this integer as a string, low byte first: that string's length."""
    zero_means: str = ""
    """Where a result of 0 is a failure that its user must not overlook: the cause."""

    def checked(self, value: Any) -> Any:
        """A copy of `value`, or `InputError` if it is not of this kind."""
        if self.kind == "word":
            if value not in self.choices:
                raise InputError(f"operand {self.name} must be {' or '.join(self.choices)}")
            return value
        if self.kind == "bytes":
            if not isinstance(value, bytes | bytearray | memoryview | FileBytes):
                raise InputError(f"operand {self.name} must be bytes")
            return value if isinstance(value, FileBytes) else bytes(value)
        depth = NESTING[self.kind]

        def copied(item: Any, lists_left: int) -> Any:
            if lists_left and isinstance(item, list | tuple):
                return [copied(each, lists_left - 1) for each in item]
            if not lists_left and type(item) is int:
                return item
            wanted = f"a list of {'lists of ' * (depth - 1)}integers" if depth else "an integer"
            raise InputError(f"operand {self.name} must be {wanted}")

        return copied(value, depth)


@dataclass(frozen=True)
class Outcome:
    """What an operation comes to. `values` is empty unless the status is ok."""

    status: Status
    values: Operands = field(default_factory=dict)


@dataclass(frozen=True)
class Frame:
    """An output frame as it appears on the ports."""

    status: Status
    beats: Sequence[int]


@dataclass(frozen=True)
class Slot:
    """A run of equal elements in a frame, lowest element first.

    The slot starts at bit `lsb` of beat `first_beat`. Each beat carries `per_beat` elements, `stride`
    bits apart, of `width` bits each. With `kind` "unsigned" or "signed" (two's complement) the
    elements are the words of one integer; with "list" they are the entries of a list from index
    `first_element` on, and several slots of one name may share the list between them.

    With "bytes" they are the bytes of a string, in order. A "stream" is a string of any length at the
    end of an input frame: the beats that it fills, and then `strings.closing_beat`. Its `count` is 0.

    `per` names the sizes in the first beat to whose product `count` is proportional, unless `counts`
    pairs each value of the one size with a count. At other sizes the later slots move up, so that no
    beat is left empty.
    """

    name: str
    first_beat: int
    width: int
    count: int = 1
    kind: Literal["unsigned", "signed", "list", "bytes", "stream"] = "unsigned"
    per_beat: int = 1
    lsb: int = 0
    stride: int = 0
    descending: bool = False
    first_element: int = 0
    meaning: str = ""
    per: tuple[str, ...] = ()
    counts: tuple[tuple[int, int], ...] = ()
    part: str = ""
    """Which part of its operand this is, where several slots share one."""

    @property
    def beats(self) -> int:
        """How many beats the slot spans; of a stream, the least."""
        return 1 if self.kind == "stream" else ceil_div(self.count, self.per_beat)

    @property
    def varies(self) -> bool:
        """Whether it has another count at other sizes."""
        return bool(self.per) and len({count for _, count in self.counts}) != 1

    def count_at(self, sizes: Mapping[str, int], largest: Mapping[str, int]) -> int:
        """The count at other `sizes` than the `largest`, for which this slot was made."""
        if self.counts:
            return dict(self.counts)[sizes[self.per[0]]]
        return self.count * prod(sizes[each] for each in self.per) // prod(largest[each] for each in self.per)

    @property
    def pitch(self) -> int:
        """Bits from one element to the next within a beat."""
        return self.stride or self.width

    @property
    def full_meaning(self) -> str:
        """What a table of the frame says of it."""
        return f"{self.meaning}: {self.part}" if self.part else self.meaning

    def places(self) -> list[tuple[int, int]]:
        """The beat and bit position of each element, lowest element first."""
        places = [
            (self.first_beat + i // self.per_beat, self.lsb + i % self.per_beat * self.pitch)
            for i in range(self.count)
        ]
        return places[::-1] if self.descending else places


@dataclass(frozen=True)
class Layout:
    """The shape of a frame. It packs values, unpacks them and fills the datasheet's table."""

    data_bits: int
    slots: tuple[Slot, ...]

    def __post_init__(self) -> None:
        if self.data_bits % 8:
            raise ValueError("tdata must be a whole number of bytes")
        if any(slot.kind == "stream" for slot in self.slots[:-1]):
            raise ValueError("only a frame's last field can be streamed")

    @property
    def beats(self) -> int:
        """The length of the frame, with any streamed field empty."""
        return max(slot.first_beat + slot.beats for slot in self.slots)

    @property
    def stream(self) -> Slot | None:
        """The last field, if it may have any length."""
        return self.slots[-1] if self.slots[-1].kind == "stream" else None

    def pack(self, values: Operands) -> Sequence[int]:
        """The beats that carry `values`. Bits outside every slot are zero."""
        beats = [0] * self.beats
        for slot in self.slots:
            value = values[slot.name]
            if slot.kind == "stream":
                return StreamedFrame(beats[:-1], value, slot.per_beat)
            if slot.kind == "bytes":
                beats[slot.first_beat : slot.first_beat + slot.beats] = beats_of(value, slot.per_beat)
                continue
            if slot.kind == "list":
                elements = value[slot.first_element : slot.first_element + slot.count]
            else:
                elements = split_words(value, slot.width, slot.count)
            for (beat, bit), element in zip(slot.places(), elements, strict=True):
                beats[beat] |= element << bit
        return beats

    def unpack(self, beats: Sequence[int]) -> dict[str, Any]:
        """The values that `beats` carry, in a frame that has no streamed field."""
        values: dict[str, Any] = {}
        for slot in sorted(self.slots, key=lambda slot: slot.first_element):
            if slot.kind == "bytes":
                own = beats[slot.first_beat : slot.first_beat + slot.beats]
                data = b"".join(beat.to_bytes(slot.per_beat, "little") for beat in own)
                values[slot.name] = data[: slot.count]
                continue
            mask = (1 << slot.width) - 1
            elements = [beats[beat] >> bit & mask for beat, bit in slot.places()]
            if slot.kind == "list":
                values[slot.name] = values.get(slot.name, []) + elements
                continue
            value, bits = join_words(elements, slot.width), slot.width * slot.count
            negative = slot.kind == "signed" and value >> (bits - 1)
            values[slot.name] = value - (1 << bits) if negative else value
        return values


def ceil_div(a: int, b: int) -> int:
    """a / b, rounded up."""
    return -(-a // b)


def whole_bytes(bits: int) -> int:
    """`bits` rounded up to a multiple of 8."""
    return 8 * ceil_div(bits, 8)


def split_words(value: int, width: int, count: int) -> list[int]:
    """The low `count` words of `value` in two's complement, least significant first."""
    mask = (1 << width) - 1
    return [value >> (i * width) & mask for i in range(count)]


def join_words(words: Iterable[int], width: int) -> int:
    """The integer whose words these are, least significant first."""
    return sum(word << (i * width) for i, word in enumerate(words))
