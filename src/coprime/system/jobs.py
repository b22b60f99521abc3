# SPDX-License-Identifier: Apache-2.0
"""One call of a C driver, as the bytes in memory that `firmware/one_call.c` reads and writes."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from coprime.errors import InputError
from coprime.model.calls import Argument, Call
from coprime.model.frames import Layout, Operands, ceil_div
from coprime.model.strings import ByteString, pieces
from coprime.system import board

UNFINISHED = 0xFFFF_FFFF
"""The result until the firmware has written one."""

_HEAD = struct.Struct("<4I")
_ARGUMENT = struct.Struct("<2I")
_ALIGNMENT = 8


def calls_header(calls: Sequence[Call]) -> str:
    """`calls.h`."""
    lines = []
    for number, call in enumerate(calls):
        kinds = ("ARRAY" if each.is_array else "NUMBER" for each in (*call.inputs, *call.outputs))
        arguments = ", ".join(f"{kind}({i})" for i, kind in enumerate(kinds))
        lines.append(f"CALL({number}, core_{call.name}, {arguments})\n")
    return "".join(lines)


@dataclass(frozen=True)
class _Passed:
    """An argument: a number, or an array and its length."""

    size: int
    data: ByteString = b""

    @property
    def room(self) -> int:
        return len(self.data) + -len(self.data) % _ALIGNMENT


class Job:
    """A call with its operands, in the lengths that a C program would give them."""

    def __init__(self, call: Call, operands: Operands, entry_bytes: int) -> None:
        """A coefficient takes `entry_bytes` in an array."""
        self._call, self._entry_bytes = call, entry_bytes
        command = call.command.sized(operands)
        values = {**operands, **command.header}
        self._inputs = [self._passed(each, values[each.name], command.input_layout) for each in call.inputs]
        self._outputs = [self._buffer(each, command.output_layout) for each in call.outputs]
        self._first = _HEAD.size + _ARGUMENT.size * (len(call.inputs) + len(call.outputs))
        self.answer_bytes = self._first + sum(each.room for each in self._outputs)
        """The outcome is in so many bytes at the start of the memory."""
        if self.answer_bytes + sum(each.room for each in self._inputs) > board.MEMORY_BYTES:
            raise InputError(f"the operands do not fit the simulated RISC-V's {board.MEMORY_BYTES >> 20} MiB")

    def memory(self, number: int, settling_cycles: int) -> Iterator[bytes]:
        """`struct job` for the call of this number, then the buffers for the results, then the operands."""
        yield _HEAD.pack(UNFINISHED, 0, number, settling_cycles)
        for offset, side in ((self.answer_bytes, self._inputs), (self._first, self._outputs)):
            for each in side:
                yield _ARGUMENT.pack(board.MEMORY_ORIGIN + offset, each.size)
                offset += each.room
        for each in (*self._outputs, *self._inputs):
            yield from pieces(each.data)
            yield bytes(each.room - len(each.data))

    def outcome(self, memory: bytes) -> tuple[int, int]:
        """What the call returned, and its cycles."""
        result, cycles, *_ = _HEAD.unpack_from(memory)
        return result, cycles

    def differing(self, memory: bytes, values: Operands) -> Iterator[str]:
        """The names of the results that the call has left with other values than these."""
        offset = self._first
        for argument, buffer in zip(self._call.outputs, self._outputs, strict=True):
            wanted = self._encoded(argument, values[argument.name], len(buffer.data))
            if memory[offset : offset + len(buffer.data)] != wanted:
                yield argument.name
            offset += buffer.room

    def _passed(self, argument: Argument, value: Any, layout: Layout) -> _Passed:
        if not argument.is_array:
            return _Passed(argument.choices.get(value, value))
        # An integer has the core's full length, unless its own length sets the frame's, as RSA's e does.
        measured = [slot for slot in layout.slots if slot.name == argument.name and slot.per]
        length = ceil_div(measured[0].count * measured[0].width, 8) if measured else argument.limit
        data = self._encoded(argument, value, min(length, argument.limit))
        return _Passed(len(data) // (self._entry_bytes if argument.kind == "list" else 1), data)

    def _buffer(self, argument: Argument, layout: Layout) -> _Passed:
        """It is filled with ones, so that a result which is not written cannot pass for zero."""
        elements = sum(slot.count for slot in layout.slots if slot.name == argument.name)
        size = elements if argument.kind in ("list", "bytes") else argument.limit
        return _Passed(size, b"\xff" * size * (self._entry_bytes if argument.kind == "list" else 1))

    def _encoded(self, argument: Argument, value: Any, length: int) -> ByteString:
        """An integer gets at least `length` bytes."""
        if isinstance(value, int):
            is_signed = argument.kind == "signed"
            bits = (~value if value < 0 else value).bit_length() + is_signed
            return value.to_bytes(max(length, ceil_div(bits, 8)), signed=is_signed)
        if isinstance(value, list):
            return b"".join(entry.to_bytes(self._entry_bytes, "little") for entry in _entries(value))
        string: ByteString = value
        return string


def _entries(value: Any) -> Iterator[int]:
    if isinstance(value, list):
        for item in value:
            yield from _entries(item)
    else:
        yield value
