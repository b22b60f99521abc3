# SPDX-License-Identifier: Apache-2.0
"""Rows from CSV or TSV, as spreadsheets and people save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from coprime.errors import InputError
from coprime.inputs.record import field_key
from coprime.inputs.text import MAX_LINE

_DELIMITERS = ",;\t| "
_MOST_TITLE_LINES = 100
_RULE = re.compile(r":?-{3,}:?|={3,}|```")


def table_records(
    lines: Iterator[str], name: str, needed: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line number. The header is the first row that names every `needed` column."""
    csv.field_size_limit(MAX_LINE)
    above, delimiter, header = _find_header(lines, name, needed)
    for column in header:
        if header.count(column) > 1 and field_key(column) in needed:
            raise InputError(f"{name} line {above}: the header names {column} more than once; keep one")
    named = max(i for i, column in enumerate(header) if column) + 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    while True:
        line = above + reader.line_num + 1
        try:
            cells = [cell.strip(" \t\n\xa0\x1a") for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            raise InputError(f"{name} line {line}: a cell is too long; is a closing quote missing?") from None
        if _is_filler(cells) or cells == header:
            continue
        if len(cells) < named or any(cells[len(header) :]):
            hint = (
                "join a row that was wrapped"
                if len(cells) < named
                else f"quote values that hold {delimiter!r}"
            )
            raise InputError(
                f"{name} line {line}: the row has {len(cells)} cells and the header {named}; {hint}"
            )
        yield line, dict(zip(header, cells, strict=False))


def _find_header(lines: Iterator[str], name: str, needed: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _MOST_TITLE_LINES), 1):
        for delimiter in _DELIMITERS:
            row = next(
                csv.reader([line.lstrip("#").rstrip("\n")], delimiter=delimiter, skipinitialspace=True), []
            )
            cells = [cell.strip() for cell in row]
            keys = [field_key(cell) for cell in cells]
            # A title can mention the columns, so a header parted by spaces has short names alone.
            if delimiter == " " and not all(re.fullmatch(r"\w{0,3}", key) for key in keys):
                continue
            if {column.casefold() for column in needed} <= set(keys) and sum(map(bool, keys)) > 1:
                return number, delimiter, cells
    columns = f" that names {', '.join(needed)}" if needed else ""
    raise InputError(f"{name} has no header row{columns}; give JSON, JSON Lines, or CSV or TSV with a header")


def _is_filler(cells: Sequence[str]) -> bool:
    """A blank row, a comment or a ruled line."""
    return all(not cell or _RULE.fullmatch(cell) for cell in cells) or bool(
        re.match(r"#(?![#A-Z/]+[!?]?$)", cells[0])
    )
