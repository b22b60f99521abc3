# SPDX-License-Identifier: Apache-2.0
"""Files as text, whatever their encoding and line ends, and within limits."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from coprime.errors import InputError, display_path

MAX_LINE = 1 << 20
"""The most characters in one line of a table, or in one record, unless the operands need more."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file or a workbook; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
}


def display_name(path: str | Path) -> str:
    """How messages name a file."""
    return "standard input" if str(path) == "-" else display_path(path)


@contextmanager
def open_binary(path: str | Path) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`."""
    if str(path) == "-" and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))
        except OSError as error:
            raise InputError(f"cannot read {display_path(path)}: {error.strerror}") from None
        yield stream


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """A file decoded as UTF-8, UTF-16 or UTF-32, with every line end turned into a newline.

    Bytes of another encoding become U+FFFD. That spoils only titles and notes: no number holds one.
    """
    with open_binary(path) as stream:
        try:
            head = stream.read(256)
        except OSError as error:
            raise InputError(f"cannot read {display_name(path)}: {error.strerror}") from None
        encoding = _encoding(head, display_name(path))
        yield io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, errors="replace")


def read_text(path: str | Path, limit: int = MAX_LINE) -> str:
    """The whole of a small text file."""
    with open_text(path) as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"{display_name(path)} is past the limit of {limit:,} characters")
    return text


def read_bytes(path: str | Path, limit: int) -> bytes:
    """The whole of a file of at most `limit` bytes."""
    with open_binary(path) as stream:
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


def _encoding(head: bytes, name: str) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    for magic, what in _NOT_TEXT.items():
        if head.startswith(magic):
            raise InputError(f"{name} is {what}")
    if 0 not in head:
        return "utf-8-sig"
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if min(even, odd) > len(head) // 16 or max(even, odd) < len(head) // 4:
        raise InputError(f"{name} is not a text file")
    return "utf-16-le" if odd > even else "utf-16-be"


class _Rewound(io.RawIOBase):
    """A stream with the bytes already taken from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
