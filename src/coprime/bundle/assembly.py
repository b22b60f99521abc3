# SPDX-License-Identifier: Apache-2.0
"""From a spec to its hardware: a top module, and the hand-written modules that it needs."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from coprime.bundle.flat import as_verilog
from coprime.bundle.form import Form, interface_of
from coprime.bundle.hardware import COMMENT, Hardware
from coprime.bundle.interface import ACCESS, stream_ports
from coprime.bundle.names import checked_name
from coprime.bundle.neighbour import with_net_types, with_waivers
from coprime.bundle.rendering import memory_file, render
from coprime.model.devices import checked_family
from coprime.model.spec import Spec

RTL_FOLDERS = [Path(__file__).parent.parent]
"""Where the modules are found, at any depth."""

_LIBRARY_NAME = re.compile(r"\bcp_\w+")
_FOR_ICE40 = re.compile(r"^ *\(\*.*\*\) +// iCE40: .*\n", re.MULTILINE)
"""An attribute that iCE40 needs. A bundle that is fitted to another family goes without."""


def hardware_of(
    spec: Spec, name: str | None = None, *, target: str | None = None, **form: Unpack[Form]
) -> Hardware:
    """The RTL for a spec. Every module's name starts with the top's, so bundles never clash.

    Its memories suit the family `target`. With none, it maps on every family.
    """
    top = f"coprime_{spec.core}" if name is None else checked_name(name)
    design, interface = spec.design(), interface_of(spec, form)
    roots = [design.module, interface.adapter and interface.adapter.module, interface.front]
    modules = _modules_under(filter(None, roots))
    if target is not None and checked_family(target) != "ice40":
        modules = {module: _FOR_ICE40.sub("", text) for module, text in modules.items()}

    def rename(match: re.Match[str]) -> str:
        return f"{top}_{match[0]}" if match[0] in modules else match[0]

    sources = {f"rtl/{top}_{module}.sv": _LIBRARY_NAME.sub(rename, text) for module, text in modules.items()}
    sources[f"rtl/{top}.sv"] = render(
        "top.sv",
        top=top,
        spec=spec,
        design=design,
        interface=interface,
        streams=stream_ports(spec),
        access=ACCESS,
    )
    sources = {path: with_waivers(with_net_types(text)) for path, text in sources.items()}
    roms = {f"{top}_{key}.mem": memory_file(rom.width, rom.words) for key, rom in design.roms.items()}
    kept, apart = (
        tuple(f"{top}_{module}" for module in each) for each in (design.keep_hierarchy, design.apart)
    )
    hardware = Hardware(top, sources, roms, kept, apart)
    return as_verilog(hardware) if form.get("verilog") else hardware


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
                visit(name for name in _LIBRARY_NAME.findall(COMMENT.sub("", text)) if name in library)
                found[module] = text

    visit(roots)
    return found
