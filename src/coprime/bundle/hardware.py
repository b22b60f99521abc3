# SPDX-License-Identifier: Apache-2.0
"""The synthesisable part of a bundle. Simulation and synthesis read these same files."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Unpack

from coprime.bundle.flat import flat_verilog
from coprime.bundle.form import Form, interface_of
from coprime.bundle.interface import stream_ports
from coprime.bundle.names import checked_name
from coprime.bundle.neighbour import with_net_types, with_waivers
from coprime.bundle.rendering import memory_file, render
from coprime.model.devices import checked_family
from coprime.model.spec import Spec
from coprime.tools.cache import digest

RTL_FOLDERS = [Path(__file__).parent.parent]
"""Where the modules are found, at any depth."""

_LIBRARY_NAME = re.compile(r"\bcp_\w+")
_COMMENT = re.compile(r"//.*")
_SIMULATION_ONLY = re.compile(r"`ifndef SYNTHESIS\b[^`]*`endif")
_FOR_ICE40 = re.compile(r"^ *\(\*.*\*\) +// iCE40: .*\n", re.MULTILINE)
"""An attribute that iCE40 needs. A bundle that is fitted to another family goes without."""


@dataclass(frozen=True)
class Hardware:
    """A top module with all that it needs. Keys are paths within the bundle."""

    top: str
    sources: Mapping[str, str]
    """SystemVerilog or Verilog, in compile order."""
    roms: Mapping[str, str] = field(default_factory=dict)
    keep_hierarchy: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the logic, but not with comments or white space."""
        return self._digest(lambda text: text)

    @cached_property
    def synthesis_fingerprint(self) -> str:
        """The same, but blind to the checks that only a simulator reads."""
        return self._digest(lambda text: _SIMULATION_ONLY.sub("", text))

    def _digest(self, seen: Callable[[str], str]) -> str:
        code = [(path, seen(_COMMENT.sub("", text)).split()) for path, text in self.sources.items()]
        return digest(self.top, code, dict(self.roms), self.keep_hierarchy, *self.apart)

    def write(self, folder: Path) -> None:
        """Put the files in a scratch folder."""
        write_files(folder, {**self.sources, **self.roms})

    def as_verilog(self) -> "Hardware":
        """The same design as the one file `TOP.v`."""
        return Hardware(self.top, {f"{self.top}.v": flat_verilog(self)})


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """Write text files under `folder`, with the same bytes on every system."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def hardware_of(
    spec: Spec, name: str | None = None, *, target: str | None = None, **form: Unpack[Form]
) -> Hardware:
    """The RTL for a spec. Every module's name starts with the top's, so bundles never clash.

    Its memories suit the family `target`. With none, it maps on every family.
    """
    top = f"coprime_{spec.core}" if name is None else checked_name(name)
    design, interface = spec.design(), interface_of(spec, form)
    modules = _modules_under([each.module for each in (design, interface.adapter) if each])
    if target is not None and checked_family(target) != "ice40":
        modules = {module: _FOR_ICE40.sub("", text) for module, text in modules.items()}

    def rename(match: re.Match[str]) -> str:
        return f"{top}_{match[0]}" if match[0] in modules else match[0]

    sources = {f"rtl/{top}_{module}.sv": _LIBRARY_NAME.sub(rename, text) for module, text in modules.items()}
    sources[f"rtl/{top}.sv"] = render(
        "top.sv", top=top, spec=spec, design=design, interface=interface, streams=stream_ports(spec)
    )
    sources = {path: with_waivers(with_net_types(text)) for path, text in sources.items()}
    roms = {f"{top}_{key}.mem": memory_file(rom.width, rom.words) for key, rom in design.roms.items()}
    kept, apart = (
        tuple(f"{top}_{module}" for module in each) for each in (design.keep_hierarchy, design.apart)
    )
    hardware = Hardware(top, sources, roms, kept, apart)
    return hardware.as_verilog() if form.get("verilog") else hardware


def _modules_under(roots: Iterable[str]) -> dict[str, str]:
    """The text of `roots` and of each library module and package that they name, those named first."""
    library = {path.stem: path for folder in RTL_FOLDERS for path in folder.rglob("cp_*.sv")}
    found: dict[str, str] = {}
    seen: set[str] = set()

    def visit(modules: Iterable[str]) -> None:
        for module in modules:
            if module not in seen:
                seen.add(module)
                text = library[module].read_text(encoding="utf-8")
                visit(name for name in _LIBRARY_NAME.findall(_COMMENT.sub("", text)) if name in library)
                found[module] = text

    visit(roots)
    return found
