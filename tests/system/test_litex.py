# SPDX-License-Identifier: Apache-2.0
"""`add_core` in LiteX's own builder. `tests/demos/test_secure_boot.py` runs such a SoC."""

import re
import sys

import pytest

import coprime.litex
from coprime import Gfdiv, ToolError
from coprime.system import peripheral
from tests.support import tool

TWO_CORES = """
from litex.build.generic_platform import Pins
from litex.build.sim import SimPlatform
from litex.soc.integration.builder import Builder
from litex.soc.integration.soc_core import SoCCore
from migen.genlib.io import CRG

from coprime import Gfdiv, InputError, Ntt
from coprime.litex import add_core

platform = SimPlatform("SIM", [("sys_clk", 0, Pins(1))])
soc = SoCCore(platform, 1e6, with_uart=False, integrated_rom_size=0x1000, bus_standard=STANDARD)
soc.crg = CRG(platform.request("sys_clk"))
first = add_core(soc, Gfdiv.from_preset("aes"))
second = add_core(soc, Ntt(**Ntt.examples[0]), "ring", directory="my ip", origin=0x9000_0000, verilog=False)
try:
    add_core(soc, Gfdiv.from_preset("aes"), "timer0")
except InputError as error:
    print("refused:", error)
Builder(soc, output_dir="out", compile_software=False).build(run=False)
assert first.driver_source.is_file() and second.driver_header.is_file()
print("added", hex(first.origin), first.interrupt, hex(second.origin), second.interrupt)
print("sources", "|".join(source for source, *_ in platform.sources))
"""


@pytest.mark.parametrize("standard", ["wishbone", pytest.param("axi-lite", marks=pytest.mark.slow)])
def test_each_core_gets_a_region_an_interrupt_and_its_sources(tmp_path, standard):
    printed = tool(tmp_path, sys.executable, "-c", TWO_CORES.replace("STANDARD", repr(standard)))
    assert "refused: the SoC already has something called timer0" in printed
    places = re.search(r"^added (.*)", printed, re.MULTILINE)[1].split()
    assert places[2] == "0x90000000" and len(set(places)) == 4

    generated = tmp_path / "out" / "software" / "include" / "generated"
    headers = (generated / "mem.h").read_text() + (generated / "soc.h").read_text()
    verilog = (tmp_path / "out" / "gateware" / "sim.v").read_text()
    for name, origin, line in (("coprime_gfdiv", *places[:2]), ("ring", *places[2:])):
        assert f"#define {name.upper()}_BASE {origin}L" in headers
        assert f"#define {name.upper()}_INTERRUPT {line}\n" in headers
        assert re.search(rf"interrupt\[{line}\] <?= \w*{name}_irq;", verilog)
        assert re.search(rf"\.irq +\(\w*{name}_irq\)", verilog)
    assert f'.ROM_PREFIX ("{tmp_path / "my ip" / "ring_"}")' in verilog

    sources = re.search(r"^sources (.*)", printed, re.MULTILINE)[1].split("|")
    assert str(tmp_path / "build" / "coprime_gfdiv" / "coprime_gfdiv.v") in sources
    tool(tmp_path, "verilator", "--lint-only", "-Wno-fatal", "-Wno-lint", "--top-module", "sim", *sources)


def test_without_litex_the_extra_is_named(monkeypatch):
    monkeypatch.setattr(peripheral, "find_spec", lambda module: None)
    with pytest.raises(ToolError, match=r"pip install 'coprime\[litex\]'"):
        coprime.litex.add_core(None, Gfdiv.from_preset("aes"))
