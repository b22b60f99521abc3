# SPDX-License-Identifier: Apache-2.0
"""Keeping the cache small, without taking an entry from a process that is using it.

A process lists the entries that it has asked for in `claims/ID.txt`, and holds `claims/ID.lock` for as
long as it lives. A list whose lock is free is thus a dead process's, however that process ended.
"""

import atexit
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from coprime.errors import InputError

DEFAULT_LIMIT = 5 * 10**9
UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}

# Only names of these forms are ever removed, since COPRIME_CACHE may name a folder that holds other files.
_ENTRY = re.compile(r"[0-9a-f]{24}(?:\.tmp)?|[a-z-]+-[0-9a-f]{8}\.log")

_own_locks: dict[tuple[int, Path], BaseFileLock] = {}


@dataclass(frozen=True)
class Entry:
    """A build folder, or the log of a tool that failed."""

    path: Path
    size: int
    used_at: float
    in_use: bool


def size_limit() -> int:
    """The bytes that the cache may hold: `COPRIME_CACHE_LIMIT`, or 5 GB."""
    text = os.environ.get("COPRIME_CACHE_LIMIT", "").strip().lower()
    if not text:
        return DEFAULT_LIMIT
    if not (match := re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) *([kmgt]?)(i?)b?", text)):
        raise InputError("COPRIME_CACHE_LIMIT must be a size such as 500MB or 20GB")
    unit = 1024 ** list(UNITS).index(match[2]) if match[3] else UNITS[match[2]]
    return int(float(match[1]) * unit)


def claim(entry: Path) -> None:
    """Mark an entry as just used, and as in use until this process ends or calls `release_claims`."""
    root = entry.parent.parent
    with _guard(root):
        lock = _own_locks.get((os.getpid(), root))
        if lock is None or not os.path.exists(lock.lock_file):
            lock = FileLock(root / "claims" / f"{secrets.token_hex(8)}.lock", thread_local=False)
            lock.acquire()
            _own_locks[os.getpid(), root] = lock
        with Path(lock.lock_file).with_suffix(".txt").open("a", encoding="utf-8") as listing:
            listing.write(entry.name + "\n")
        with suppress(FileNotFoundError):
            os.utime(entry)


@atexit.register
def release_claims() -> None:
    """Say that this process uses no entry any more."""
    for key in [key for key in _own_locks if key[0] == os.getpid()]:
        lock = _own_locks.pop(key)
        lock.release()
        _remove_claims(Path(lock.lock_file))


def entries(root: Path) -> list[Entry]:
    """What the cache holds, least recently used first."""
    if not root.is_dir():
        return []
    with _guard(root):
        return _listed(root)


def trim(root: Path, limit: int) -> list[Entry]:
    """Remove idle entries, oldest first, until the rest fit in `limit`. Gives those removed."""
    if not root.is_dir():
        return []
    with _guard(root):
        listed, removed = _listed(root), []
        total = sum(entry.size for entry in listed)
        for entry in listed:
            if (total > limit or not limit) and not entry.in_use:
                shutil.rmtree(entry.path, ignore_errors=True)
                for path in (entry.path, entry.path.with_suffix(".lock")):
                    with suppress(OSError):
                        path.unlink()
                total -= entry.size
                removed.append(entry)
        return removed


def _guard(root: Path) -> BaseFileLock:
    """Held to claim an entry and to remove one, so that neither overtakes the other."""
    (root / "claims").mkdir(parents=True, exist_ok=True)
    return FileLock(root / "claims" / "guard")


def _listed(root: Path) -> list[Entry]:
    claimed, found = set(_claimed(root)), []
    for path in root.glob("*/*"):
        if _ENTRY.fullmatch(path.name):
            with suppress(FileNotFoundError):  # A build may just have renamed it.
                found.append(Entry(path, _size(path), path.stat().st_mtime, path.stem in claimed))
    return sorted(found, key=lambda entry: entry.used_at)


def _claimed(root: Path) -> Iterator[str]:
    for listing in (root / "claims").glob("*.txt"):
        try:
            with FileLock(listing.with_suffix(".lock"), blocking=False):
                pass
            _remove_claims(listing)
        except (Timeout, PermissionError):
            with suppress(FileNotFoundError):
                yield from listing.read_text(encoding="utf-8").split()


def _remove_claims(path: Path) -> None:
    for suffix in (".txt", ".lock"):
        with suppress(OSError):
            path.with_suffix(suffix).unlink()


def _size(path: Path) -> int:
    total = 0
    for each in path.rglob("*") if path.is_dir() else [path]:
        with suppress(FileNotFoundError):  # A build may be at work in the folder.
            total += each.stat().st_size if each.is_file() else 0
    return total
