# SPDX-License-Identifier: Apache-2.0
"""A system's cores behind one bus: each has its own block of registers, and they share the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from coprime.bundle.bus.register_bus import REGISTER_BUSES, RegisterBus, register_bus
from coprime.bundle.bus.script import script_testbench
from coprime.bundle.datasheet import datasheet_text
from coprime.bundle.driver import port_files, simulation_files, system_driver_files
from coprime.bundle.hardware import Hardware
from coprime.bundle.interface import ACCESS, Interface, Port
from coprime.bundle.rendering import render
from coprime.cores.system import System

_HEADING = re.compile(r"^(?=#+ )", re.MULTILINE)


@dataclass(frozen=True)
class SystemBus:
    """What `Interface` is to one core."""

    system: System
    name: str
    """What `--bus` takes."""

    @cached_property
    def buses(self) -> dict[str, RegisterBus]:
        """Each core's registers, as it would have them alone on this bus."""
        return {name: register_bus(spec, self.name) for name, spec in self.system.cores.items()}

    @property
    def outside(self) -> RegisterBus:
        """Any of those: its ports and its front are the system's."""
        return next(iter(self.buses.values()))

    def inside(self, name: str) -> Interface:
        """The interface of a core's module within the system."""
        ports = (*(replace(port, name=f"reg_{port.name}") for port in ACCESS), self.outside.ports[-1])
        return replace(self.buses[name], ports=ports, front=None)

    @property
    def ports(self) -> tuple[Port, ...]:
        return self.outside.ports

    @property
    def all_ports(self) -> tuple[Port, ...]:
        return self.outside.all_ports

    @property
    def adapter(self) -> object:
        return self.outside.adapter

    def window(self, hardware: Hardware, name: str) -> Hardware:
        """The system's `hardware` under a top that looks like a bundle of the one core `name`."""
        values = {"top": hardware.top, "ports": self.all_ports, "offset": self.system.offsets[name]}
        sources = {**hardware.sources, "tb/window.sv": render("system/window.sv", **values)}
        return replace(hardware, top=f"{hardware.top}_window", sources=sources)

    def testbench(self, top: str) -> Mapping[str, str]:
        return script_testbench(self.system, self.buses, top)

    def files(self, top: str) -> Mapping[str, str]:
        system, protocol = self.system, REGISTER_BUSES[self.name]
        has_roms = any(spec.design().roms for spec in system.cores.values())
        return {
            f"{top}.rdl": render(
                "system/registers.rdl", top=top, system=system, buses=self.buses, protocol=protocol
            ),
            **system_driver_files(system, top, {name: bus.identity for name, bus in self.buses.items()}),
            **simulation_files(top, self.name, has_roms),
            **port_files(top, system.cores.values()),
        }

    def file_uses(self, top: str) -> Mapping[str, str]:
        return self.outside.file_uses(top)

    def datasheet(self, top: str, **values: object) -> str:
        """The whole page. Each core's own sections stand one level lower than in a bundle of its own."""
        sections = []
        for name, spec in self.system.cores.items():
            text = datasheet_text(spec, "system/member.md", top=f"Core {name}", interface=self.buses[name])
            sections.append(_HEADING.sub("#", re.sub(r"<!--.*-->\n", "", text, count=1)))
        registers = render("bus/registers.md", top=top, bus=self.outside, is_system=True)
        shared = {"spec": self.system, "interface": self, "about_bus": registers}
        return render("system/datasheet.md", top=top, sections=sections, **shared, **values)
