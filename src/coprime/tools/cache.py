# SPDX-License-Identifier: Apache-2.0
"""A cache of build folders, named by the content that went into them.

An entry is built in a scratch folder under a lock and then renamed, so other processes see it whole
or not at all. Its files are checksummed, and a damaged entry is built again. After each build the
least recently used entries go, until the cache is within its limit.
"""

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from coprime.errors import ToolError
from coprime.progress import activity
from coprime.tools.eviction import claim, size_limit, trim

_CHECKSUMS = "checksums.json"


def cache_root() -> Path:
    """`COPRIME_CACHE`, or the user's cache folder. It may be deleted whenever coprime is idle."""
    chosen = os.environ.get("COPRIME_CACHE")
    return Path(chosen).absolute() if chosen else user_cache_path("coprime")


def digest(*parts: object) -> str:
    """A short name for JSON-serialisable content."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def cached(kind: str, key: str, label: str, build: Callable[[Path], None]) -> Path:
    """The folder of an entry. If there is no sound one, `build` first fills an empty folder."""
    entry = cache_root() / kind / key
    limit = size_limit()
    with suppress(OSError):  # A cache that cannot be written may still be read.
        claim(entry)
    if _is_sound(entry):
        return entry
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with activity(label), FileLock(entry.with_suffix(".lock")):
            if not _is_sound(entry):
                _rebuild(entry, build)
                os.utime(entry)
        trim(cache_root(), limit)
    except OSError as error:
        raise ToolError(
            f"cannot use the cache at {cache_root()}: {error.strerror or error}; "
            "free some space or set COPRIME_CACHE to another folder"
        ) from None
    return entry


def _rebuild(entry: Path, build: Callable[[Path], None]) -> None:
    scratch = entry.with_suffix(".tmp")
    for leftover in (entry, scratch):
        shutil.rmtree(leftover, ignore_errors=True)
        leftover.unlink(missing_ok=True)
    scratch.mkdir()
    try:
        build(scratch)
        (scratch / _CHECKSUMS).write_text(json.dumps(_checksums(scratch)))
        scratch.rename(entry)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _checksums(folder: Path) -> dict[str, list[int]]:
    return {
        path.relative_to(folder).as_posix(): [zlib.crc32(path.read_bytes()), path.stat().st_mode & 0o100]
        for path in folder.rglob("*")
        if path.is_file() and path.name != _CHECKSUMS
    }


def _is_sound(entry: Path) -> bool:
    try:
        return bool(json.loads((entry / _CHECKSUMS).read_bytes()) == _checksums(entry))
    except (OSError, ValueError):
        return False
