# SPDX-License-Identifier: Apache-2.0
"""The C driver reaches a core that `add_core` put on each of LiteX's buses, at each width, with no CPU."""

import sys
from itertools import product
from pathlib import Path

import pytest

from coprime import NttEngine
from coprime.bundle import Hardware
from coprime.sim import verilator
from coprime.sim.compiler import compile_all
from tests.support import tool

SPEC = NttEngine(n=128, q=65537, lanes=2, max_rows=1, max_columns=1)  # Beats of two words, and a long answer.

SOC = """
import json, sys
from pathlib import Path

from litex.build.generic_platform import CRG, Pins
from litex.build.sim import SimPlatform
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import axi, wishbone

from coprime import NttEngine
from coprime.litex import add_core

host, standard, width, options = sys.argv[1:]
bus = axi.AXIInterface(data_width=64) if host == "axi" else wishbone.Interface(data_width=32)
platform = SimPlatform("SIM", [("clk", 0, Pins(1)), *bus.get_ios("host")])
soc = SoCCore(
    platform, 50e6, cpu_type=None, with_uart=False, integrated_sram_size=64,
    bus_standard=standard, bus_data_width=int(width),
)
soc.crg = CRG(platform.request("clk"))
soc.bus.add_master("host", bus)
soc.comb += bus.connect_to_pads(platform.request("host"), mode="slave")
core = add_core(soc, NttEngine(**json.loads(options)), "dut")
soc.finalize()
platform.get_verilog(soc.get_fragment(), name="soc").write("soc.v")
constants = f"enum {{ ORIGIN = {core.origin}, N = {core.bundle.spec.n} }};"
Path("chosen.h").write_text(f"#define {host.upper()}\\n{constants}")
"""


def systems():
    for each in product(("wishbone", "axi"), ("wishbone", "axi-lite", "axi"), (32, 64)):
        yield pytest.param(*each, marks=[] if each == ("wishbone", "axi-lite", 64) else [pytest.mark.slow])


@pytest.mark.parametrize(("host", "standard", "width"), list(systems()))
def test_a_transform_comes_back_whole(tmp_path, host, standard, width):
    tool(tmp_path, sys.executable, "-c", SOC, host, standard, str(width), SPEC.model_dump_json())
    hardware = Hardware("soc", dict.fromkeys(("soc.v", "build/dut/dut.v"), ""))
    objects = verilator.model_objects(tmp_path, hardware, Path(__file__).with_name("host.cpp"))
    compile_all(tmp_path, [[*objects, "-o", "host"]])

    operands = SPEC.accept({"command": "forward", "a": [i * i + 1 for i in range(SPEC.n)]})
    [transform] = SPEC.command_for(operands).reference(operands).values.values()
    printed = tool(tmp_path, str(tmp_path / "host")).split()
    assert printed == [str(each) for each in (0, 0, *transform, 0, *transform)]
