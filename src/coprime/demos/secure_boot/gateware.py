# SPDX-License-Identifier: Apache-2.0
"""The SoC: VexRiscv, a boot ROM, RAM, a timer, a UART, a port to flash memory, and one core.

This is a program, `python -m ... CORE OPTIONS`, because LiteX keeps global state and logs as it works.
It writes the Verilog and LiteX's headers into the current folder.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from litex.build.generic_platform import GenericPlatform, Pins, Subsignal
from litex.soc.integration import export
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone
from migen import ClockDomain

from coprime.cores.registry import core_class
from coprime.demos.secure_boot import board
from coprime.litex import add_core
from coprime.model.spec import Spec

_FLASH_ADDRESS_BITS = (board.FLASH_BYTES // 4 - 1).bit_length()
_PINS = [
    ("clk", 0, Pins(1)),
    ("rst", 0, Pins(1)),
    ("serial", 0, Subsignal("tx", Pins(1)), Subsignal("rx", Pins(1))),
    ("flash", 0, Subsignal("address", Pins(_FLASH_ADDRESS_BITS)), Subsignal("data", Pins(32))),
]


def boot_soc(spec: Spec) -> Any:
    """The ROM's contents are a stand-in: its file is replaced once the firmware is compiled."""
    platform = GenericPlatform("", _PINS, name=board.TOP)
    soc = SoCCore(
        platform,
        board.CLOCK_HZ,
        cpu_type="vexriscv",
        integrated_rom_size=board.ROM_BYTES,
        integrated_rom_init=[0] * (board.ROM_BYTES // 4),
        integrated_sram_size=board.RAM_BYTES,
        uart_baudrate=board.CLOCK_HZ // board.CYCLES_A_BIT,
        with_ctrl=False,
    )
    soc.cd_sys = ClockDomain()
    soc.comb += [soc.cd_sys.clk.eq(platform.request("clk")), soc.cd_sys.rst.eq(platform.request("rst"))]

    pins, flash = platform.request("flash"), wishbone.Interface(data_width=32, address_width=32)
    soc.comb += pins.address.eq(flash.adr)
    soc.sync += [flash.dat_r.eq(pins.data), flash.ack.eq(flash.cyc & flash.stb & ~flash.ack)]
    soc.bus.add_slave("flash", flash, SoCRegion(origin=0x2000_0000, size=board.FLASH_BYTES, mode="r"))

    add_core(soc, spec, board.CORE_NAME, directory="bundle")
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
    write(boot_soc(core_class(sys.argv[1])(**json.loads(sys.argv[2]))))
