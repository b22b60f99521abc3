# SPDX-License-Identifier: Apache-2.0
"""The datasheet: what the core says of itself, and tables and worked frames made from its commands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from coprime.bundle.rendering import render
from coprime.model.commands import Command
from coprime.model.frames import Frame, Operands, Status
from coprime.model.spec import Spec

_LINE_DIGITS = 80
_DRAWS = 8
_SHOWN_BYTES = 64
_SHORT_FRAME = 1024  # beats


@dataclass(frozen=True)
class Worked:
    """One operation, as values and as beats."""

    operands: Operands
    sent: Sequence[int]
    answer: Frame
    results: Operands


def datasheet_text(spec: Spec, template: str = "datasheet.md", **values: object) -> str:
    """`datasheet.md`. `values` describe the rest of the bundle."""
    worked = {command.name: _worked(command) for command in spec.commands}
    helpers = {"hex_lines": hex_lines, "shown": _shown}
    return render(template, spec=spec, sheet=spec.datasheet(), worked=worked, **helpers, **values)


def _worked(command: Command) -> Worked:
    """A random operation: if a few draws give one, a successful one whose frame is short."""
    for sized, operands in _draws(command):
        answer = sized.predict(operands)
        if answer.status == Status.OK:
            return Worked(operands, sized.encode(operands), answer, sized.decode(operands, answer.beats))
    return Worked(operands, sized.encode(operands), answer, {})


def _draws(command: Command) -> Iterator[tuple[Command, Operands]]:
    """Those whose sizes make a long frame come last, the shortest first: their answers take seconds."""
    long = []
    for seed in range(_DRAWS):
        operands = command.accept(command.random_operands(Random(seed)))
        sized = command.sized(operands)
        if any(slot.per for slot in sized.input_layout.slots) and sized.input_layout.beats > _SHORT_FRAME:
            long.append((sized, operands))
        else:
            yield sized, operands
    yield from sorted(long, key=lambda draw: draw[0].input_layout.beats)


def hex_lines(beats: Sequence[int], bits: int) -> str:
    """Beats in hex, each line after the number of its first. A long run of equal beats takes one line."""
    digits = bits // 4
    per_line = max(1, _LINE_DIGITS // (digits + 1))
    per_line = 1 << per_line.bit_length() - 1
    rows = [(first, list(beats[first : first + per_line])) for first in range(0, len(beats), per_line)]
    lines = []
    for row, group in groupby(rows, key=lambda numbered: numbered[1]):
        firsts = [first for first, _ in group]
        if len(firsts) > 2 and len(set(row)) == 1:
            lines.append(f"{firsts[0]:5} to {firsts[-1] + per_line - 1}: {row[0]:0{digits}x}")
        else:
            lines += [f"{first:5}: " + " ".join(f"{beat:0{digits}x}" for beat in row) for first in firsts]
    return "\n".join(lines)


def _shown(value: object) -> str:
    """An operand or a result. Of a long list or string, the start."""
    if isinstance(value, list):
        most = 1 if value and isinstance(value[0], list) else 8
        return "[" + ", ".join([*map(_shown, value[:most]), *(["..."] if len(value) > most else [])]) + "]"
    if isinstance(value, bytes):
        return value[:_SHOWN_BYTES].hex() + "..." * (len(value) > _SHOWN_BYTES) + f" ({len(value):,} bytes)"
    return hex(value) if isinstance(value, int) else str(value)
