# SPDX-License-Identifier: Apache-2.0
"""A core as a peripheral of a LiteX SoC."""

import json
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from coprime.bundle import Bundle, generate, hardware_of
from coprime.bundle.bus.registers import ADDRESS_BITS
from coprime.bundle.names import checked_name
from coprime.cores.system import System
from coprime.errors import InputError, ToolError
from coprime.model.spec import Spec
from coprime.system import platforms


@dataclass(frozen=True)
class Peripheral:
    """A core in a SoC. LiteX's headers give its address as `NAME_BASE`, and its line as `NAME_INTERRUPT`."""

    bundle: Bundle
    origin: int
    """The address of its registers."""
    interrupt: int | None
    """None if the CPU has no interrupts."""

    @property
    def driver_source(self) -> Path:
        """The C file to compile with the firmware. Its header is beside it."""
        return self.bundle.directory / "driver" / f"{self.bundle.top}.c"

    @property
    def driver_header(self) -> Path:
        """The file that the firmware includes."""
        return self.driver_source.with_suffix(".h")


def require_litex(*modules: str) -> None:
    """Raise `ToolError` unless LiteX is installed, and these modules of the same extra."""
    for module in ("litex", "migen", *modules):
        if find_spec(module) is None:
            raise ToolError(
                f"this needs {module}, which is missing; install it with: pip install 'coprime[litex]'"
            )


def add_core(
    soc: Any,
    spec: Spec | System,
    name: str | None = None,
    *,
    directory: str | Path | None = None,
    origin: int | None = None,
    verilog: bool = True,
    target: str | None = None,
) -> Peripheral:
    """Put `spec` on the bus of a LiteX SoC, with an uncached region and an interrupt, all called `name`.

    Its bundle, driver included, is written to `directory`, by default `build/NAME`. It gets a free address
    unless `origin` is given, and is fitted to the platform's FPGA unless `target` names a family. The SoC
    gets the flat Verilog, which every toolchain reads, or with `verilog=False` the SystemVerilog.
    """
    require_litex()
    name = f"coprime_{spec.core}" if name is None else checked_name(name)
    if hasattr(soc, name) or name in soc.bus.regions:
        raise InputError(f"the SoC already has something called {name}; give add_core another name")
    if soc.finalized:
        raise InputError("the SoC is finalised; call add_core before you build it")
    lines = min(soc.irq.n_locs, len(soc.cpu.interrupt)) if soc.irq.enabled else 0
    if soc.irq.enabled and name not in soc.irq.locs and set(range(lines)) <= set(soc.irq.locs.values()):
        raise InputError("the SoC has no free interrupt")
    origin = platforms.free_origin(soc) if origin is None else platforms.checked_origin(soc, origin)
    target = platforms.family_of(soc.platform) if target is None else target
    if target is None and (similar := platforms.multipliers_of(soc.platform)):
        spec = spec.fitted_to(similar)

    folder = Path("build", name) if directory is None else Path(directory)
    bundle = generate(spec, folder.absolute(), name, target=target, bus="wishbone", verilog=verilog)
    for source in [f"{name}.v"] if verilog else (bundle.directory / "files.f").read_text().split():
        soc.platform.add_source(str(bundle.directory / source))
    parameters = {}
    if not verilog and hardware_of(bundle.spec, bus="wishbone").roms:
        # LiteX puts quotes around a string and escapes nothing in it.
        prefix = (bundle.directory / f"{name}_").as_posix()
        parameters["p_ROM_PREFIX"] = json.dumps(prefix, ensure_ascii=False)[1:-1]
    attach(soc, name, origin, **parameters)
    return Peripheral(bundle, origin, soc.irq.locs.get(name))


def attach(soc: Any, name: str, origin: int, **parameters: str) -> None:
    """Instantiate the top module `name` of a Wishbone bundle, and join it to the bus and to an interrupt."""
    from litex.soc.integration.soc import SoCRegion
    from litex.soc.interconnect import wishbone
    from migen import ClockSignal, Instance, Module, ResetSignal, Signal

    bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
    done, refused, irq = (Signal(name=f"{name}_{signal}") for signal in ("ack", "err", "irq"))
    module = Module()
    module.ev = SimpleNamespace(irq=irq)  # Where LiteX looks for a peripheral's interrupt.
    # Some of LiteX's CPUs ignore ERR, and would wait for ever. The driver reads of a refusal.
    module.comb += bus.ack.eq(done | refused)
    module.specials += Instance(
        name,
        **parameters,
        i_clk=ClockSignal(),
        i_rst=ResetSignal(),
        i_wb_cyc_i=bus.cyc,
        i_wb_stb_i=bus.stb,
        i_wb_we_i=bus.we,
        i_wb_adr_i=bus.adr[: ADDRESS_BITS - 2],
        i_wb_sel_i=bus.sel,
        i_wb_dat_i=bus.dat_w,
        o_wb_dat_o=bus.dat_r,
        o_wb_ack_o=done,
        o_wb_err_o=refused,
        o_irq=irq,
    )

    soc.bus.add_slave(name, bus, SoCRegion(origin=origin, size=platforms.REGION_BYTES, cached=False))
    soc.add_module(name, module)
    if soc.irq.enabled:
        soc.irq.add(name, use_loc_if_exists=True)
