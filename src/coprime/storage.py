# SPDX-License-Identifier: Apache-2.0
"""Writing users' files so that each appears whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coprime.errors import InputError


def scratch_beside(path: Path) -> Path:
    """An unused hidden name in the folder of `path`, from which a rename to `path` is atomic."""
    return path.with_name(f".coprime-{secrets.token_hex(6)}.tmp")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one clear line."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def write_atomically(path: str | Path, data: bytes) -> None:
    """Replace the file at `path` with `data`."""
    path = Path(path)
    scratch = scratch_beside(path.absolute())
    with writing(path):
        try:
            scratch.write_bytes(data)
            os.replace(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)
