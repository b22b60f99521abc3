# SPDX-License-Identifier: Apache-2.0
"""A system's one driver."""

import hashlib
from pathlib import Path

import pytest

from coprime import Ecc, InputError, Rsa, System
from coprime.bundle.form import system_bus_of
from coprime.bundle.hardware import write_files
from coprime.cores.registry import CORES, core_class
from tests.bus.test_c_quality import FUSSY, LANGUAGES
from tests.support import tool
from tests.systems.small import SMALL, build_on

EVERY_CORE = System(
    {
        name: core_class(name).architectures()[0](**core_class(name).architectures()[0].examples[0])
        for name in CORES
    }
    | {"big_rsa": Rsa(bits=4096), "curves": Ecc.from_preset("tls")}
)


def write_driver(folder, system):
    write_files(folder, system_bus_of(system, {}).files("sys"))
    return folder / "driver" / "sys.c"


def test_the_cores_serve_the_schemes_and_work_at_once(tmp_path):
    """The signature is OpenSSL's."""
    (tmp_path / "message").write_bytes(message := b"one bundle, one call")
    tool(tmp_path, "openssl", "genrsa", "-out", "key", "512")
    padding = ["-sigopt", "rsa_padding_mode:pss", "-sigopt", "rsa_pss_saltlen:16"]
    tool(tmp_path, "openssl", "dgst", "-sha256", "-sign", "key", *padding, "-out", "signature", "message")
    n = bytes.fromhex(tool(tmp_path, "openssl", "rsa", "-in", "key", "-noout", "-modulus").partition("=")[2])
    signature = (tmp_path / "signature").read_bytes()
    known = {"n": n, "e": b"\1\0\1", "message": message, "digest": hashlib.sha256(message).digest()}
    known |= {
        "signature": signature,
        "opened": pow(int.from_bytes(signature), 65537, int.from_bytes(n)).to_bytes(64),
    }
    arrays = (
        f"static const unsigned char {name}[] = {{{str([*data])[1:-1]}}};\n" for name, data in known.items()
    )
    (tmp_path / "known.h").write_text("".join(arrays))
    assert tool(tmp_path, build_on(tmp_path, SMALL, Path(__file__).with_name("together.c"))) == "passed\n"


def test_all_cores_share_one_clean_copy_of_the_library(tmp_path):
    source = write_driver(tmp_path, EVERY_CORE)
    for language in LANGUAGES:
        tool(tmp_path, *language, *FUSSY, "-fsyntax-only", source)
    text = source.read_text()
    assert text.count("==== frames.c ====") == 1
    assert text.index("#define CP_MOST_MODULUS_BYTES 512u") < text.index("==== frames.h ====")


@pytest.mark.slow
@pytest.mark.parametrize("preset", System.presets)
def test_on_rv32i_it_has_no_variable_and_needs_no_library(tmp_path, preset):
    flags = ["-march=rv32i", "-mabi=ilp32", "-std=c99", "-ffreestanding", "-Os", "-msmall-data-limit=0"]
    tool(
        tmp_path,
        "riscv64-unknown-elf-gcc",
        *flags,
        *FUSSY,
        "-c",
        write_driver(tmp_path, System.from_preset(preset)),
    )
    symbols = [line.split()[-2:] for line in tool(tmp_path, "nm", "sys.o").splitlines()]
    assert not [name for kind, name in symbols if kind not in "TtRr"]
    assert all(name.startswith("sys_") for kind, name in symbols if kind in "TR")


def test_a_cores_name_that_clashes_with_the_library_is_refused(tmp_path):
    with pytest.raises(
        InputError, match="a core called ecdsa would give the driver a second NAME_ecdsa_verify"
    ):
        write_driver(tmp_path, System({"ecdsa": Ecc(**Ecc.examples[0])}))
