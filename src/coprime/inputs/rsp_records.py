# SPDX-License-Identifier: Apache-2.0
"""Records from NIST's known-answer `.rsp` files: lines of `name = value`."""

import re
from collections.abc import Iterator

from coprime.errors import InputError, excerpt
from coprime.inputs.record import field_key
from coprime.inputs.text import MAX_LINE

ASSIGNMENT = re.compile(r"^[ \t]*(?!sep=)([A-Za-z]\w{0,63})[^\S\n]*=(.*)$", re.MULTILINE)
_CONTINUATION = re.compile(r"[0-9A-Fa-f:_\s]+")


def rsp_records(lines: Iterator[str], name: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each record with its first line's number. A name that comes again starts the next record."""
    fields: dict[str, list[str]] = {}
    seen: set[str] = set()
    first, size, key = 0, 0, ""
    for number, raw in enumerate(lines, 1):
        line = raw.partition("#")[0].strip().strip("\x1a")
        if match := ASSIGNMENT.fullmatch(line):
            key = match[1]
            if field_key(key) in seen:
                yield first, _joined(fields)
                fields, seen, size = {}, set(), 0
            first = first if fields else number
            fields[key] = [match[2].strip()]
            seen.add(field_key(key))
        elif not line or line.startswith("[") or not key:  # A blank, a section or a title.
            continue
        elif _CONTINUATION.fullmatch(line):
            fields[key].append(line)
        else:
            raise InputError(f"{name} line {number}: expected name = value, not {excerpt(line)}")
        size += len(line)
        if size > MAX_LINE:
            raise InputError(f"{name} line {number}: the record is past the limit of {MAX_LINE:,} characters")
    if fields:
        yield first, _joined(fields)


def _joined(fields: dict[str, list[str]]) -> dict[str, str]:
    return {key: "".join(parts) for key, parts in fields.items()}
