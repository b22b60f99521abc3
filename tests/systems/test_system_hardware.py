# SPDX-License-Identifier: Apache-2.0
"""Several cores behind one bus: the bundle, and what `verify`, `synth` and `add_core` make of it."""

import subprocess
import sys

import pytest
from systemrdl import RDLCompiler

from coprime import CheckError, Gfdiv, System, generate, synthesise, verify
from coprime.bundle import hardware_of
from tests.bus.machine import REGISTER_BUSES
from tests.support import planted, run_cli, tool
from tests.systems.small import SMALL

TINY = System({"first": Gfdiv.from_preset("aes"), "second": Gfdiv(poly="13,4,3,1,0")})
TINY_CONFIG = (
    '[cores.first]\ncore = "gfdiv"\npreset = "aes"\n[cores.second]\ncore = "gfdiv"\npoly = "13,4,3,1,0"\n'
)


def run_testbench(folder, *sources):
    tool(folder, "iverilog", "-g2012", "-s", "tb", *(sources or ["-f", "files.f"]), "-f", "tb.f")
    return subprocess.run(["vvp", "a.out"], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.sample("apb")
@pytest.mark.parametrize("bus", REGISTER_BUSES)
def test_a_system_is_clean_and_passes_its_testbench(tmp_path, bus):
    generate(SMALL, tmp_path, "sys", bus=bus)
    tool(tmp_path, "verilator", "--lint-only", "-Wall", "-f", "files.f", "--top-module", "sys")
    assert "PASS" in run_testbench(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("system", [SMALL, System({"alone": Gfdiv.from_preset("aes")})], ids=["three", "one"])
def test_the_flat_verilog_passes_it_too(tmp_path, system):
    generate(system, tmp_path, "sys", verilog=True)
    assert "PASS" in run_testbench(tmp_path, "sys.v")


@pytest.mark.slow
def test_sixteen_cores_fill_the_addresses(tmp_path):
    generate(System({f"core{i}": Gfdiv.from_preset("aes") for i in range(16)}), tmp_path, "sys")
    tool(tmp_path, "verilator", "--lint-only", "-Wall", "-f", "files.f", "--top-module", "sys")
    assert "PASS" in run_testbench(tmp_path)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("reg_write ? selected : '0", "reg_write ? '1 : '0"),
        ("irq = |block_irq", "irq = block_irq[0]"),
        ("reg_read ? selected : '0", "reg_read ? '1 : '0"),
    ],
)
def test_the_testbench_finds_a_fault_in_the_decoder(tmp_path, good, bad):
    generate(TINY, tmp_path, "sys")
    planted(hardware_of(TINY, "sys"), "cp_bus_decoder", good, bad).write(tmp_path)
    assert "FAIL" in run_testbench(tmp_path)


def test_one_description_and_one_datasheet_have_every_core(tmp_path):
    generate(SMALL, tmp_path, "sys")
    compiler = RDLCompiler()
    compiler.compile_file(str(tmp_path / "sys.rdl"))
    top, sheet = compiler.elaborate().top, (tmp_path / "datasheet.md").read_text()
    for name, offset, letters in (("divider", 0, b"gfdi"), ("hash", 0x100, b"hash"), ("rsa", 0x200, b"rsa ")):
        assert top.find_by_path(f"{name}.STATUS").absolute_address == offset + 8
        assert top.find_by_path(f"{name}.CORE_ID.VALUE").get_property("reset") == int.from_bytes(letters)
        assert f"| [`{name}`](#core-{name}) | `0x{offset:03x}` |" in sheet and f"\n## Core {name}\n" in sheet
    assert sheet.count("\n## Registers\n") == 1 and sheet.count("\n### Wiping\n") == 3


@pytest.mark.slow
def test_verify_goes_through_the_bus_to_each_core(tmp_path):
    (tmp_path / "config").write_text(TINY_CONFIG)
    words = [
        "--config",
        tmp_path / "config",
        "--count",
        2,
        "--bus",
        "wishbone",
        "--waves",
        tmp_path / "w.vcd",
    ]
    [report] = run_cli("verify", "system", *words, "--json").lines
    assert report["frames"]["first: wiping"] and report["frames"]["second: wiping"]
    assert sorted(path.name for path in tmp_path.glob("*.vcd")) == ["w-first.vcd", "w-second.vcd"]
    refused = run_cli("verify", "system", "--config", tmp_path / "config", "--faults", 5)
    assert refused.status == 2 and "nothing to try" in refused.err


@pytest.mark.slow
def test_verify_finds_a_core_that_the_bus_does_not_reach(monkeypatch):
    broken = planted(hardware_of(TINY), "cp_bus_decoder", "irq = |block_irq", "irq = block_irq[0]")
    monkeypatch.setattr("coprime.checks.report.hardware_of", lambda *_, **__: broken)
    with pytest.raises(CheckError, match="^second: "):
        verify(TINY, count=1)


@pytest.mark.slow
def test_verify_takes_the_netlist_of_a_system():
    assert verify(TINY, count=1, netlist="ecp5").netlist == "ecp5"


@pytest.mark.slow
def test_a_system_costs_about_what_its_cores_do(tmp_path):
    (tmp_path / "config").write_text(TINY_CONFIG)
    [whole] = run_cli("synth", "system", "--config", tmp_path / "config", "--bus", "apb", "--json").lines
    alone = sum(synthesise(spec, bus="apb").ff for spec in TINY.cores.values())
    assert 0.9 * alone < whole["ff"] <= alone


IN_LITEX = """
from litex.build.generic_platform import Pins
from litex.build.sim import SimPlatform
from litex.soc.integration.builder import Builder
from litex.soc.integration.soc_core import SoCCore
from migen.genlib.io import CRG

from coprime import System
from coprime.litex import add_core

platform = SimPlatform("SIM", [("sys_clk", 0, Pins(1))])
soc = SoCCore(platform, 1e6, with_uart=False, integrated_rom_size=0x1000)
soc.crg = CRG(platform.request("sys_clk"))
added = add_core(soc, System.from_preset("boot"), "boot", verilog=False)
Builder(soc, output_dir="out", compile_software=False).build(run=False)
assert "boot_rsa_pss_verify" in added.driver_header.read_text() and added.interrupt is not None
print("|".join(source for source, *_ in platform.sources))
"""


@pytest.mark.slow
def test_add_core_takes_a_system(tmp_path):
    sources = tool(tmp_path, sys.executable, "-c", IN_LITEX).splitlines()[-1].split("|")
    assert ".ROM_PREFIX" in (tmp_path / "out" / "gateware" / "sim.v").read_text()
    tool(tmp_path, "verilator", "--lint-only", "-Wno-fatal", "-Wno-lint", "--top-module", "sim", *sources)
