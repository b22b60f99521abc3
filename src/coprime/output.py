# SPDX-License-Identifier: Apache-2.0
"""Results go to standard output, and progress to standard error."""

import json
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import Any, TextIO, cast

from coprime.progress import Activity, activity, running

_QUIET_SECONDS = 2.0  # Work that ends sooner is never mentioned.
_LOG_SECONDS = 15.0  # Between lines, where standard error is not a terminal.


def emit(fields: Mapping[str, Any]) -> None:
    """Print one JSON object on one line."""
    print(json.dumps(fields))


def notice(message: str) -> None:
    """Tell the user something on standard error."""
    print(f"coprime: {message}", file=sys.stderr)


def print_table(rows: Sequence[Sequence[object]], indent: str = "") -> None:
    """Print rows in aligned columns."""
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print(indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Show a piece of work while it lasts. Gives `advance(steps=1)`."""
    with activity(label, total) as entry:
        yield entry.advance


@contextmanager
def showing_progress() -> Iterator[None]:
    """Report what `coprime.progress` lists, from a thread, until the block ends."""
    stop = threading.Event()
    watcher = threading.Thread(target=_watch, args=(stop, sys.stderr.isatty()), daemon=True)
    shares_screen = sys.stdout.isatty() and sys.stderr.isatty()
    watcher.start()
    try:
        with redirect_stdout(cast(TextIO, _Erasing(sys.stdout))) if shares_screen else nullcontext():
            yield
    finally:
        stop.set()
        watcher.join()


class _Erasing:
    """A terminal on which each line of results erases what is left of the progress line under it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(text.replace("\n", "\x1b[K\n"))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _watch(stop: threading.Event, is_terminal: bool) -> None:
    shown, logged_at = False, -_LOG_SECONDS
    while not stop.wait(0.25):
        entries, now = list(running), time.monotonic()
        is_long = bool(entries) and now - entries[0].started >= _QUIET_SECONDS
        line = f"{'; '.join(map(_describe, entries))} [{now - entries[0].started:.0f} s]" if is_long else ""
        if is_terminal and (line or shown):
            # The cursor goes back to the start, so that whatever is printed next covers the line.
            _write(f"\x1b[K{line[: shutil.get_terminal_size().columns - 1]}\r")
            shown = bool(line)
        elif line and now - logged_at >= _LOG_SECONDS:
            _write(line + "\n")
            logged_at = now
    if shown:
        _write("\x1b[K")


def _describe(entry: Activity) -> str:
    if entry.total is not None:
        return f"{entry.label} {entry.done:,}/{entry.total:,}"
    return f"{entry.label} {entry.done:,}" if entry.done else entry.label


def _write(text: str) -> None:
    sys.stderr.write(text)
    sys.stderr.flush()
