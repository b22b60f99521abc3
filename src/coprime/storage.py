# SPDX-License-Identifier: Apache-2.0
"""Writing users' files so that each appears whole or not at all."""

import os
import re
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from coprime.errors import InputError, display_path


def scratch_beside(path: Path) -> Path:
    """An unused hidden name in the folder of `path`, from which a rename to `path` is atomic."""
    return path.with_name(f".coprime-{secrets.token_hex(6)}.tmp")


def is_same_file(first: str | Path, second: str | Path) -> bool:
    """Whether two names lead to one plain file, which writing to either would destroy."""
    return os.path.isfile(first) and os.path.isfile(second) and os.path.samefile(first, second)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one clear line."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {display_path(path)}: {error.strerror or error}") from None


@contextmanager
def replacing(path: str | Path, *, private: bool = False) -> Iterator[Path]:
    """An empty file to fill, whose content `path` takes if the block ends without an error.

    A link is followed, and a pipe or a device is written to, so that each stays what it is. A `private`
    file is readable by its owner alone from the start; any other keeps the permissions that it had.
    """
    path = Path(path)
    with writing(path):
        mode = _mode_of(path)
        if mode is not None and stat.S_ISDIR(mode):
            raise InputError(f"cannot write {display_path(path)}: it is a folder")
        descriptor = _descriptor_named(path)
        is_stream = descriptor is not None or (mode is not None and not stat.S_ISREG(mode))
        target = Path(os.path.realpath(path))
        scratch = scratch_beside(Path(tempfile.gettempdir(), "stream") if is_stream else target)
    try:
        with writing(path):
            scratch.touch(0o600 if private or mode is not None else 0o666, exist_ok=False)
        yield scratch
        with writing(path):
            if is_stream:
                with (
                    scratch.open("rb") as source,
                    open(path if descriptor is None else os.dup(descriptor), "wb") as sink,
                ):
                    shutil.copyfileobj(source, sink)
                return
            if mode is not None and not private:
                scratch.chmod(stat.S_IMODE(mode))
            os.replace(scratch, target)
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_atomically(path: str | Path, data: bytes, *, private: bool = False) -> None:
    """Make `data` the content of the file at `path`, as `replacing` does."""
    with replacing(path, private=private) as scratch, writing(Path(path)):
        scratch.write_bytes(data)


def _descriptor_named(path: Path) -> int | None:
    """`/dev/stdout` may lead to a plain file, but one that the shell holds open and others write to."""
    name = {"/dev/stdout": "/dev/fd/1", "/dev/stderr": "/dev/fd/2"}.get(str(path), str(path))
    match = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,6})", name)
    return int(match[1]) if match else None


def _mode_of(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


@contextmanager
def locked(folder: Path, timeout: float = -1) -> Iterator[None]:
    """Keep other runs out of `folder`. After `timeout` seconds, if given, `filelock.Timeout` is raised."""
    path = folder / ".coprime.lock"
    with FileLock(path, timeout=timeout):
        try:
            yield
        finally:
            # Whoever waits on the removed file tries again. Windows removes it itself.
            with suppress(OSError):
                path.unlink()
