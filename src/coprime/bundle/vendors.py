# SPDX-License-Identifier: Apache-2.0
"""The files for Vivado and Quartus. They follow the vendors' manuals; neither tool has been run."""

from collections.abc import Sequence

from coprime.bundle.hardware import Hardware
from coprime.bundle.interface import Port
from coprime.bundle.rendering import render

# The start of a port's name, and the bus that Vivado knows such ports as. It knows no Wishbone.
_BUSES = {"s_axis": "axis", "m_axis": "axis", "s_axi": "aximm", "s_apb": "apb"}


def vendor_files(hardware: Hardware, ports: Sequence[Port], flat: bool) -> dict[str, str]:
    """The wrapper and the scripts. `flat` says whether the bundle has `TOP.v`, which Quartus needs."""
    top = hardware.top
    scripts = ["vivado.tcl", "vivado_build.tcl", "quartus.tcl", *(["quartus_build.tcl"] if flat else [])]
    return {
        f"{top}_wrapper.v": render("wrapper.v", top=top, ports=ports, attributes=_attributes(ports)),
        **{name: render(name, top=top, hardware=hardware, ports=ports, flat=flat) for name in scripts},
    }


def _attributes(ports: Sequence[Port]) -> dict[str, dict[str, str]]:
    """For each port that Vivado should recognise, its `X_INTERFACE_*` attributes (UG994)."""
    found: dict[str, dict[str, str]] = {}
    groups: list[str] = []
    for port in ports:
        group, _, signal = port.name.rpartition("_")
        if group in _BUSES:
            found[port.name] = {"INFO": f"xilinx.com:interface:{_BUSES[group]}:1.0 {group} {signal.upper()}"}
            if group not in groups:
                groups.append(group)
                if group == "s_axi":
                    found[port.name]["PARAMETER"] = "PROTOCOL AXI4LITE"
    clocked = [f"ASSOCIATED_BUSIF {':'.join(groups)}"] if groups else []
    for name, kind, signal, parameters in (
        ("clk", "clock", "CLK", [*clocked, "ASSOCIATED_RESET rst"]),
        ("rst", "reset", "RST", ["POLARITY ACTIVE_HIGH"]),
        ("irq", "interrupt", "INTERRUPT", ["SENSITIVITY LEVEL_HIGH"]),
    ):
        found[name] = {
            "INFO": f"xilinx.com:signal:{kind}:1.0 {name} {signal}",
            "PARAMETER": ", ".join(parameters),
        }
    return found
