# SPDX-License-Identifier: Apache-2.0
"""`@FILE` on the command line: a file's bytes as an operand, which are read only as they are sent."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from coprime.errors import InputError
from coprime.inputs.text import display_name, open_binary, reading
from coprime.model.strings import FileBytes

MOST_PIPED_BYTES = 1 << 30
_PIECE_BYTES = 1 << 20


def file_named_by(word: str) -> str | None:
    """The path in `@FILE`."""
    return word[1:] if word.startswith("@") else None


@contextmanager
def file_bytes(path: str) -> Iterator[FileBytes]:
    """A pipe or a device tells no length and can be read but once, so it is copied to a nameless file."""
    if not path:
        raise InputError("@ must be followed by a file's name, or by - for standard input")
    with open_binary(path) as source, SpooledTemporaryFile(_PIECE_BYTES) as copy:
        if path != "-" and stat.S_ISREG((found := os.fstat(source.fileno())).st_mode) and found.st_size:
            yield FileBytes(source)
            return
        with reading(path):
            while piece := source.read(_PIECE_BYTES):
                if copy.tell() >= MOST_PIPED_BYTES:
                    limit = f"past the limit of {MOST_PIPED_BYTES:,} bytes for a pipe or a device"
                    raise InputError(f"{display_name(path)} is {limit}; save it to a file")
                copy.write(piece)
        yield FileBytes(cast(BinaryIO, copy))
