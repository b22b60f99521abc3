# SPDX-License-Identifier: Apache-2.0
"""The register map. The `.rdl` file, the C header, the datasheet and the manifest are made from it.

`rtl/bus/cp_bus_pkg.sv` has the same addresses and bits, and a test holds the two together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from coprime.model.frames import Status
from coprime.model.spec import Spec
from coprime.tools.cache import digest

WORD_BITS = 32
ADDRESS_BITS = 12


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
    kind: Literal["constant", "state", "command", "push", "pop", "events", "setting"]
    meaning: str
    fields: tuple[Field, ...] = (Field("VALUE", 0, WORD_BITS, ""),)
    value: int = 0
    """What a constant register holds."""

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
    Field("IN_READY", 0, 1, "DATA_IN and DATA_LAST have room for a word"),
    Field("OUT_VALID", 1, 1, "DATA_OUT has a word"),
    Field("OUT_LAST", 2, 1, "That word is the last of its frame"),
    Field("ERROR", 3, 1, "EVENTS has a bit other than DONE set"),
    Field("RESULT", 4, 3, f"The status of that word's frame: {_STATUSES}"),
)
_CONTROL = (Field("ABORT", 0, 1, "Reset the core, empty the buffers and clear EVENTS"),)
_EVENTS = (
    Field("DONE", 0, 1, "The first word of an output frame has arrived"),
    Field("OVERFLOW", 1, 1, "A word was written while IN_READY was low"),
    Field("UNDERFLOW", 2, 1, "DATA_OUT was read while OUT_VALID was low"),
    Field("BAD_ADDRESS", 3, 1, "An address had no register, or none that can be accessed that way"),
    Field("PARTIAL_WRITE", 4, 1, "A write did not have all four bytes"),
    Field("SHORT_BEAT", 5, 1, "DATA_LAST was written with a word that does not end a beat"),
)
_ENABLES = tuple(replace(event, meaning=f"EVENTS.{event.name} raises irq") for event in _EVENTS)


def core_id(spec: Spec) -> int:
    """The first four letters of the core's name in ASCII, the first highest, padded with spaces."""
    return int.from_bytes(f"{spec.core:4.4}".encode())


def options_id(spec: Spec) -> int:
    """A hash of the core's name and options. The bus and the top module's name play no part."""
    return int(digest(spec.core, spec.parameters())[: WORD_BITS // 4], 16)


def registers_of(spec: Spec) -> Sequence[Register]:
    """The registers in the order of their addresses."""
    return (
        Register("CORE_ID", 0x00, "constant", "The start of the core's name in ASCII", value=core_id(spec)),
        Register("OPTIONS_ID", 0x04, "constant", "A hash of the core's options", value=options_id(spec)),
        Register("STATUS", 0x08, "state", "What can be written and read now", _STATUS),
        Register("CONTROL", 0x0C, "command", "Commands to the interface", _CONTROL),
        Register("DATA_IN", 0x10, "push", "The next word of an input frame"),
        Register("DATA_LAST", 0x14, "push", "The last word of an input frame"),
        Register("DATA_OUT", 0x18, "pop", "The next word of an output frame; reading takes it"),
        Register("EVENTS", 0x1C, "events", "What has happened since each bit was cleared", _EVENTS),
        Register("IRQ_ENABLE", 0x20, "setting", "Which events raise the interrupt", _ENABLES),
    )
