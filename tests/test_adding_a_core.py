# SPDX-License-Identifier: Apache-2.0
"""docs/architecture.md's core works from its one folder and a line in the registry."""

import re
import zlib
from importlib import import_module

import pytest

from coprime import generate, simulate, verify
from tests.support import ROOT, added_core, tool

FOLDER = ROOT / "examples" / "crc"


@pytest.fixture
def crc(monkeypatch):
    return added_core(monkeypatch, FOLDER, "Crc")


def test_the_page_shows_the_folders_own_code():
    shown = re.findall(
        r"^`(\w+\.py)`[^`]*?\n```py\n(.*?)^```", (ROOT / "docs/architecture.md").read_text(), re.M | re.S
    )
    assert [name for name, code in shown if code in (FOLDER / name).read_text()] == [
        "plan.py",
        "commands.py",
        "spec.py",
    ]


def test_it_agrees_with_zlib_and_passes_verify(crc):
    messages = [bytes(range(length)) for length in range(10)]
    results = simulate(crc(), [{"message": message} for message in messages])
    assert [result["crc"] for result in results] == [
        zlib.crc32(each).to_bytes(4, "little") for each in messages
    ]
    assert min(verify(crc()).frames.values()) > 0


def test_it_gets_a_clean_bundle_with_a_driver_and_has_benchmark_cases(crc, tmp_path):
    generate(crc.from_preset("castagnoli"), tmp_path, "crc", bus="apb")
    tool(tmp_path, "verilator", "--lint-only", "-Wall", "-f", "files.f", "--top-module", "crc")
    tool(tmp_path, "cc", "-std=c99", "-Wall", "-Werror", "-fsyntax-only", "driver/crc.c")
    assert "crc_checksum(" in (tmp_path / "driver" / "crc.h").read_text()
    [[case]] = import_module("coprime.cores.crc.bench").CHAPTER.tables.values()
    assert case.spec() == crc()
