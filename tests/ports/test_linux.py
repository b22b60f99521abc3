# SPDX-License-Identifier: Apache-2.0
"""Sharing cores: under a user's lock, and through a model of Linux's UIO. No real kernel's UIO is tried."""

import hashlib
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from coprime import Gfdiv, generate
from tests.bus.test_c_quality import FUSSY, LANGUAGES
from tests.support import tool
from tests.systems.small import SMALL, build_on

PROGRAM = Path(__file__).with_name("sharing.c")
BOARD = """/dts-v1/;
/ {
  #address-cells = <1>; #size-cells = <1>; interrupt-parent = <&gic>;
  gic: interrupt-controller { interrupt-controller; #interrupt-cells = <3>; #address-cells = <0>; };
  /include/ "ports/my_core.dtsi"
};
"""


def prepare(folder):
    def braced(data):
        return f"{{{', '.join(braced(each) if isinstance(each, bytes) else str(each) for each in data)}}}"

    rng = Random(0)
    n = rng.getrandbits(512) | 1 << 511 | 1
    xs = [rng.randrange(n).to_bytes(64) for _ in range(3)]
    known = {
        "n[]": n.to_bytes(64),
        "e[]": b"\1\0\1",
        "xs[][64]": xs,
        "powers[][64]": [pow(int.from_bytes(x), 65537, n).to_bytes(64) for x in xs],
        "digests[][32]": [hashlib.sha256(x).digest() for x in xs],
    }
    (folder / "known.h").write_text(
        "".join(f"static const uint8_t {k} = {braced(v)};\n" for k, v in known.items())
    )
    for number in "01":
        (folder / f"uio{number}").write_text(number * 4096)


@pytest.mark.sample("undefined")
@pytest.mark.parametrize("checks", ["undefined", "address"])
def test_threads_and_processes_share_one_device(tmp_path, checks):
    prepare(tmp_path)
    program = build_on(tmp_path, SMALL, PROGRAM, checks=[f"-fsanitize={checks}", "-fno-sanitize-recover=all"])
    assert tool(tmp_path, program) == "passed\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "good", "bad"),
    [
        ("ports/sys_uio.c", "F_WRLCK, core->number, 1)", "F_RDLCK, core->number, 1)"),
        ("ports/sys_uio.c", "bundle_irq_enable(device, 1)", "bundle_irq_enable(device, 0)"),
        ("driver/sys.c", "== COPRIME_BUSY && device->lock", "== COPRIME_BUSY && !device->lock"),
    ],
    ids=["no lock", "no interrupt", "no recovery"],
)
def test_that_test_finds_a_planted_fault(tmp_path, monkeypatch, path, good, bad):
    def spoilt(system, folder, *rest, **form):
        generate(system, folder, *rest, **form)
        text, (old, new) = (
            (folder / path).read_text(),
            (each.replace("bundle_", "sys_") for each in (good, bad)),
        )
        assert old in text
        (folder / path).write_text(text.replace(old, new))

    prepare(tmp_path)
    monkeypatch.setattr("tests.systems.small.generate", spoilt)
    program = build_on(tmp_path, SMALL, PROGRAM, checks=[])
    done = subprocess.run([program], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and re.search(r"sharing\.c:\d+: ", done.stdout)


def test_the_port_of_one_core_is_clean_c(tmp_path):
    generate(Gfdiv.from_preset("aes"), tmp_path, "one", bus="apb")
    for language in LANGUAGES:
        tool(tmp_path, *language, *FUSSY, "-Idriver", "-fsyntax-only", "ports/one_uio.c")


@pytest.mark.slow
def test_the_fragment_compiles_in_a_device_tree(tmp_path):
    if not shutil.which("dtc"):
        pytest.skip("dtc is absent; `make test-slow` fetches it where it can")
    generate(Gfdiv.from_preset("aes"), tmp_path, "my_core", bus="axi4-lite")
    (tmp_path / "board.dts").write_text(BOARD)
    assert tool(tmp_path, "dtc", "-O", "dtb", "-o", "board.dtb", "board.dts") == ""
    tree = tool(tmp_path, "dtc", "-O", "dts", "board.dtb")
    assert 'linux,uio-name = "my_core";' in tree and "reg = <0x43c00000 0x1000>;" in tree
