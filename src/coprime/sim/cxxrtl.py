# SPDX-License-Identifier: Apache-2.0
"""Building a simulator with Yosys's CXXRTL, which needs nothing installed but a C++ compiler."""

import re
from collections.abc import Iterator
from pathlib import Path

from coprime.bundle import Hardware
from coprime.sim.compiler import HARNESS, compile_all, harness_object, list_state
from coprime.tools.yosys import package_version, read_command, run_yosys, yosys_folder

_MEMBER = re.compile(r"^\t(?:/\*\w+\*/ )?(?:wire|memory)<\d+> (\w+)", re.MULTILINE)
_ESCAPE = re.compile(r"_([0-9a-f]{2})_|_(_)")
_OPERATION = re.compile(r">\(")

# A model is one function, and the compiler's time grows with the square of the operations in it. Past
# this many, the function is left unoptimised and calls the operations, which are still optimised.
_MOST_INLINED = 4000
_EVAL = "bool p_dut::eval("


def version() -> str:
    """The version of Yosys that writes the model."""
    return f"CXXRTL, Yosys {package_version('pyosys')}"


def build(folder: Path, hardware: Hardware, trace: bool) -> None:
    """Turn the hardware's files in `folder` into the program `sim`."""
    run_yosys(
        folder,
        [
            read_command(hardware.top, hardware.sources),
            # The flat Verilog keeps some modules whole, and the state is listed from one module.
            "setattr -mod -unset keep_hierarchy",
            "flatten -noscopeinfo",
            "opt_clean",
            "rename -top dut",
            # CXXRTL schedules whole wires. One that is driven in pieces looks like a loop to it.
            "splitnets -driver",
            "opt_clean" if trace else "opt_clean -purge",
            f"write_cxxrtl -g{4 if trace else 0} model.cpp",
        ],
    )
    model = (folder / "model.cpp").read_text()
    list_state(folder, _variables(model))
    runtime = yosys_folder() / "share" / "include" / "backends" / "cxxrtl" / "runtime"
    flags: list[str | Path] = [
        "-O1",
        "-DNDEBUG",
        "-DCXXRTL_NDEBUG",
        f"-DVM_TRACE={trace:d}",
        "-I.",
        "-I",
        runtime,
    ]
    if len(_OPERATION.findall(model)) > _MOST_INLINED:
        (folder / "model.cpp").write_text(
            model.replace(_EVAL, f'[[gnu::optimize("O0"), clang::optnone]] {_EVAL}')
        )
        flags.append("-D__always_inline__=__unused__")  # CXXRTL has no switch for its forced inlining.
    compile_all(folder, [[*flags, HARNESS / "cxxrtl_dut.cpp", harness_object(), "-s", "-o", "sim"]])
    (folder / "model.cpp").unlink()


def _variables(model: str) -> Iterator[tuple[str, str]]:
    """The name and the C++ member of each register and memory."""
    for member in _MEMBER.findall(model):
        name = _ESCAPE.sub(
            lambda escape: escape[2] or chr(int(escape[1], 16)), re.sub(r"^\w*?[pi]_", "", member)
        )
        yield re.sub(r"[^\w.\[\]]", "_", name), member
