# SPDX-License-Identifier: Apache-2.0
"""A bundle's simulation as an object file, for a C program that brings its own driver."""

from pathlib import Path

from coprime.bundle import hardware_of
from coprime.bundle.driver.simulation import simulation_sources
from coprime.bundle.hardware import write_files
from coprime.cores.system import System
from coprime.model.spec import Spec
from coprime.sim import verilator
from coprime.sim.compiler import compile_all, toolchain_key
from coprime.tools.cache import cached, digest


def machine_object(spec: Spec | System, bus: str) -> Path:
    """It has the calls of `machine_simulation.h`, which is beside it, as are the ROM files that it reads."""
    hardware, sources = hardware_of(spec, bus=bus), simulation_sources("machine", bus)

    def build(folder: Path) -> None:
        hardware.write(folder)
        write_files(folder / "obj", {"machine_simulation.h": sources["machine_simulation.h"]})
        write_files(folder, sources)
        objects = verilator.model_objects(folder, hardware, folder / "machine_simulation.cpp")
        compile_all(folder, [[*objects, "-r", "-nostdlib", "-o", "machine.o"]])

    key = digest(hardware.fingerprint, verilator.version(), toolchain_key(), sources)
    return cached("sim", key, "Building the machine", build) / "machine.o"
