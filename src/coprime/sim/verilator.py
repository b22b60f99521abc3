# SPDX-License-Identifier: Apache-2.0
"""Building a simulator with Verilator."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from coprime.bundle import Hardware
from coprime.errors import ToolError
from coprime.sim.compiler import HARNESS, compile_all, harness_object, list_state, toolchain_key
from coprime.tools.cache import cached, digest
from coprime.tools.process import run_tool, tool_says

_OPTIONS = (
    *("--cc", "--prefix", "Vdut", "--Mdir", "obj", "--no-timing", "-Wno-fatal", "-Wno-lint", "-Wno-style"),
    *("-Werror-USERERROR", "--assert"),
    *("--x-assign", "unique", "--x-initial", "unique"),
    # Short functions keep the compiler's time linear in the size of the core.
    *("--output-split", "20000", "--output-split-cfuncs", "2000"),
)
_UNIT_BYTES = 1_500_000  # Generated files are compiled together up to this size, to share their headers.
_SMALL_BYTES = 600_000  # Below this, start-up code is not worth a compiler run of its own.

_INSTANCE = re.compile(r"^ +(Vdut_\w+) +(TOP\w*);", re.MULTILINE)
_MEMBER = re.compile(
    r"^ +(?:VL_OUT\w*\(|(?:[CSIQ]Data/\*|VlWide<|VlUnpacked<).* )(\w+)(?:,.*)?;", re.MULTILINE
)
_SCRATCH = re.compile(r"__V(?!cell|hsh)")  # Verilator's own variables, but not ports and shortened names.
_ESCAPES = {"__PVT__": "", "__Vcellout__": "", "__DOT__": ".", "__BRA__": "[", "__KET__": "]"}


def is_usable() -> bool:
    """Whether Verilator 5 or later is on PATH."""
    try:
        version()
    except ToolError:
        return False
    return True


def version() -> str:
    """Verilator's version line."""
    line = tool_says(_program(), "--version")
    if line.startswith(("Verilator 3.", "Verilator 4.")):
        raise ToolError(f"{line} is too old; install Verilator 5.006 or later, or use --simulator cxxrtl")
    return line


def build(folder: Path, hardware: Hardware, trace: bool) -> None:
    """Turn the hardware's files in `folder` into the program `sim`."""
    objects = model_objects(folder, hardware, HARNESS / "verilator_dut.cpp", trace)
    compile_all(folder, [[*objects, harness_object(), "-s", "-o", "sim"]])
    shutil.rmtree(folder / "obj")


def model_objects(folder: Path, hardware: Hardware, adapter: Path, trace: bool = False) -> list[Path]:
    """Compile the hardware's files in `folder` as the class `Vdut`, with the C++ file that drives it.

    Returns all that must be linked. It is in the subfolder `obj`, but for Verilator's library.
    """
    tracing = ["--trace", "--trace-max-width", "4096"] if trace else []
    command = [_program(), *_OPTIONS, *tracing, "--top-module", hardware.top, *hardware.sources]
    run_tool("Verilator", command, folder)

    generated = sorted((folder / "obj").glob("*.cpp"))
    slow = [path for path in generated if path.stem.endswith("__Slow")]
    if sum(path.stat().st_size for path in slow) < _SMALL_BYTES:
        slow = []
    fast = [path for path in generated if path not in slow]
    list_state(folder / "obj", _variables(folder / "obj"))
    shutil.copy(adapter, folder / "obj" / "adapter.cpp")
    units = [("-O1", unit) for unit in _units([*fast, folder / "obj" / "adapter.cpp"])]
    units += [("-O0", unit) for unit in _units(slow)]

    runtime = _runtime(trace)
    jobs: list[list[str | Path]] = []
    for i, (level, text) in enumerate(units):
        (folder / "obj" / f"unit{i}.cc").write_text(text)
        header: list[str | Path] = ["-include", runtime / "common.h"] if level == "-O1" else []
        jobs.append([level, *_flags(trace), *header, "-c", f"obj/unit{i}.cc", "-o", f"obj/unit{i}.o"])
    compile_all(folder, jobs)
    return [*(folder / "obj" / f"unit{i}.o" for i in range(len(units))), runtime / "runtime.o"]


def _variables(folder: Path) -> Iterator[tuple[str, str]]:
    """The name and the C++ member of each variable that outlives a clock cycle, the inputs aside.

    They are read from the model's headers. Verilator's own way, making all signals public, would need a
    second, slower build. A register that no output depends on is absent, as it is after synthesis.
    """
    for module, instance in _INSTANCE.findall((folder / "Vdut__Syms.h").read_text()):
        for member in _MEMBER.findall((folder / f"{module}.h").read_text()):
            if not _SCRATCH.search(member):
                name = f"{instance}.{member}".removeprefix("TOP").lstrip("._")
                for escape, character in _ESCAPES.items():
                    name = name.replace(escape, character)
                yield name, f"{instance}.{member}"


def _program() -> str:
    path = shutil.which("verilator")
    if path is None:
        raise ToolError(
            "Verilator is not on PATH; install it (on Debian: apt-get install verilator) "
            "or use --simulator cxxrtl"
        )
    return str(Path(path).absolute())


def _flags(trace: bool) -> list[str]:
    include = Path(tool_says(_program(), "--getenv", "VERILATOR_ROOT")) / "include"
    return ["-I", str(include), "-I", str(include / "vltstd"), f"-DVM_TRACE={trace:d}", "-DVL_TIME_CONTEXT"]


def _units(files: Iterable[Path]) -> list[str]:
    """The text of translation units that between them include `files`."""
    units: list[str] = []
    size = _UNIT_BYTES
    for path in files:
        if size >= _UNIT_BYTES:
            units.append("")
            size = 0
        units[-1] += f'#include "{path.name}"\n'
        size += path.stat().st_size
    return units


def _runtime(trace: bool) -> Path:
    """Verilator's own library and a precompiled header, built once for all cores."""
    parts = ["verilated.cpp", "verilated_threads.cpp", *(["verilated_vcd_c.cpp"] if trace else [])]

    def build_runtime(folder: Path) -> None:
        (folder / "common.h").write_text("#include <verilated.h>\n")
        (folder / "runtime.cc").write_text("".join(f"#include <{part}>\n" for part in parts))
        flags = ["-O1", *_flags(trace)]
        compile_all(folder, [[*flags, "-c", "runtime.cc"], [*flags, "-x", "c++-header", "common.h"]])

    key = digest(toolchain_key(), version(), _flags(trace))
    return cached("runtime", key, "Compiling Verilator's library", build_runtime)
