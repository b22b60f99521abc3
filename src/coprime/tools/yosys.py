# SPDX-License-Identifier: Apache-2.0
"""Yosys, from the `pyosys` wheel. It runs in a child process because an error ends its process."""

import sys
from collections.abc import Collection, Iterable
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from coprime.errors import ToolError
from coprime.tools.process import run_tool
from coprime.tools.sharing import merge_identical_modules

_CHILD = "from pyosys import libyosys as ys; ys.run_pass('script run.ys', ys.Design())"

# slang's defaults stop short of the widest cores' generate loops and constant functions.
_LIMITS = "--unroll-limit 1000000 --max-generate-steps 10000000 --max-constexpr-steps 100000000"


def package_version(package: str) -> str:
    """The installed version of a tool that comes as a Python package."""
    try:
        return version(package)
    except PackageNotFoundError:
        raise _missing(package) from None


def yosys_folder() -> Path:
    """Where the wheel keeps `yosys-abc` and `share`."""
    found = find_spec("pyosys")
    if found is None or found.origin is None:
        raise _missing("pyosys")
    return Path(found.origin).parent


def _missing(package: str) -> ToolError:
    return ToolError(
        f"this command needs {package}, which is missing; install it with: pip install {package} "
        "(if pip finds none here, use Python 3.11 to 3.14 on macOS, or on Linux or WSL with glibc 2.27+)"
    )


def read_command(top: str, sources: Collection[str], *, hierarchy: bool = False) -> str:
    """The command that reads a design's files, given by paths that coprime chose."""
    if all(path.endswith(".v") for path in sources):
        return f"read_verilog {' '.join(sources)}; hierarchy -top {top}; proc"
    keep = " --best-effort-hierarchy" if hierarchy else ""
    return f"read_slang -j 1 {_LIMITS}{keep} --top {top} {' '.join(sources)}"


def load_command(folder: Path, top: str, sources: Collection[str], kept: Collection[str]) -> str:
    """The command that loads the design in `folder`, flat but for one copy of each `kept` module.

    It may need the file `design.il`, which this writes there.
    """
    if not kept:
        return read_command(top, sources)
    run_yosys(
        folder,
        [
            read_command(top, sources, hierarchy=True),
            *(f"setattr -mod -set keep_hierarchy 1 {module}$*" for module in kept),
            "flatten -noscopeinfo",
            f"hierarchy -top {top}",
            "write_rtlil design.il",
        ],
    )
    design = folder / "design.il"
    design.write_text(merge_identical_modules(design.read_text()))
    return "read_rtlil design.il"


def run_yosys(folder: Path, commands: Iterable[str]) -> str:
    """Run commands in `folder` and return the log. File names in them are relative to it."""
    yosys_folder()
    (folder / "run.ys").write_text("".join(f"{command}\n" for command in commands))
    return run_tool("Yosys", [sys.executable, "-P", "-c", _CHILD], folder)
