# SPDX-License-Identifier: Apache-2.0
"""Records from a file in any of the formats that coprime reads, told apart by content."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from coprime.errors import InputError
from coprime.inputs.json_records import json_records
from coprime.inputs.record import Record
from coprime.inputs.rsp_records import ASSIGNMENT, rsp_records
from coprime.inputs.table_records import table_records
from coprime.inputs.text import display_name, lines_of, open_text

__all__ = ["Record", "read_records"]

_HEAD = 8192
_SAYS_HEX = re.compile(r"\bhex(?:adecimal)?\b", re.IGNORECASE)
_SAYS_OTHERWISE = re.compile(r"\b0x|\bdec(?:imal)?\b", re.IGNORECASE)
_JSON_START = re.compile(r'(?:[\s\ufeff]|(?:#|//|```).*\n)*+(?:\{|\[\s*(?:[\[\]{"]|-?\d+\s*[,\]]|$))')


def read_records(path: str | Path, needed: Sequence[str] = ()) -> Iterator[Record]:
    """The records of JSON, JSON Lines, CSV, TSV or `.rsp`, one at a time; `-` is standard input.

    `needed` names the columns by which a table's header is told from the titles above it.
    """
    name, count = display_name(path), 0
    with open_text(path) as stream:
        head = stream.read(_HEAD)
        found: Iterator[tuple[int, Mapping[str, Any]]]
        if _JSON_START.match(head) or not head.strip():
            found = json_records(head, stream, name)
        elif _is_rsp(head):
            found = rsp_records(lines_of(head, stream, name), name)
        else:
            found = table_records(lines_of(head, stream, name), name, needed)
        says_hex = bool(_SAYS_HEX.search(head)) and not _SAYS_OTHERWISE.search(head)
        for count, (line, fields) in enumerate(found, 1):
            yield Record(f"{name} line {line}, record {count}", fields, says_hex)
    if not count:
        raise InputError(f"{name} holds no records")


def _is_rsp(head: str) -> bool:
    """Whether assignments outnumber rows, as they do not where a table's title has an equals sign."""
    lines = [line for line in head.splitlines() if not line.lstrip().startswith(("#", "["))]
    assignments = sum(bool(ASSIGNMENT.match(line)) for line in lines)
    rows = sum(bool(re.search(r"\S[,;\t|]", line)) and not ASSIGNMENT.match(line) for line in lines)
    return assignments > rows
