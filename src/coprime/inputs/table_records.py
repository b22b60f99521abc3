# SPDX-License-Identifier: Apache-2.0
"""Rows from CSV or TSV, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from coprime.errors import InputError
from coprime.inputs.paragraphs import assignment_in, content_of, header_in
from coprime.inputs.record import MOST_SHARED, Found, Wanted, field_key, overlaid
from coprime.inputs.text import MAX_LINE

_DELIMITERS = ",;\t| "
_EMPTY_CELL = '""'  # How a row of one empty cell differs from a blank line.
_MOST_TITLE_LINES = 100
_RULE = re.compile(r":?-{3,}:?|={3,}|```\w*")
_NUMBER = re.compile(r"[-+]?(?:0[xX][0-9A-Fa-f]+|[0-9][0-9A-Fa-f]*)")
_VALUE = re.compile(r"[-+\[({]*[0-9].*|[0-9A-Fa-f]{2,}|x\^.*")
_SPREADSHEET_MARK = re.compile(r"#\S+")


def table_records(lines: Iterator[str], name: str, wanted: Wanted) -> Iterator[Found]:
    """Each row. The header is the first row that names all the needed columns."""
    above, shared, delimiter, header = _find_header(lines, name, wanted)
    columns = _columns(header, f"{name} line {above}", wanted)
    for line, cells in _rows(lines, delimiter, name, above):
        if cells == [_EMPTY_CELL]:
            cells = [""]
            if len(header) > 1 or not wanted.has_strings:
                continue
        elif all(not cell or _RULE.fullmatch(cell) for cell in cells):
            continue
        unmarked = [cells[0].lstrip("#").strip(), *cells[1:]]
        if unmarked == header or (cells[0] == unmarked[0] and _is_new_header(cells, shared, wanted)):
            if wanted.bare_hex and re.fullmatch("[0-9A-Fa-f]*", "".join(cells)):
                raise InputError(
                    f"{name} line {line}: this could be a header or a row; remove it or write 0x"
                )
            header, columns = unmarked, _columns(unmarked, f"{name} line {line}", wanted)
            continue
        fits = len(cells) >= len(columns) and not any(cells[len(header) :])
        if _is_comment(cells, fits, delimiter):
            continue
        if not fits:
            is_short = len(cells) < len(columns)
            hint = "join a row that was wrapped" if is_short else f"quote values that hold {delimiter!r}"
            raise InputError(
                f"{name} line {line}: the row has {len(cells)} cells and the header {len(columns)}; {hint}"
            )
        unnamed = [
            f"column {i}"
            for i, pair in enumerate(zip(header, cells, strict=False), 1)
            if pair[1] and not pair[0]
        ]
        fields = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        yield Found(line, overlaid(shared, fields), others=unnamed, shared=shared.keys() - fields.keys())


def _rows(lines: Iterator[str], delimiter: str, name: str, above: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and cells. A quote that is never closed would swallow all later rows."""
    is_in_row, text = False, ""

    def watched() -> Iterator[str]:
        nonlocal is_in_row, text
        for text in lines:
            is_in_row = True
            yield text
        if is_in_row:
            raise InputError(f"{name} line {line}: a closing quote is missing")

    reader = csv.reader(watched(), delimiter=delimiter, skipinitialspace=True)
    line = above + 1
    try:
        for row in reader:
            is_empty_cell = row == [""] and text.strip() == _EMPTY_CELL
            yield line, [_EMPTY_CELL] if is_empty_cell else [cell.strip(" \t\n\xa0\x1a") for cell in row]
            line, is_in_row = above + reader.line_num + 1, False
    except csv.Error:
        raise InputError(f"{name} line {line}: a cell is too long; is a closing quote missing?") from None


