# SPDX-License-Identifier: Apache-2.0
"""Checked records wait here, so that a bad one is found before any is run, in flat memory."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import TypeVar

Item = TypeVar("Item")

_IN_MEMORY_BYTES = 4 << 20  # Past this, they go to a temporary file that has no name.


@contextmanager
def spooled(items: Iterable[Item]) -> Iterator[tuple[int, Iterator[Item]]]:
    """Take all of `items` now. Gives how many there were, and the same items once more."""
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as spool:
        count = 0
        for item in items:
            pickle.dump(item, spool)
            count += 1
        spool.seek(0)
        yield count, (pickle.load(spool) for _ in range(count))
