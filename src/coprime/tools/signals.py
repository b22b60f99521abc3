# SPDX-License-Identifier: Apache-2.0
"""Ctrl-C, SIGTERM and SIGHUP: each stops every child, then unwinds the program so that it cleans up."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE_SECONDS = 3.0  # For a child to clean up before it is killed.

stopping = threading.Event()
"""Set once a signal has come. No thread may start a tool after that."""
starting = threading.RLock()
"""Held while a child is started, so that none is born just after the others were stopped."""


class Stopped(KeyboardInterrupt):
    """A signal has asked the program to end."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """For a whole program. Signals after the first are dropped, since they would cut the cleaning short."""

    def stop(number: int) -> None:
        if not stopping.is_set():
            stopping.set()
            with starting:
                _stop(psutil.Process().children())
            raise Stopped(number)

    with _handled_by(stop):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off those signals until the block has ended."""
    held: list[int] = []
    try:
        with _handled_by(held.append):
            yield
    finally:
        for number in held[:1]:
            signal.raise_signal(number)


def stop_process(pid: int) -> None:
    """End a child and all that it has started. The caller still waits for the child itself."""
    with suppress(psutil.Error):
        _stop([psutil.Process(pid)])


def _stop(roots: list[psutil.Process]) -> None:
    family = list(roots)
    for process in family:  # Each is frozen before its children are listed, so that none is missed.
        with suppress(psutil.Error):
            process.suspend()
            family += process.children()
    for process in family:
        with suppress(psutil.Error):
            process.terminate()
            process.resume()
    deadline = time.monotonic() + _GRACE_SECONDS
    while (family := list(filter(_is_alive, family))) and time.monotonic() < deadline:
        time.sleep(0.02)
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def _is_alive(process: psutil.Process) -> bool:
    """Found without waiting for it, which would take its exit status from its `Popen`."""
    try:
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


@contextmanager
def _handled_by(handler: Callable[[int], None]) -> Iterator[None]:
    """Only the main thread is ever interrupted. A signal that is ignored, as under nohup, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [each for each in _SIGNALS if is_main and signal.getsignal(each) not in (signal.SIG_IGN, None)]
    before = {each: signal.signal(each, lambda number, _: handler(number)) for each in numbers}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
