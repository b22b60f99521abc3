# SPDX-License-Identifier: Apache-2.0
"""The SoC: VexRiscv, ROM, RAM, a timer, a UART, a port to the memory outside, and places for cores.

This is a program, `python -m ... ROM_BYTES RAM_BYTES NAME...`, because LiteX keeps global state and logs as
it works. It writes the Verilog and LiteX's headers into the current folder. It knows only the cores' names.
"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from litex.build.generic_platform import GenericPlatform, Pins, Subsignal
from litex.soc.integration import export
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone
from migen import ClockDomain, Mux

from coprime.system import board
from coprime.system.peripheral import attach
from coprime.system.platforms import free_origin

_MEMORY_PINS = {
    "address": (board.MEMORY_BYTES // 4 - 1).bit_length(),
    "read": 32,
    "written": 32,
    "strobes": 4,
}
_PINS = [
    ("clk", 0, Pins(1)),
    ("rst", 0, Pins(1)),
    ("serial", 0, Subsignal("tx", Pins(1)), Subsignal("rx", Pins(1))),
    ("memory", 0, *(Subsignal(name, Pins(bits)) for name, bits in _MEMORY_PINS.items())),
]


def soc_with(rom_bytes: int, ram_bytes: int, cores: Iterable[str]) -> Any:
    """The ROM's contents are a stand-in: its file is replaced once the firmware is compiled."""
    platform = GenericPlatform("", _PINS, name=board.TOP)
    soc = SoCCore(
        platform,
        board.CLOCK_HZ,
        cpu_type="vexriscv",
        integrated_rom_size=rom_bytes,
        integrated_rom_init=[0] * (rom_bytes // 4),
        integrated_sram_size=ram_bytes,
        uart_baudrate=board.CLOCK_HZ // board.CYCLES_A_BIT,
        with_ctrl=False,
    )
    soc.cd_sys = ClockDomain()
    soc.comb += [soc.cd_sys.clk.eq(platform.request("clk")), soc.cd_sys.rst.eq(platform.request("rst"))]

    pins, bus = platform.request("memory"), wishbone.Interface(data_width=32, address_width=32)
    is_asked = bus.cyc & bus.stb & ~bus.ack
    soc.comb += [
        pins.address.eq(bus.adr),
        pins.written.eq(bus.dat_w),
        pins.strobes.eq(Mux(is_asked & bus.we, bus.sel, 0)),
    ]
    soc.sync += [bus.dat_r.eq(pins.read), bus.ack.eq(is_asked)]
    soc.bus.add_slave("memory", bus, SoCRegion(origin=board.MEMORY_ORIGIN, size=board.MEMORY_BYTES))

    for name in cores:
        attach(soc, name, free_origin(soc))
    return soc


def write(soc: Any) -> None:
    """`rtl/` gets every Verilog file, and `include/` the addresses."""
    soc.finalize()
    fragment = soc.get_fragment()
    soc.platform.finalize(fragment)
    verilog = soc.platform.get_verilog(fragment, name=board.TOP)
    for folder in ("rtl", "include"):
        Path(folder).mkdir()
    Path("rtl", f"{board.TOP}.v").write_text(verilog.main_source)
    for name, text in verilog.data_files.items():
        Path(name).write_text(text)
    for source, *_ in soc.platform.sources:
        shutil.copy(source, "rtl")
    addresses = export.get_csr_header(
        soc.csr_regions, soc.constants, soc.mem_regions["csr"].origin, with_access_functions=False
    )
    Path("include", "csr.h").write_text(addresses)
    Path("include", "mem.h").write_text(export.get_mem_header(soc.mem_regions))
    Path("include", "regions.ld").write_text(export.get_linker_regions(soc.mem_regions))


if __name__ == "__main__":
    write(soc_with(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
