# SPDX-License-Identifier: Apache-2.0
"""Running a C program, with a bundle's driver and the sanitisers, against the Verilated bundle."""

from pathlib import Path

from coprime.bundle import hardware_of
from coprime.bundle.form import interface_of
from coprime.bundle.hardware import write_files
from coprime.sim import verilator
from coprime.sim.compiler import compile_all, toolchain_key
from coprime.tools.cache import cached, digest
from tests.support import tool

HERE = Path(__file__).parent
STRICT = ("-Wall", "-Wextra", "-pedantic", "-Werror")
SANITISERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
REGISTER_BUSES = ("axi4-lite", "apb", "wishbone")


def write_driver(folder, spec, name="core"):
    """Returns the C file."""
    write_files(folder, interface_of(spec, {"bus": "apb"}).files(spec, name))
    return folder / "driver" / f"{name}.c"


def machine_object(spec, bus):
    """The bundle behind the calls of `machine.h`."""
    hardware = hardware_of(spec, bus=bus)

    def build(folder):
        hardware.write(folder)
        (folder / "obj").mkdir()
        (folder / "obj" / "chosen_bus.h").write_text(f"#define BUS_{bus.upper().replace('-', '_')}\n")
        (folder / "obj" / "machine.h").write_text((HERE / "machine.h").read_text())
        objects = verilator.model_objects(folder, hardware, HERE / "machine.cpp")
        compile_all(folder, [[*objects, "-r", "-nostdlib", "-o", "machine.o"]])

    texts = [(HERE / name).read_text() for name in ("machine.cpp", "machine.h")]
    key = digest(hardware.fingerprint, verilator.version(), toolchain_key(), texts)
    return cached("sim", key, "Building the machine", build) / "machine.o"


def run_program(folder, spec, bus, program, *more_sources, name="core"):
    """Compile the text of a program with the driver `name`, run it, and return what it printed."""
    (folder / "main.c").write_text(program)
    sources = ["main.c", write_driver(folder, spec, name), *more_sources]
    flags = ["-std=c99", *STRICT, *SANITISERS, "-Idriver", f"-I{HERE}"]
    tool(
        folder,
        "gcc",
        *flags,
        *sources,
        machine_object(spec, bus),
        "-lstdc++",
        "-lm",
        "-pthread",
        "-o",
        "program",
    )
    write_files(folder, hardware_of(spec, bus=bus).roms)
    return tool(folder, str(folder / "program"))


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
  machine_power_up();
  CHECK(core_init_with(&device, machine_read, machine_write, NULL) == CORE_OK);
  {body}
  CHECK(machine_so_far().refusals == 0);
  return 0;
}}
"""
