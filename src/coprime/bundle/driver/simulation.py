# SPDX-License-Identifier: Apache-2.0
"""`simulation/`: what builds the driver and the simulated RTL as a library for the user's PC."""

from coprime.bundle.driver.joining import LIBRARY, named
from coprime.bundle.rendering import render


def simulation_sources(name: str, bus: str) -> dict[str, str]:
    """The header and the bus master by their file names, with `name` before each function's."""
    texts = (
        (LIBRARY / "simulation" / f"simulation.{kind}").read_text(encoding="utf-8") for kind in ("h", "cpp")
    )
    header, master = named(texts, name)
    chosen = f'#include "{name}_simulation.h"\n\n#define CP_BUS_{bus.upper().replace("-", "_")}\n'
    return {
        f"{name}_simulation.h": header,
        f"{name}_simulation.cpp": master.replace('#include "simulation.h"\n', chosen),
    }


def simulation_files(top: str, bus: str, has_roms: bool) -> dict[str, str]:
    """The folder's files, by their paths in the bundle."""
    files = {
        "Makefile": render("driver/Makefile", top=top, has_roms=has_roms),
        **simulation_sources(top, bus),
    }
    return {f"simulation/{name}": text for name, text in files.items()}
