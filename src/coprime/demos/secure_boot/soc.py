# SPDX-License-Identifier: Apache-2.0
"""Building the SoC, and running it or routing it. Only the firmware depends on the key."""

import json
import shutil
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import coprime.litex
from coprime.bundle import Hardware, hardware_of
from coprime.bundle.form import interface_of
from coprime.demos.secure_boot import board
from coprime.errors import ToolError
from coprime.model.spec import Spec
from coprime.progress import activity
from coprime.sim import verilator
from coprime.sim.compiler import compile_all, toolchain_key
from coprime.synth.mapping import map_to
from coprime.synth.routing import ECP5_25F, Routing, place_and_route
from coprime.synth.targets import TARGETS, Resources
from coprime.tools.cache import cached, digest
from coprime.tools.process import run_tool

_HERE = Path(__file__).parent
_PACKAGES = ("litex", "migen", "pythondata-cpu-vexriscv")


@dataclass(frozen=True)
class Soc:
    """A SoC's files, in the cache: `rtl/`, LiteX's headers in `include/`, and the core's `bundle/`."""

    folder: Path

    def hardware(self, rom: bytes) -> Hardware:
        """The SoC with this firmware in its ROM."""
        sources = {f"rtl/{path.name}": path.read_text() for path in sorted(self.folder.glob("rtl/*"))}
        contents = {path.name: path.read_text() for path in self.folder.glob("*.init")}
        padded = rom.ljust(board.ROM_BYTES, b"\0")
        words = (padded[start : start + 4][::-1].hex() for start in range(0, len(padded), 4))
        return Hardware(board.TOP, sources, {**contents, board.ROM_FILE: "\n".join(words) + "\n"})

    def run(self, rom: bytes, flash: bytes, most_cycles: int) -> str:
        """Boot, and return what the firmware sends on the UART."""
        program = self._simulator()
        with TemporaryDirectory(prefix="coprime-") as scratch, activity("Booting the SoC"):
            Hardware(board.TOP, {}, self.hardware(rom).roms).write(Path(scratch))
            Path(scratch, "flash.bin").write_bytes(flash)
            arguments = ["flash.bin", str(board.CYCLES_A_BIT), str(most_cycles)]
            return run_tool("the SoC's simulator", [program, *arguments], Path(scratch))

    def route(self, rom: bytes) -> tuple[Resources, Routing]:
        """Its area and its clock on the ECP5-25F."""
        mapped = map_to(self.hardware(rom), "ecp5")
        return TARGETS["ecp5"].resources(mapped.cells), place_and_route(mapped, board.TOP, device=ECP5_25F)

    def _simulator(self) -> Path:
        def build(folder: Path) -> None:
            hardware = self.hardware(b"")
            hardware.write(folder)
            objects = verilator.model_objects(folder, hardware, _HERE / "board.cpp")
            compile_all(folder, [[*objects, "-s", "-o", "board"]])
            shutil.rmtree(folder / "obj")

        recipe = [
            Path(path).read_text(encoding="utf-8") for path in (_HERE / "board.cpp", verilator.__file__)
        ]
        key = digest(self.folder.name, verilator.version(), toolchain_key(), recipe)
        return cached("sim", key, "Building the SoC's simulator", build) / "board"


def require_tools() -> None:
    """Name what is missing before any long step starts."""
    coprime.litex.require_litex("pythondata_cpu_vexriscv")
    if not verilator.is_usable():
        raise ToolError("this demo needs Verilator 5 or later on PATH (on Debian: apt-get install verilator)")


def soc_with(spec: Spec) -> Soc:
    """The SoC around this core."""

    def build(folder: Path) -> None:
        program = [sys.executable, "-P", "-m", f"{__package__}.gateware"]
        run_tool("LiteX", [*program, spec.core, json.dumps(spec.parameters())], folder)

    core = hardware_of(spec, board.CORE_NAME, bus="wishbone", verilog=True)
    driver = interface_of(spec, {"bus": "wishbone"}).files(spec, board.CORE_NAME)
    scripts = (_HERE / "gateware.py", _HERE / "board.py", Path(coprime.litex.__file__))
    recipe = [path.read_text(encoding="utf-8") for path in scripts]
    key = digest(core.fingerprint, driver, recipe, [version(package) for package in _PACKAGES])
    return Soc(cached("soc", key, "Building the SoC with LiteX", build))
