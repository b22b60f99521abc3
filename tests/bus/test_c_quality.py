# SPDX-License-Identifier: Apache-2.0
"""The C as compilers and analysers see it: each file of the library alone, and the joined drivers."""

import re
import subprocess

import pytest

from coprime import Ecc, Gfdiv, InputError, NttEngine, Rns, Rsa
from coprime.bundle.driver.joining import LIBRARY
from tests.bus.machine import STRICT, write_driver
from tests.support import examples, tool

FUSSY = (*STRICT, "-Wshadow", "-Wconversion", "-Wcast-qual", "-Wundef", "-Wvla")
LANGUAGES = (
    ["gcc", "-std=c99", "-ffreestanding", "-Wmissing-prototypes"],
    ["g++", "-x", "c++", "-std=c++20"],
)
OTHER_SOURCES = [
    pytest.param(Ecc(curve="x25519"), id="x25519"),
    pytest.param(Ecc.from_preset("ed25519"), id="ed25519"),
    pytest.param(Ecc.from_preset("tls"), id="tls"),
    pytest.param(Gfdiv(poly="163,7,6,3,0", runtime_terms=40), id="runtime-terms"),
    *(pytest.param(Rns(arch="ring", bits=100, op=op), id=f"ring-{op}") for op in ("mul", "montmul", "exp")),
]
SOME = [*examples(first_only=True), *OTHER_SOURCES]
RSA = Rsa(**Rsa.examples[0])


def test_each_file_of_the_library_compiles_alone(tmp_path):
    for language in LANGUAGES:
        tool(tmp_path, *language, *FUSSY, "-fsyntax-only", *LIBRARY.glob("*.c"))


@pytest.mark.parametrize("spec", [*examples(), *OTHER_SOURCES])
def test_the_driver_is_clean_c_and_cpp(tmp_path, spec):
    source = write_driver(tmp_path, spec)
    for language in LANGUAGES:
        tool(tmp_path, *language, *FUSSY, "-fsyntax-only", source)


@pytest.mark.slow
@pytest.mark.parametrize("spec", SOME)
def test_the_driver_is_clean_when_optimised_and_under_the_static_analyser(tmp_path, spec):
    tool(tmp_path, "gcc", "-std=c99", *FUSSY, "-O2", "-fanalyzer", "-c", write_driver(tmp_path, spec))


@pytest.mark.slow
@pytest.mark.parametrize("spec", SOME)
def test_on_rv32i_it_has_no_variable_and_needs_no_library(tmp_path, spec):
    source = write_driver(tmp_path, spec)
    for level in ("-O0", "-Os", "-O2"):
        flags = ["-march=rv32i", "-mabi=ilp32", "-std=c99", "-ffreestanding", level, *FUSSY]
        tool(tmp_path, "riscv64-unknown-elf-gcc", *flags, "-msmall-data-limit=0", "-c", source)
        symbols = [line.split()[-2:] for line in tool(tmp_path, "nm", "core.o").splitlines()]
        assert not [name for kind, name in symbols if kind not in "TtRr"]
        assert all(name.startswith("core_") for kind, name in symbols if kind in "TR")


def test_ignoring_a_result_draws_a_warning(tmp_path):
    header = write_driver(tmp_path, RSA).with_suffix(".h").read_text()
    unmarked = set(re.findall(r"^coprime_result core_(\w+)", header, re.M))
    assert unmarked == {"abort", "irq_enable", "irq_clear"}
    (tmp_path / "main.c").write_text(
        '#include "driver/core.h"\nvoid f(void) { core_public_finish(0, 0, 0); }'
    )
    done = subprocess.run(["gcc", "-c", "main.c"], cwd=tmp_path, capture_output=True, text=True)
    assert "unused-result" in done.stderr


def test_the_driver_includes_two_standard_headers_and_no_other(tmp_path):
    source = write_driver(tmp_path, RSA)
    lines = (source.read_text() + source.with_suffix(".h").read_text()).splitlines()
    assert [line.split()[1] for line in lines if "#include" in line] == [
        '"core.h"',
        "<stddef.h>",
        "<stdint.h>",
    ]


def test_drivers_of_any_names_go_in_one_program(tmp_path):
    """A name may be the library's own prefix, its placeholder, or the start of an argument."""
    specs = {"coprime": RSA, "coprime_rsa": RSA, "bundle": RSA, "bundle_2": Ecc(**Ecc.examples[0])}
    specs["vector"] = NttEngine(**NttEngine.examples[0])
    sources = [write_driver(tmp_path, spec, name) for name, spec in specs.items()]
    includes = "".join(f'#include "driver/{name}.h"\n' for name in specs)
    calls = " + ".join(f"({name}_wipe(0) != {name.upper()}_BAD_LENGTH)" for name in specs)
    (tmp_path / "main.c").write_text(f"{includes}int main(void) {{ return {calls}; }}\n")
    tool(tmp_path, "g++", "-x", "c++", *STRICT, "-fsyntax-only", "main.c", sources[-1])
    tool(tmp_path, "gcc", "-std=c99", *STRICT, "main.c", *sources, "-o", "program")
    tool(tmp_path, str(tmp_path / "program"))


def test_a_name_that_would_clash_with_the_library_is_refused(tmp_path):
    with pytest.raises(InputError, match="--name cp would give the driver a second"):
        write_driver(tmp_path, RSA, "cp")
