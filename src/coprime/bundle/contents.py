# SPDX-License-Identifier: Apache-2.0
"""Everything that a bundle holds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from coprime.bundle.form import Form, interface_of
from coprime.bundle.hardware import hardware_of
from coprime.bundle.install import install
from coprime.bundle.manifest import MANIFEST, manifest_text
from coprime.bundle.rendering import render
from coprime.model.spec import Spec
from coprime.progress import activity
from coprime.version import VERSION


@dataclass(frozen=True)
class Bundle:
    """A bundle on disk."""

    directory: Path
    top: str
    files: tuple[str, ...]
    """Paths relative to `directory`."""


def generate(spec: Spec, directory: str | Path, name: str | None = None, **form: Unpack[Form]) -> Bundle:
    """Write the bundle for `spec`, with `name` as its top module. The same call gives the same bytes."""
    with activity("Generating the bundle"):
        hardware = hardware_of(spec, name, **(form | {"verilog": False}))
        flat = hardware.as_verilog().sources if form.get("verilog") else {}
        top = hardware.top
        interface = interface_of(spec, form)
        testbench = interface.testbench(spec, top)
        listings = {f"{top}_{key}.lst": rom.listing for key, rom in spec.design().roms.items() if rom.listing}
        values = {"top": top, "spec": spec, "hardware": hardware, "listings": listings, "version": VERSION}
        values |= {"interface": interface, "testbench": testbench, "flat": flat}
        files = {
            **hardware.sources,
            **hardware.roms,
            **flat,
            **listings,
            **testbench,
            **interface.files(spec, top),
            "files.f": "".join(f"{path}\n" for path in hardware.sources),
            "tb.f": "".join(f"{path}\n" for path in testbench if path.endswith(".sv")),
            f"{top}.core": render("fusesoc.core", **values),
            "vivado.tcl": render("vivado.tcl", **values),
            "quartus.tcl": render("quartus.tcl", **values),
            "datasheet.md": render("datasheet.md", sheet=spec.datasheet(), **values),
        }
        files[MANIFEST] = manifest_text(spec, top, files, form)
        install(Path(directory), files)
    return Bundle(Path(directory), top, tuple(sorted(files)))
