# SPDX-License-Identifier: Apache-2.0
"""Choosing a simulator, and building or finding its program for some hardware."""

import inspect
from pathlib import Path

from coprime.bundle import Hardware
from coprime.errors import InputError, excerpt
from coprime.sim import cxxrtl, verilator
from coprime.sim.compiler import toolchain_key
from coprime.tools.cache import cached, digest

_BACKENDS = {"verilator": (verilator.version, verilator.build), "cxxrtl": (cxxrtl.version, cxxrtl.build)}
SIMULATORS = tuple(_BACKENDS)


def choose_simulator(name: str | None) -> str:
    """`name` if given; otherwise Verilator where there is one, and CXXRTL where there is not."""
    if name is None:
        return "verilator" if verilator.is_usable() else "cxxrtl"
    if name not in _BACKENDS:
        raise InputError(f"there is no simulator {excerpt(name)}; choose from {', '.join(SIMULATORS)}")
    return name


def simulator_program(hardware: Hardware, simulator: str, trace: bool) -> Path:
    """The harness built around `hardware`. It must run in its own folder, where the ROM files are."""
    version, build = _BACKENDS[simulator]

    def build_entry(folder: Path) -> None:
        hardware.write(folder)
        build(folder, hardware, trace)

    recipe = Path(inspect.getfile(build)).read_text(encoding="utf-8")  # a change of flags is a new build
    key = digest(hardware.fingerprint, version(), toolchain_key(), recipe, trace)
    return cached("sim", key, f"Building the simulator ({simulator})", build_entry) / "sim"
