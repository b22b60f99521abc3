# SPDX-License-Identifier: Apache-2.0
"""The register map. The `.rdl` file, the datasheet and the manifest are made from it.

`rtl/bus/cp_bus_pkg.sv` and `c/registers.h` have the same addresses and bits, and a test holds them together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from coprime.model.frames import Status
from coprime.model.spec import Spec
from coprime.tools.cache import digest

WORD_BITS = 32
ADDRESS_BITS = 12
PAGE_WORDS = 32
_MAP_VERSION = 2
"""Part of the identity, so that a driver for another map finds the wrong hardware."""


@dataclass(frozen=True)
class Field:
    """Some bits of a register."""

    name: str
    lsb: int
    bits: int
    meaning: str

    @property
    def mask(self) -> int:
        """Its bits, in their place."""
        return (1 << self.bits) - 1 << self.lsb


@dataclass(frozen=True)
class Register:
    """One 32-bit register. Bits outside its fields read as zero and ignore writes."""

    name: str
    offset: int
    kind: Literal["constant", "state", "command", "push", "events", "setting"]
    meaning: str
    fields: tuple[Field, ...] = (Field("VALUE", 0, WORD_BITS, ""),)
    value: int = 0
    """What a constant register holds."""
    count: int = 1
    """How many of its kind follow one another."""

    @property
    def access(self) -> str:
        """What software may do with it."""
        ways = {
            "command": "write",
            "push": "write",
            "events": "read, write 1 to clear",
            "setting": "read, write",
        }
        return ways.get(self.kind, "read")

    @property
    def is_one_word(self) -> bool:
        """Whether it has no fields to speak of."""
        return self.fields[0].bits == WORD_BITS


_STATUSES = ", ".join(f"{status.value} {status.label}" for status in Status)
_STATUS = (
    Field("IN_READY", 0, 1, "IN_FREE is not 0"),
    Field("OUT_VALID", 1, 1, "DATA_OUT holds a page of the answer"),
    Field("OUT_LAST", 2, 1, "That page is the last"),
    Field("ERROR", 3, 1, "EVENTS has a bit other than DONE set"),
    Field("RESULT", 4, 3, f"The answer's status: {_STATUSES}"),
    Field("BUSY", 7, 1, "A frame has been begun, and its answer's last page has not been released"),
    Field("PARITY", 8, 1, "The XOR of every bit of the page and of RESULT, as they left the core"),
    Field("IN_FREE", 9, 6, f"How many words may be written now, up to {PAGE_WORDS}"),
    Field("OUT_WORDS", 15, 6, f"The words in the page: {PAGE_WORDS} in all but the last"),
)
_CONTROL = (
    Field("ABORT", 0, 1, "Reset the core, clear the buffer and clear EVENTS"),
    Field("NEXT", 1, 1, "Release the page, and clear EVENTS.DONE"),
)
_EVENTS = (
    Field("DONE", 0, 1, "The first page of an answer has arrived"),
    Field("OVERFLOW", 1, 1, "A word was written while IN_FREE was 0"),
    Field("UNDERFLOW", 2, 1, "NEXT was written while OUT_VALID was low"),
    Field("BAD_ADDRESS", 3, 1, "A write was to no register that can be written"),
    Field("PARTIAL_WRITE", 4, 1, "A write had some of the four bytes, but not all"),
    Field("SHORT_BEAT", 5, 1, "DATA_LAST was written with a word that does not end a beat"),
    Field("STRAY_ANSWER", 6, 1, "The core offered a beat when no answer was due, as only a fault makes it"),
)
_SEQUENCE = (
    "Grows by 1 with each write to CONTROL, DATA_IN or DATA_LAST, and further with each error, abort and "
    "reset. Nothing clears it"
)
_ENABLES = tuple(replace(event, meaning=f"EVENTS.{event.name} raises irq") for event in _EVENTS)


def core_id(spec: Spec) -> int:
    """The first four letters of the core's name in ASCII, the first highest, padded with spaces."""
    return int.from_bytes(f"{spec.core:4.4}".encode())


def options_id(spec: Spec) -> int:
    """A hash of the core's name, its options and the map. The bus and the top's name play no part."""
    return int(digest(spec.core, spec.parameters(), _MAP_VERSION)[: WORD_BITS // 4], 16)


def registers_of(spec: Spec) -> Sequence[Register]:
    """The registers in the order of their addresses."""
    return (
        Register("CORE_ID", 0x00, "constant", "The start of the core's name in ASCII", value=core_id(spec)),
        Register("OPTIONS_ID", 0x04, "constant", "A hash of the core's options", value=options_id(spec)),
        Register("STATUS", 0x08, "state", "What can be written and read now", _STATUS),
        Register("CONTROL", 0x0C, "command", "Commands to the interface", _CONTROL),
        Register("DATA_IN", 0x10, "push", "The next word of an input frame"),
        Register("DATA_LAST", 0x14, "push", "The last word of an input frame"),
        Register("EVENTS", 0x1C, "events", "What has happened since each bit was cleared", _EVENTS),
        Register("IRQ_ENABLE", 0x20, "setting", "Which events raise the interrupt", _ENABLES),
        Register("SEQUENCE", 0x24, "state", _SEQUENCE),
        Register("DATA_OUT", 0x80, "state", "A page of the answer, and zeros after it", count=PAGE_WORDS),
    )
