# SPDX-License-Identifier: Apache-2.0
"""Everything that a bundle holds."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from coprime.bundle.assembly import hardware_of
from coprime.bundle.datasheet import datasheet_text
from coprime.bundle.flat import as_verilog
from coprime.bundle.form import Form, interface_of, system_bus_of
from coprime.bundle.install import install
from coprime.bundle.manifest import MANIFEST, manifest_text
from coprime.bundle.neighbour import with_waivers
from coprime.bundle.rendering import render
from coprime.bundle.vendors import vendor_files
from coprime.cores.system import System
from coprime.model.spec import Spec
from coprime.progress import activity
from coprime.version import VERSION

_HDL = (".sv", ".v")
_LICENCE = "SPDX-License-Identifier: Apache-2.0"


@dataclass(frozen=True)
class Bundle:
    """A bundle on disk."""

    directory: Path
    top: str
    files: tuple[str, ...]
    """Paths relative to `directory`."""
    spec: Spec | System
    """The core or the system in it, as it was fitted."""


def generate(
    spec: Spec | System,
    directory: str | Path,
    name: str | None = None,
    *,
    target: str | None = None,
    **form: Unpack[Form],
) -> Bundle:
    """Write the bundle for `spec`, with `name` as its top module. The same call gives the same bytes.

    With `target`, its multipliers and memories are fitted to that FPGA family.
    """
    with activity("Generating the bundle"):
        spec = spec if target is None else spec.fitted_to(target)
        hardware = hardware_of(spec, name, target=target, **(form | {"verilog": False}))
        top, flat = hardware.top, bool(form.get("verilog"))
        if isinstance(spec, System):
            bus = system_bus_of(spec, form)
            form["bus"], cores = bus.name, {f"{top}_{name}": each for name, each in spec.cores.items()}
            ports, testbench, further, datasheet = (
                bus.all_ports,
                bus.testbench(top),
                bus.files(top),
                bus.datasheet,
            )
        else:
            interface, cores = interface_of(spec, form), {top: spec}
            ports, testbench, further = (
                interface.all_ports,
                interface.testbench(spec, top),
                interface.files(spec, top),
            )
            datasheet = partial(
                datasheet_text, spec, interface=interface, about_bus=interface.datasheet(spec, top)
            )
        listings = {
            f"{prefix}_{key}.lst": f"; {_LICENCE}\n{rom.listing}"
            for prefix, core in cores.items()
            for key, rom in core.design().roms.items()
            if rom.listing
        }
        values: dict[str, Any] = {
            "top": top,
            "hardware": hardware,
            "flat": flat,
            "testbench": testbench,
            "target": target,
        }
        written = {**testbench, **vendor_files(hardware, ports, flat)}
        files = {
            **hardware.sources,
            **hardware.roms,
            **(as_verilog(hardware).sources if flat else {}),
            **listings,
            **{path: with_waivers(text) if path.endswith(_HDL) else text for path, text in written.items()},
            **further,
            "files.f": "".join(f"{path}\n" for path in hardware.sources),
            "tb.f": "".join(f"{path}\n" for path in testbench if path.endswith(_HDL)),
            f"{top}.core": render("fusesoc.core", spec=spec, version=VERSION, **values),
            "datasheet.md": datasheet(listings=listings, **values),
        }
        files[MANIFEST] = manifest_text(spec, top, files, form, target)
        install(Path(directory), files)
    return Bundle(Path(directory), top, tuple(sorted(files)), spec)
