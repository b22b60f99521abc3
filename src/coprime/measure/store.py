# SPDX-License-Identifier: Apache-2.0
"""The JSON file in which a sweep or the benchmark keeps its measurements between runs."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import Timeout

from coprime.errors import InputError, ToolError, excerpt
from coprime.measure.jobs import Job, case_of
from coprime.measure.keys import circuit_key_of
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

    def finished(self, job: Job, **names: object) -> Measurement | None:
        """The measurement that an earlier run made of this job, or of the same circuit in other words.

        The hardware is elaborated only if its text is new and some entry has the fields `names`.
        """
        if job["key"] in self._finished:
            return _measurement(self._finished[job["key"]])
        if not any(entry.get("circuit_key") for entry in self._named(names)):
            return None
        try:
            same = self._named({"circuit_key": circuit_key_of(case_of(job))})
        except ToolError:  # A missing tool, or hardware that does not elaborate, is for the job to report.
            return None
        return _measurement(same[-1]) if same else None

    def latest(self, **names: object) -> Measurement | None:
        """The last measurement whose entry has these fields, under whatever key."""
        entries = self._named(names)
        return _measurement(entries[-1]) if entries else None

    def save(self, header: Mapping[str, Any], points: Sequence[Mapping[str, Any]]) -> None:
        """Replace the file."""
        listed = {point["key"] for point in points}
        listed |= {point["circuit_key"] for point in points if point["circuit_key"]}
        earlier = [
            entry
            for key, entry in self._finished.items()
            if listed.isdisjoint((key, entry.get("circuit_key")))
        ]
        document = {
            "format": RESULTS_FORMAT,
            "kind": self._kind,
            **header,
            "points": points,
            "earlier": earlier,
        }
        write_atomically(self._path, (json.dumps(document, indent=1) + "\n").encode())

    def _named(self, names: Mapping[str, object]) -> list[dict[str, Any]]:
        entries = self._finished.values()
        return [entry for entry in entries if all(entry.get(name) == names[name] for name in names)]

    def _load(self) -> None:
        try:
            document = json.loads(self._path.read_bytes())
            if document["kind"] != self._kind:
                raise KeyError
            version = document["format"]
            if version == RESULTS_FORMAT:
                entries = [*document["earlier"], *document["points"]]
                self._finished = {entry["key"]: entry for entry in entries if entry["status"] == "ok"}
                for entry in self._finished.values():
                    _measurement(entry)
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            raise InputError(
                f"{self._path} is damaged or not from coprime {self._kind}; choose another -o"
            ) from None
        if version != RESULTS_FORMAT:
            raise InputError(
                f"{self._path} has format {excerpt(version)}, unknown to this release; upgrade coprime"
            )


def _measurement(entry: Mapping[str, Any]) -> Measurement:
    circuit_key = entry.get("circuit_key", "")
    if not isinstance(circuit_key, str):
        raise TypeError
    return Measurement(entry["status"], entry["figures"], entry["reason"], entry["tools"], circuit_key)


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
