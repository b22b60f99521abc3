# SPDX-License-Identifier: Apache-2.0
"""Files as text, within limits.

`json.detect_encoding` tells UTF-8, UTF-16 and UTF-32 apart, by a byte-order mark or by a first character
that is ASCII. Bytes of another encoding become U+FFFD. That spoils only titles and notes: no value holds one.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from coprime.errors import InputError, display_path

MAX_LINE = 1 << 20
"""The most characters in one line of a table, or in one record, unless the operands need more."""


def display_name(path: str | Path) -> str:
    """How messages name a file."""
    return "standard input" if str(path) == "-" else display_path(path)


@contextmanager
def reading(path: str | Path) -> Iterator[None]:
    """Turn a failure to read `path` into one clear line."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {display_name(path)}: {error.strerror or error}") from None


@contextmanager
def open_binary(path: str | Path) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`."""
    if str(path) == "-" and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    with ExitStack() as stack:
        with reading(path):
            stream = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))
        yield stream


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """A file as text, with every line end turned into a newline."""
    with open_binary(path) as stream:
        source = io.BufferedReader(stream)  # type: ignore[type-var]  # It can peek, and waits for a slow pipe.
        with reading(path):
            head = source.peek()
        if "\0" in decoded(head):
            raise InputError(
                f"{display_name(path)} is not a text file; unpack an archive, and save a workbook as CSV"
            )
        yield io.TextIOWrapper(source, json.detect_encoding(head), errors="replace")


def decoded(data: bytes) -> str:
    """Bytes as text."""
    return data.decode(json.detect_encoding(data), errors="replace")


def read_text(path: str | Path, limit: int = MAX_LINE) -> str:
    """The whole of a small text file."""
    with open_text(path) as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"{display_name(path)} is past the limit of {limit:,} characters")
    return text


def read_bytes(path: str | Path, limit: int) -> bytes:
    """The whole of a file of at most `limit` bytes."""
    with open_binary(path) as stream, reading(path):
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{display_name(path)} is past the limit of {limit:,} bytes")
    return data


def lines_of(head: str, stream: TextIO, name: str, limit: int) -> Iterator[str]:
    """The lines of `head` followed by the rest of `stream`. An endless line is refused."""
    start = io.StringIO(head)
    number = 0
    while True:
        line = start.readline()
        if not line.endswith("\n"):
            line += stream.readline(limit + 1)
        if not line:
            return
        number += 1
        if len(line) > limit:
            raise InputError(f"{name} line {number}: the line is past the limit of {limit:,} characters")
        yield line.lstrip("\ufeff")
