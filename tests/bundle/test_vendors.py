# SPDX-License-Identifier: Apache-2.0
"""The vendor files, as far as they can be checked without the vendors' tools."""

import re
import subprocess
from pathlib import Path

import pytest

from coprime import Gfdiv, Ntt, generate
from coprime.bundle import hardware_of
from coprime.bundle.form import BUSES, interface_of
from tests.support import tool

SPEC = Ntt(**Ntt.examples[0])
STAND_INS = str(Path(__file__).with_name("stand_ins.tcl"))


@pytest.fixture
def bundle(tmp_path):
    return generate(SPEC, tmp_path / "my [exit] $ip {dir", "core", verilog=True).directory


def run_script(script, *arguments):
    """The vendor commands that a script gives, what else it prints, and the folder in which it started."""
    start = script.parent.parent / "work [here]"
    start.mkdir(exist_ok=True)
    lines = tool(start, "tclsh", STAND_INS, f"../{script.parent.name}/{script.name}", *arguments).splitlines()
    calls = [line.split("\t")[1:] for line in lines if line.startswith("CALL")]
    return calls, [line for line in lines if not line.startswith("CALL")], start


def test_vivado_builds_the_bundle_out_of_context_and_prints_its_figures(bundle):
    calls, printed, start = run_script(bundle / "vivado_build.tcl", "xc7k70tfbg484-2", "250")
    hardware = hardware_of(SPEC, "core")
    assert [call for call in calls if call[0].startswith("read_")] == [
        *(["read_verilog", "-sv", str(bundle / path)] for path in hardware.sources),
        *(["read_mem", str(bundle / path)] for path in hardware.roms),
        ["read_xdc", "clock.xdc"],
    ]
    clock = (start / "core_vivado" / "clock.xdc").read_text()
    assert clock == "create_clock -name clk -period 4.000 [get_ports clk]\n"
    assert ["synth_design", "-top", "core", "-part", "xc7k70tfbg484-2", "-mode", "out_of_context"] in calls
    steps = ["read_xdc", "synth_design", "place_design", "route_design", "get_timing_paths"]
    assert [name for name, *_ in calls if name in steps] == steps
    assert printed[1:] == [
        *("Block RAM Tile: 1.5", "DSPs: 6", "Slice LUTs: 321", "Slice Registers: 456"),
        "Fmax: 200.0 MHz (slack -1.000 ns)",
    ]


def test_quartus_builds_the_verilog_on_virtual_pins_and_prints_its_figures(bundle):
    calls, printed, start = run_script(bundle / "quartus_build.tcl")
    settings = {call[2]: call[3] for call in calls if call[0] == "set_global_assignment"}
    assert (settings["FAMILY"], settings["TOP_LEVEL_ENTITY"]) == ("Cyclone V", "core")
    project = start / "core_quartus"
    assert (project / settings["VERILOG_FILE"]).read_bytes() == (bundle / "core.v").read_bytes()
    assert "-period 5.000 [get_ports clk]" in (project / settings["SDC_FILE"]).read_text()
    virtual = {call[-1] for call in calls if "VIRTUAL_PIN" in call}
    assert len(virtual) == 10 and {"rst", "s_axis_tdata[*]", "m_axis_tlast"} < virtual
    assert [call[2] for call in calls if call[0] == "execute_module"] == ["map", "fit", "sta"]
    assert "ALMs: 1,234" in printed
    assert printed[-1] == "Fmax: 123.45 MHz (Slow 1100mV 85C Model Fmax Summary)"


@pytest.mark.parametrize("script", ["vivado_build.tcl", "quartus_build.tcl"])
@pytest.mark.parametrize("clock", ["fast", "0", "[exit 0]"])
def test_a_clock_that_is_no_number_is_refused_before_anything_is_made(bundle, script, clock):
    command = ["tclsh", STAND_INS, bundle / script, "part", clock]
    done = subprocess.run(command, cwd=bundle.parent, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("the clock must be a number of MHz")
    assert list(bundle.parent.iterdir()) == [bundle]


@pytest.mark.parametrize("verilog", [False, True])
def test_quartus_adds_the_verilog_to_a_project_if_there_is_any(tmp_path, verilog):
    folder = generate(SPEC, tmp_path / "a [b] c", "core", verilog=verilog).directory
    calls, _, _ = run_script(folder / "quartus.tcl")
    added = [call[3] for call in calls if call[2].endswith("VERILOG_FILE")]
    assert added == [str(folder / path) for path in hardware_of(SPEC, "core", verilog=verilog).sources]


@pytest.mark.parametrize("bus", [None, *BUSES])
def test_the_wrapper_has_the_tops_ports_and_names_their_interfaces(tmp_path, bus):
    spec = Gfdiv.from_preset("aes")
    generate(spec, tmp_path, "core", bus=bus)
    assert "%" not in tool(tmp_path, "verilator", "--lint-only", "-Wall", "-f", "files.f", "core_wrapper.v")
    text = (tmp_path / "core_wrapper.v").read_text()
    declared = re.findall(r"((?: *\(\*.*\n)*) *(?:in|out)put +wire (?:\S+ )?(\w+)", text)
    attributes = {port: dict(re.findall(r'X_INTERFACE_(\w+) = "(.*)"', above)) for above, port in declared}
    assert list(attributes) == [port.name for port in interface_of(spec, {"bus": bus}).all_ports]

    assert attributes["rst"] == {
        "INFO": "xilinx.com:signal:reset:1.0 rst RST",
        "PARAMETER": "POLARITY ACTIVE_HIGH",
    }
    streams = ("ASSOCIATED_BUSIF s_axis:m_axis, ", "m_axis_tlast", "interface:axis:1.0 m_axis TLAST")
    clocked, port, meaning = {
        None: streams,
        "dma": streams,
        "axi4-lite": ("ASSOCIATED_BUSIF s_axi, ", "s_axi_wstrb", "interface:aximm:1.0 s_axi WSTRB"),
        "apb": ("ASSOCIATED_BUSIF s_apb, ", "s_apb_penable", "interface:apb:1.0 s_apb PENABLE"),
        "wishbone": ("", "irq", "signal:interrupt:1.0 irq INTERRUPT"),
    }[bus]
    assert attributes["clk"]["PARAMETER"] == f"{clocked}ASSOCIATED_RESET rst"
    assert attributes[port]["INFO"] == f"xilinx.com:{meaning}"
    assert all(found or name.startswith("wb_") for name, found in attributes.items())
