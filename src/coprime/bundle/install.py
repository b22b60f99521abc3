# SPDX-License-Identifier: Apache-2.0
"""Putting a bundle in the user's folder: whole or not at all, and never over someone else's file."""

import fcntl
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from coprime.bundle.hardware import write_files
from coprime.bundle.manifest import MANIFEST, file_hash, recorded_files
from coprime.errors import InputError
from coprime.storage import scratch_beside, writing


def install(folder: Path, files: Mapping[str, str]) -> None:
    """Make `folder` hold `files`, in place of any earlier bundle. Other files in it stay."""
    with writing(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, not a folder; choose another -o")
        if folder.exists() or not _create(folder.absolute(), files):
            with _locked(folder):
                _update(folder, files)


def _create(folder: Path, files: Mapping[str, str]) -> bool:
    """Make a new folder by one rename. False if another process made it first."""
    with _staged(scratch_beside(folder), files) as scratch:
        try:
            scratch.rename(folder)
        except OSError:
            if folder.is_dir():
                return False
            raise
    return True


def _update(folder: Path, files: Mapping[str, str]) -> None:
    recorded = recorded_files(folder)
    untouched = {name for name, checksum in recorded.items() if _hash_of(folder / name) == checksum}
    for name, text in files.items():
        path = folder / name
        if os.path.lexists(path) and name not in untouched and _hash_of(path) != file_hash(text.encode()):
            origin = (
                "was changed after coprime wrote it" if name in recorded else "was not written by coprime"
            )
            raise InputError(f"{path} {origin}; move it away or choose another -o")
        if os.path.lexists(path.parent) and not path.parent.is_dir():
            raise InputError(f"{path.parent} was not written by coprime; move it away or choose another -o")
    # All writing is over before the first rename, so a full disk leaves the earlier bundle as it was.
    with _staged(scratch_beside(folder / MANIFEST), files) as scratch, _uninterrupted():
        for name in files:
            (folder / name).parent.mkdir(exist_ok=True)
        for name in untouched - files.keys():
            (folder / name).unlink()
        for name in sorted(files, key=lambda name: name == MANIFEST):
            os.replace(scratch / name, folder / name)


def _hash_of(path: Path) -> str | None:
    return file_hash(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


@contextmanager
def _staged(scratch: Path, files: Mapping[str, str]) -> Iterator[Path]:
    try:
        write_files(scratch, files)
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