def header_of(line: str, shared: Sequence[str], wanted: Wanted) -> tuple[str, list[str]] | None:
    """The delimiter and the cells, if this line names the columns that `shared` leaves to be given."""
    csv.field_size_limit(wanted.limit)
    known = {field_key(wanted.names.get(name, name)) for name in wanted.all_names}
    for delimiter in _DELIMITERS:
        row = csv.reader([line.lstrip("#").rstrip("\n")], delimiter=delimiter, skipinitialspace=True)
        cells = [cell.strip() for cell in next(row, [])]
        keys = [key for key in map(field_key, cells) if key]
        # A title can mention the columns, so a header parted by spaces has short or known names alone.
        if delimiter == " " and not all(key in known or re.fullmatch(r"\w{1,3}", key) for key in keys):
            continue
        if (known.intersection(keys) if known else len(keys) > 1) and wanted.is_met_by([*shared, *cells]):
            return delimiter, cells
    return None


def shared_in(title: str, wanted: Wanted) -> dict[str, str]:
    """What a line above the header, such as `n = 101` or `[n = 101]`, gives for all rows."""
    text = content_of(title).rstrip(",;|")
    header, assignment = header_in(text), assignment_in(text)
    given = header.fields if header else dict([assignment] if assignment else [])
    return {
        name: value for name, value in given.items() if _VALUE.fullmatch(value) or wanted.is_setting(name)
    }


def _find_header(
    lines: Iterator[str], name: str, wanted: Wanted
) -> tuple[int, dict[str, str], str, list[str]]:
    titles: list[str] = []
    shared: dict[str, str] = {}
    for line in islice(lines, _MOST_TITLE_LINES):
        if found := header_of(line, list(shared), wanted):
            _refuse_rows_above(titles, *found, name, wanted)
            return len(titles) + 1, shared, *found
        titles.append(line)
        shared |= shared_in(line, wanted)
        if sum(map(len, titles)) > MAX_LINE or len(shared) > MOST_SHARED:
            break
    columns = f" that names {wanted.described()}" if wanted.described() else ""
    raise InputError(f"{name} has no header row{columns}; give JSON, JSON Lines, or CSV or TSV with a header")


def _refuse_rows_above(
    titles: list[str], delimiter: str, header: list[str], name: str, wanted: Wanted
) -> None:
    """Sorting a sheet can leave its header among the rows."""
    for number, title in enumerate(titles, 1):
        cells = next(csv.reader([title.rstrip("\n")], delimiter=delimiter, skipinitialspace=True), [])
        numbers = [
            column for column, cell in zip(header, cells, strict=False) if _NUMBER.fullmatch(cell.strip())
        ]
        if len(cells) == len(header) and wanted.described() and wanted.is_met_by(numbers):
            raise InputError(f"{name} line {number}: a row of numbers stands above the header; move it below")


def _columns(header: list[str], where: str, wanted: Wanted) -> list[str]:
    """The header up to its last name."""
    repeated = wanted.view({column: "" for column, count in Counter(header).items() if count > 1})
    for name in repeated.held(wanted.all_names):
        raise InputError(f"{where}: the header names {name} more than once; keep one")
    return header[: max(i for i, column in enumerate(header) if column) + 1]


def _is_new_header(cells: list[str], shared: dict[str, str], wanted: Wanted) -> bool:
    """Whether a second table starts here, perhaps with its columns in another order."""
    if any(cell[:1].isdigit() for cell in cells):
        return False
    named = wanted.view(dict.fromkeys(cells)).held(wanted.all_names)
    return len(named) > 1 and wanted.is_met_by([*shared, *cells])


def _is_comment(cells: Sequence[str], fits: bool, delimiter: str) -> bool:
    """A row that has the header's cells is a record even if it starts with `#`, as `#DIV/0!` and `#12` do."""
    if not cells[0].startswith("#"):
        return False
    if delimiter == " " and cells[0] == "#":
        return not (fits and all(_NUMBER.fullmatch(cell) for cell in cells[1:] if cell))
    if cells[0].startswith("# ") and not any(cells[1:]):  # A spreadsheet pads a note to the table's width.
        return True
    return not fits and not (_SPREADSHEET_MARK.fullmatch(cells[0]) and cells[0] == cells[0].upper())
