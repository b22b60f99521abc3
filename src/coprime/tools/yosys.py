# SPDX-License-Identifier: Apache-2.0
"""Yosys, from the `pyosys` wheel. It runs in a child process because an error ends its process."""

import sys
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from coprime.errors import ToolError
from coprime.tools.process import run_tool

_CHILD = "from pyosys import libyosys as ys; ys.run_pass('script run.ys', ys.Design())"

# slang's defaults stop short of the widest cores' generate loops and constant functions.
_LIMITS = "--unroll-limit 1000000 --max-generate-steps 10000000 --max-constexpr-steps 100000000"


def package_version(package: str) -> str:
    """The installed version of a tool that comes as a Python package."""
    try:
        return version(package)
    except PackageNotFoundError:
        raise ToolError(f"{package} is missing; install it with: pip install {package}") from None


def yosys_folder() -> Path:
    """Where the wheel keeps `yosys-abc` and `share`."""
    found = find_spec("pyosys")
    if found is None or found.origin is None:
        raise ToolError("pyosys is missing; install it with: pip install pyosys")
    return Path(found.origin).parent


def read_command(top: str, sources: Iterable[str], *, hierarchy: bool = False) -> str:
    """The command that reads SystemVerilog files, given by paths that coprime chose."""
    keep = " --best-effort-hierarchy" if hierarchy else ""
    return f"read_slang -j 1 {_LIMITS}{keep} --top {top} {' '.join(sources)}"


def run_yosys(folder: Path, commands: Iterable[str]) -> str:
    """Run commands in `folder` and return the log. File names in them are relative to it."""
    yosys_folder()
    (folder / "run.ys").write_text("".join(f"{command}\n" for command in commands))
    return run_tool("Yosys", [sys.executable, "-P", "-c", _CHILD], folder)
