# SPDX-License-Identifier: Apache-2.0
"""A system that is quick to simulate, and building C programs on its driver."""

from coprime import Gfdiv, Hash, Rsa, System, generate
from coprime.bundle.driver.simulation import simulation_sources
from coprime.bundle.hardware import write_files
from coprime.sim.machine import machine_object
from tests.bus.machine import HERE, SANITISERS, STRICT
from tests.support import tool

SMALL = System(
    {
        "divider": Gfdiv.from_preset("aes"),
        "hash": Hash.from_preset("sha256"),
        "rsa": Rsa(bits=512, lanes=4, public_only=True),
    }
)


def build_on(folder, system, *sources, checks=SANITISERS):
    """A program with the driver `sys` and the calls of `machine.h`. Run it in `folder`."""
    generate(system, folder / "sys", "sys", bus="axi4-lite")
    machine = machine_object(system, "axi4-lite")
    write_files(folder, simulation_sources("machine", "axi4-lite"))
    write_files(folder, {path.name: path.read_text() for path in machine.parent.glob("*.mem")})
    flags = ["-std=c99", *STRICT, *checks, "-I.", "-Isys/driver", "-Isys/ports", f"-I{HERE}", "-pthread"]
    tool(folder, "gcc", *flags, "sys/driver/sys.c", machine, *sources, "-lstdc++", "-lm", "-o", "program")
    return str(folder / "program")
