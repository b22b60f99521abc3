# SPDX-License-Identifier: Apache-2.0
"""Compiling C++. No makefile is involved, so any path works."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from coprime.tools.cache import cached, digest
from coprime.tools.process import find_compiler, run_tool, tool_says

HARNESS = Path(__file__).parent / "harness"
_FLAGS = ("-std=c++17", "-w", "-pthread", "-pipe")
_MOST_JOBS = 8
_POLL_SECONDS = 0.25


def toolchain_key() -> str:
    """Changes with the compiler and with the harness."""
    sources = [path.read_text(encoding="utf-8") for path in sorted(HARNESS.iterdir())]
    return digest(tool_says(find_compiler(), "--version"), _FLAGS, sources)


def compile_all(folder: Path, jobs: Sequence[Sequence[str | Path]]) -> None:
    """Run the compiler once for each list of arguments, several at a time."""
    command = [find_compiler(), *_FLAGS, "-I", str(HARNESS)]
    pool = ThreadPoolExecutor(min(_MOST_JOBS, os.cpu_count() or 1))
    try:
        for running in [pool.submit(run_tool, "the C++ compiler", [*command, *job], folder) for job in jobs]:
            # A signal that comes just as an endless wait begins is not handled until that wait ends.
            while wait([running], _POLL_SECONDS).not_done:
                pass
            running.result()
    finally:
        pool.shutdown(cancel_futures=True)


def list_state(folder: Path, variables: Iterable[tuple[str, str]]) -> None:
    """Write `state.inc` for an adapter, from the name and the C++ member of each variable."""
    lines = (f'VARIABLE("{name}", {member})\n' for name, member in variables)
    (folder / "state.inc").write_text("".join(lines))


def harness_object() -> Path:
    """The harness, compiled once for all cores."""

    def build(folder: Path) -> None:
        compile_all(folder, [["-O2", "-c", HARNESS / "harness.cpp", "-o", "harness.o"]])

    return cached("runtime", toolchain_key(), "Compiling the harness", build) / "harness.o"
