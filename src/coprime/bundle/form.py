# SPDX-License-Identifier: Apache-2.0
"""The forms in which a bundle can offer a core."""

from typing import TypedDict

from coprime.bundle.bus import DMA_WIDTHS, REGISTER_BUSES, SystemBus, dma_bus, register_bus
from coprime.bundle.interface import Interface, stream_ports
from coprime.cores.system import System
from coprime.errors import InputError, excerpt
from coprime.model.spec import Spec

BUSES = (*REGISTER_BUSES, "dma")


class Form(TypedDict, total=False):
    """Keywords that `generate`, `simulate`, `verify` and `synthesise` all take."""

    verilog: bool
    """Use the flat Verilog-2005 file."""
    bus: str | None
    """The top module's ports: a register interface or DMA streams, in place of the core's own streams."""
    bus_width: int | None
    """The width of the DMA streams."""


def interface_of(spec: Spec, form: Form) -> Interface:
    """The ports that the top module has in this form."""
    bus, width = _checked(form)
    if bus is None:
        return Interface(stream_ports(spec))
    return dma_bus(spec, width) if bus == "dma" else register_bus(spec, bus)


def system_bus_of(system: System, form: Form) -> SystemBus:
    """The same for a system, which always has registers: by default behind AXI4-Lite."""
    if form.get("bus") == "dma" or form.get("bus_width") is not None:
        raise InputError(
            f"a system has 32-bit registers and no DMA; choose --bus from {', '.join(REGISTER_BUSES)}"
        )
    return SystemBus(system, _checked(form)[0] or "axi4-lite")


def _checked(form: Form) -> tuple[str | None, int | None]:
    bus, width = form.get("bus"), form.get("bus_width")
    if unknown := [name for name in form if name not in Form.__annotations__]:
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    if bus is not None and bus not in BUSES:
        raise InputError(f"there is no bus {excerpt(bus)}; choose from {', '.join(BUSES)}")
    if width is not None and bus != "dma":
        raise InputError("--bus-width needs --bus dma; the other buses have 32 bits")
    if width is not None and (type(width) is not int or width not in DMA_WIDTHS):
        raise InputError(f"--bus-width must be a power of two from {DMA_WIDTHS[0]} to {DMA_WIDTHS[-1]}")
    return bus, width
