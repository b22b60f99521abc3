# SPDX-License-Identifier: Apache-2.0
"""Long work announces itself here. The library shows nothing; the command line watches the list."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False)
class Activity:
    """One piece of work in progress."""

    label: str
    total: int | None = None
    done: int = 0
    started: float = field(default_factory=time.monotonic)

    def advance(self, steps: int = 1) -> None:
        """Count finished steps."""
        self.done += steps


running: list[Activity] = []
"""What is under way, outermost first."""


@contextmanager
def activity(label: str, total: int | None = None) -> Iterator[Activity]:
    """List a piece of work in `running` for as long as it lasts."""
    entry = Activity(label, total)
    running.append(entry)
    try:
        yield entry
    finally:
        running.remove(entry)
