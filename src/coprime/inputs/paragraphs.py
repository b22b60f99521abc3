# SPDX-License-Identifier: Apache-2.0
"""The syntax of NIST's and OpenSSL's known-answer files: `[headers]`, and paragraphs of `name = value`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from coprime.errors import InputError
from coprime.inputs.record import Loose
from coprime.inputs.text import MAX_LINE

# A name may be `x^e`, `EM with hash moved` or `A[0, 1]`, but holds nothing that parts a table's cells.
_NAME = r"[^\W\d](?:[^=,;|\"\t\n\[#]|\[[^=\]\n]{0,16}\]){0,63}"
_ASSIGNMENT = re.compile(rf"(?!sep=)({_NAME})\s*=(.*)")
_COMMENT = re.compile(r"^(?:#|//|```).*|#\s.*|\s#$|(?<=[^=\s])\s+(?:#|//).*")
NUMERALS = re.compile(r"[-+0-9A-Fa-fXx:_,;()\[\]{}\\\s]+")
"""What may be more of the value above."""
_NEXT_IN_HEADER = re.compile(rf"[,;]\s*(?={_NAME}=)")
_LOOKAHEAD_LINES = 200


@dataclass
class Header:
    """A line in square brackets."""

    text: str
    fields: dict[str, str]


@dataclass
class Paragraph:
    """Assignments up to a blank line or a header, or up to a name that comes again."""

    line: int
    fields: dict[str, str] = field(default_factory=dict)
    follows_cut: bool = False
    cut_by: str | None = None
    """The name that came again, where that is what ended it."""


def content_of(line: str) -> str:
    """A line without its comment and the space around it."""
    return _COMMENT.sub("", " ".join(line.strip("\x1a\n").split()))


def assignment_in(text: str) -> tuple[str, str] | None:
    """The name and the value in a line's content."""
    match = _ASSIGNMENT.fullmatch(text)
    return (match[1].strip(), match[2].strip()) if match else None


def header_in(text: str) -> Header | None:
    """A line's content as a header, such as `[P-256,SHA-1]` or `[mod = 1024, e = 3]`."""
    if not (text.startswith("[") and text.endswith("]")):
        return None
    parts = re.split(r"\] ?\[", text[1:-1])
    items = (assignment_in(item.strip()) for part in parts for item in _NEXT_IN_HEADER.split(part))
    return Header(",".join(parts), dict(item for item in items if item))


def paragraphs(lines: Iterator[str], name: str, limit: int) -> Iterator[Header | Paragraph]:
    """The headers and paragraphs of a file. Titles above the first of them are passed over."""
    start = _first_lines(lines)
    blanks_to_part = 2 if _is_double_spaced(start) else 1
    paragraph: Paragraph | None = None
    value: _Value | None = None
    blanks, size, has_begun = 0, 0, False
    for number, raw in enumerate(chain(start, lines), 1):
        text = content_of(raw)
        blanks = 0 if raw.strip() else blanks + 1
        size += len(raw) * bool(text)
        if size > limit:
            raise InputError(f"{name} line {number}: the record is past the limit of {limit:,} characters")
        if not text and blanks < blanks_to_part:
            continue
        assignment = assignment_in(text)
        header = None if value and value.is_open else header_in(text)
        if text and not assignment and not header:
            if value and NUMERALS.fullmatch(text):
                value.extend(number, raw, text)
            elif has_begun or text[0].isdigit() and NUMERALS.fullmatch(text):
                raise InputError(
                    f"{name} line {number}: expected name = value; remove the line or start it with #"
                )
            continue
        following = assignment[0] if assignment else None
        is_cut = False
        if paragraph and value:
            # NIST's RSADP file has a bare `d =` in place of the blank line above a COUNT.
            if (finished := value.finished()) or following != "COUNT":
                paragraph.fields[value.name] = finished
            else:
                following = None
            value, is_cut = None, following in paragraph.fields
            if is_cut or following is None:
                paragraph.cut_by = following
                yield paragraph
                paragraph, size = None, 0
        if header:
            size = 0
            yield header
        elif assignment:
            paragraph = paragraph or Paragraph(number, follows_cut=is_cut)
            value, has_begun = _Value(assignment[0], number, raw, assignment[1]), True
    if paragraph and value:
        paragraph.fields[value.name] = value.finished()
        yield paragraph


def _first_lines(lines: Iterator[str]) -> list[str]:
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        size += len(line)
        if len(taken) == _LOOKAHEAD_LINES or size > MAX_LINE:
            break
    return taken


def _is_double_spaced(lines: list[str]) -> bool:
    """Whether every line end was doubled, as a transfer between systems does: one blank became three."""
    pattern = "".join("x" if line.strip() else " " for line in lines).strip()
    return "xx" not in pattern and "   " in pattern


class _Line(NamedTuple):
    number: int
    text: str
    indent: int
    width: int


class _Value:
    """A value, and the lines that follow it without a name."""

    def __init__(self, name: str, number: int, raw: str, text: str) -> None:
        self.name, self._depth = name, 0
        self._lines: list[_Line] = []
        self.extend(number, raw, text)

    @property
    def is_open(self) -> bool:
        """Whether a bracket is still to be closed, so that a line in brackets is no header."""
        return self._depth > 0

    def extend(self, number: int, raw: str, text: str) -> None:
        self._lines.append(_Line(number, text, len(raw) - len(raw.lstrip()), len(raw.rstrip())))
        self._depth += sum(map(text.count, "[({")) - sum(map(text.count, "])}"))

    def finished(self) -> str:
        joined = "\n".join(line.text.removesuffix("\\") for line in self._lines).strip()
        for above, line in pairwise(self._lines):
            if not self._goes_on(above, line):
                loose = Loose(joined)
                loose.line = line.number
                return loose
        return joined

    def _goes_on(self, above: _Line, line: _Line) -> bool:
        """Whether the layout shows that a long number goes on in `line`. Nobody wraps a short one."""
        first, second = self._lines[:2]
        if not above.text or above.text.endswith((":", "\\")):
            return True
        if line.indent > first.indent:
            return len(above.text) >= 32 or (len(above.text) >= 8 and len(line.text) >= 4)
        # With no indent, only three lines or more that were cut at one column are evidence.
        full = second.width
        is_cut = (
            len(self._lines) > 2 and full >= 32 and (not first.text or full in (first.width, len(first.text)))
        )
        return is_cut and line.width <= full and (above is first or above.width == full)
