# SPDX-License-Identifier: Apache-2.0
"""Timing OpenSSL on this machine, on one CPU core. Where it is missing there is no figure."""

import re
import shutil
from pathlib import Path

from coprime.model.benchmark import Case, timed_case
from coprime.model.spec import Spec
from coprime.tools.process import run_tool, tool_says

_RATE = re.compile(r"^\+R\d+:(\d+):\d+:([\d.]+)$", re.MULTILINE)  # Count, bits and seconds


def openssl_case(spec_class: type[Spec], job: str, algorithm: str, operation: int = 0) -> Case:
    """The case `OpenSSL JOB`. `operation` counts those that `openssl speed ALGORITHM` times, from 0."""
    return timed_case(
        spec_class, f"OpenSSL {job}", lambda: next(iter(_speed(algorithm)[operation:]), None), _version
    )


def _speed(algorithm: str) -> list[float]:
    """Microseconds of each operation."""
    if (program := shutil.which("openssl")) is None:
        return []
    printed = run_tool("OpenSSL", [program, "speed", "-mr", "-seconds", "1", algorithm], Path.cwd())
    return [1e6 * float(seconds) / int(count) for count, seconds in _RATE.findall(printed)]


def _version() -> dict[str, str]:
    program = shutil.which("openssl")
    return {"openssl": tool_says(program, "version").split()[1]} if program else {}
