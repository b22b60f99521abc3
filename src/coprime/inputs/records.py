# SPDX-License-Identifier: Apache-2.0
"""Records from a file in any of the formats that coprime reads, told apart by content."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from coprime.errors import InputError
from coprime.inputs.json_records import json_records
from coprime.inputs.paragraphs import NUMERALS, assignment_in, content_of
from coprime.inputs.record import MOST_SHARED, Found, Record, Shape, Wanted
from coprime.inputs.rsp_records import rsp_records
from coprime.inputs.table_records import header_of, shared_in, table_records
from coprime.inputs.text import display_name, lines_of, open_text

__all__ = ["Record", "Shape", "Wanted", "read_records", "read_wanted"]

_HEAD = 1 << 15
_SURE = 100  # No table has so many titles.
_SAYS_HEX = re.compile(r"\bhex(?:adecimal)?\b", re.IGNORECASE)
_SAYS_OTHERWISE = re.compile(r"\b0x|\bdec(?:imal)?\b", re.IGNORECASE)
_JSON_START = re.compile(r'(?:[\s\ufeff]|(?:#|//|```).*\n)*+(?:\{|\[\s*(?:[\[\]{"]|-?\d+\s*,|$))')


def read_records(
    path: str | Path, needed: Sequence[str] = (), optional: Sequence[str] = (), results: Sequence[str] = ()
) -> Iterator[Record]:
    """The records of JSON, JSON Lines, CSV, TSV or `.rsp`, one at a time; `-` is standard input.

    The names are those of a `Shape`. Only they are looked for in paragraphs other than a record's own.
    """
    return read_wanted(path, Wanted([Shape(needed, optional, results)]))


def read_wanted(path: str | Path, wanted: Wanted) -> Iterator[Record]:
    """The same for a reader that takes several kinds of record, or renames fields."""
    name, count = display_name(path), 0
    with open_text(path) as stream:
        head = stream.read(_HEAD)
        found: Iterator[Found]
        if _JSON_START.match(head) or not head.strip():
            found = (Found(line, fields) for line, fields in json_records(head, stream, name, wanted.limit))
        elif _is_rsp(head, wanted):
            found = rsp_records(lines_of(head, stream, name, wanted.limit), name, wanted)
        else:
            found = table_records(lines_of(head, stream, name, wanted.limit), name, wanted)
        says_hex = bool(_SAYS_HEX.search(head)) and not _SAYS_OTHERWISE.search(head)
        for count, each in enumerate(found, 1):
            where = f"{name} line {each.line}, record {count}"
            yield Record(where, each.fields, says_hex, each.section, each.others, wanted.names, each.shared)
    if not count:
        raise InputError(f"{name} holds no records")


def _is_rsp(head: str, wanted: Wanted) -> bool:
    """Whether there are assignments and no table, whose title may well have an equals sign."""
    shared: dict[str, str] = {}
    assignments = rows = 0
    for line in head.replace("\ufeff", "").split("\n"):
        text = content_of(line)
        shared |= shared_in(line, wanted)
        if assignment_in(text):
            assignments += 1
            if assignments > rows + _SURE:
                break
        elif wanted.described() and header_of(line, list(shared)[:MOST_SHARED], wanted):
            # A comment may list the fields, and a lone `a` may be the end of a wrapped number.
            if re.search(r"[^0-9A-Fa-f]", text):
                return False
            rows += 1
        elif re.match(r"[^\s\[].*[,;\t|]", line) and text and not NUMERALS.fullmatch(text):
            rows += 1
    return assignments > rows
