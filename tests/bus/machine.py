# SPDX-License-Identifier: Apache-2.0
"""Running a C program, with a bundle's driver and the sanitisers, against the Verilated bundle."""

from pathlib import Path

from coprime.bundle import hardware_of
from coprime.bundle.driver.simulation import simulation_sources
from coprime.bundle.form import interface_of
from coprime.bundle.hardware import write_files
from coprime.sim.machine import machine_object
from tests.support import tool

HERE = Path(__file__).parent
STRICT = ("-Wall", "-Wextra", "-pedantic", "-Werror")
SANITISERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
REGISTER_BUSES = ("axi4-lite", "apb", "wishbone")


def write_driver(folder, spec, name="core"):
    """Returns the C file."""
    write_files(folder, interface_of(spec, {"bus": "apb"}).files(spec, name))
    return folder / "driver" / f"{name}.c"


def build_program(folder, spec, bus, program, *more, name="core", checks=SANITISERS):
    """Compile the text of a program with the driver `name`. `more` are further sources and flags.

    With no `bus` there is no machine, and the program must bring its own registers.
    """
    write_files(folder, {"main.c": program, **simulation_sources("machine", bus or "apb")})
    sources = ["main.c", write_driver(folder, spec, name), *more]
    if bus:
        write_files(folder, hardware_of(spec, bus=bus).roms)
        sources.append(machine_object(spec, bus))
    flags = ["-std=c99", *STRICT, *checks, "-I.", "-Idriver", f"-I{HERE}"]
    tool(folder, "gcc", *flags, *sources, "-lstdc++", "-lm", "-pthread", "-o", "program")
    return str(folder / "program")


def run_program(folder, spec, bus, program, *more, name="core"):
    """Returns what it printed."""
    return tool(folder, build_program(folder, spec, bus, program, *more, name=name))


def c_array(name, values, kind="uint8_t"):
    return f"const {kind} {name}[] = {{{', '.join(f'{value}u' for value in values)}}};\n"


def c_integer(name, value, size=1):
    """At least `size` big-endian bytes."""
    return c_array(name, value.to_bytes(max(size, (value.bit_length() + 7) // 8)))


def c_main(body):
    """A program in which `device` is ready, and no access may be refused."""
    return f"""
#include "core.h"
#include "machine.h"

int main(void) {{
  core_device device;
  CHECK(core_init_with(&device, machine_read, machine_write, NULL) == CORE_OK);
  {body}
  CHECK(machine_simulation_bus_errors(MACHINE) == 0);
  return 0;
}}
"""
