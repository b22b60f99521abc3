# SPDX-License-Identifier: Apache-2.0
"""The JSON file in which a sweep or the benchmark keeps its measurements between runs."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from filelock import Timeout

from coprime.errors import InputError, excerpt
from coprime.measure.measurement import Measurement
from coprime.storage import locked, write_atomically, writing

RESULTS_FORMAT = 1


class Store:
    """A file of entries, each with the `key` of its job and the fields of a `Measurement`.

    Finished entries that the present run does not list move to `earlier`, so none is ever lost.
    """

    def __init__(self, path: Path, kind: str, companions: Sequence[str]) -> None:
        """`companions` are the files beside it that will be written too."""
        self._path, self._kind = path, kind
        self._finished: dict[str, dict[str, Any]] = {}
        if path.exists():
            self._load()
            return
        for name in companions:
            if os.path.lexists(path.parent / name):
                raise InputError(f"{path.parent / name} was not written by coprime {kind}; choose another -o")

    def finished(self, key: str) -> Measurement | None:
        """The measurement that an earlier run made for this job."""
        entry = self._finished.get(key)
        return (
            None
            if entry is None
            else Measurement(**{each.name: entry[each.name] for each in fields(Measurement)})
        )

    def latest(self, **names: str) -> Measurement | None:
        """The last measurement whose entry has these fields, under whatever key."""
        keys = [key for key, entry in self._finished.items() if names.items() <= entry.items()]
        return self.finished(keys[-1]) if keys else None

    def save(self, header: Mapping[str, Any], points: Sequence[Mapping[str, Any]]) -> None:
        """Replace the file."""
        listed = {point["key"] for point in points}
        earlier = [entry for key, entry in self._finished.items() if key not in listed]
        document = {
            "format": RESULTS_FORMAT,
            "kind": self._kind,
            **header,
            "points": points,
            "earlier": earlier,
        }
        write_atomically(self._path, (json.dumps(document, indent=1) + "\n").encode())

    def _load(self) -> None:
        try:
            document = json.loads(self._path.read_bytes())
            if document["kind"] != self._kind:
                raise KeyError
            version = document["format"]
            if version == RESULTS_FORMAT:
                entries = [*document["earlier"], *document["points"]]
                self._finished = {entry["key"]: entry for entry in entries if entry["status"] == "ok"}
                for key in self._finished:
                    self.finished(key)
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            raise InputError(
                f"{self._path} is damaged or not from coprime {self._kind}; choose another -o"
            ) from None
        if version != RESULTS_FORMAT:
            raise InputError(
                f"{self._path} has format {excerpt(version)}, unknown to this release; upgrade coprime"
            )


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make `folder`, and keep other runs out of it."""
    with ExitStack() as stack:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(locked(folder, timeout=0))
            except Timeout:
                raise InputError(
                    f"another run is writing to {folder}; wait for it or choose another -o"
                ) from None
        yield
