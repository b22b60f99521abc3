# SPDX-License-Identifier: Apache-2.0
"""Results go to standard output, and progress to standard error.

A terminal gets `rich`'s tables and bars, and anything else plain lines. `rich` is imported only then.
"""

import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from coprime.progress import Activity, activity, running

_QUIET_SECONDS = 2.0  # Work that ends sooner is never mentioned.
_LOG_SECONDS = 15.0  # Between lines, where standard error is not a terminal.
_TICK_SECONDS = 0.25
_LONG_NUMBER = re.compile(r"(?<![\w/\\])(?:0[xX])?[0-9A-Fa-f]{16,}|(?:[0-9]{3},){5,}[0-9]{3}")


def emit(fields: Mapping[str, Any]) -> None:
    """Print one JSON object on one line."""
    print(json.dumps(fields))


def notice(message: str) -> None:
    """Tell the user something in one line on standard error."""
    print(f"coprime: {harmless(message)}", file=sys.stderr)


def harmless(message: str) -> str:
    """A message with no control character, and no number so long that it may be a key."""
    text = _LONG_NUMBER.sub("<a long number>", message)
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def print_table(rows: Sequence[Sequence[object]], indent: str = "", *, header: bool = False) -> None:
    """Print rows in aligned columns. With `header` the first row names them."""
    texts = [[str(cell) for cell in row] for row in rows]
    if texts and sys.stdout.isatty():
        _draw_table(texts, len(indent), header)
        return
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print(indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _draw_table(rows: list[list[str]], indent: int, header: bool) -> None:
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Column, Table

    columns = (Column(title, overflow="fold") for title in rows[0])
    table = Table(*columns, box=None, pad_edge=False, show_header=header)
    for row in rows[header:]:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(Padding.indent(table, indent))


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Show a piece of work while it lasts. Gives `advance(steps=1)`."""
    with activity(label, total) as entry:
        yield entry.advance


@contextmanager
def showing_progress() -> Iterator[None]:
    """Report what `coprime.progress` lists, from a thread, until the block ends."""
    stop = threading.Event()
    show = _draw_bars if sys.stderr.isatty() else _log_lines

    def watch() -> None:
        with suppress(OSError):  # The terminal has hung up, or the reader has gone.
            while not stop.wait(_TICK_SECONDS):
                if _long_work():
                    show(stop)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()


def _long_work() -> list[Activity]:
    entries = list(running)
    return entries if entries and time.monotonic() - entries[0].started >= _QUIET_SECONDS else []


def _log_lines(stop: threading.Event) -> None:
    if entries := _long_work():
        steps = "; ".join(f"{entry.label} {_count(entry)}".rstrip() for entry in entries)
        sys.stderr.write(f"{steps} [{time.monotonic() - entries[0].started:.0f} s]\n")
        sys.stderr.flush()
        stop.wait(_LOG_SECONDS)


def _draw_bars(stop: threading.Event) -> None:
    """A bar for each piece of work, under whatever is printed meanwhile, until the work is over."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TextColumn("{task.fields[seconds]:.0f} s"),
        console=Console(file=sys.stderr, soft_wrap=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bars:
        while not stop.is_set() and (entries := _long_work()):
            for task in bars.task_ids:
                bars.remove_task(task)
            for entry in entries:
                count, seconds = _count(entry), time.monotonic() - entry.started
                bars.add_task(
                    entry.label, total=entry.total, completed=entry.done, count=count, seconds=seconds
                )
            stop.wait(_TICK_SECONDS)


def _count(entry: Activity) -> str:
    if entry.total is not None:
        return f"{entry.done:,}/{entry.total:,}"
    return f"{entry.done:,}" if entry.done else ""
