# SPDX-License-Identifier: Apache-2.0
"""One driver for a system: the library once, and each core's table and own C under names of their own."""

import re
from collections.abc import Mapping
from dataclasses import replace

from coprime.bundle.driver.files import core_texts, named_files, shared_headers
from coprime.bundle.driver.joining import LIBRARY, Joiner
from coprime.bundle.rendering import render
from coprime.cores.system.spec import WINDOW_BYTES, System
from coprime.errors import InputError

_NAME = re.compile(r"\b(?P<prefix>bundle|BUNDLE|cp|CP)(?P<rest>_\w+)")


def system_driver_files(
    system: System, top: str, identities: Mapping[str, Mapping[str, int]]
) -> dict[str, str]:
    """The header and the source, by their paths in the bundle."""
    drivers = {name: spec.driver() for name, spec in system.cores.items()}
    shared = Joiner(LIBRARY / "system")
    joiners = {name: Joiner(driver.folder, shared) for name, driver in drivers.items()}
    common = shared.joined(["system.h", *shared_headers([*drivers.values()])])
    own_headers = {name: joiners[name].joined(driver.headers) for name, driver in drivers.items()}
    table_types = shared.joined(["frames.h"])
    own_sources = {
        name: joiners[name].joined(driver.sources) + joiners[name].sources_due()
        for name, driver in drivers.items()
    }
    library = shared.sources_due()

    in_library = shared.names_in_use() - {"cp_own_core"}
    owners = dict.fromkeys(in_library | {"BUNDLE_CORES", "BUNDLE_DRIVER_H"}, "")
    headers: dict[str, str] = {}
    sources: dict[str, str] = {}
    limits: dict[str, int] = {}
    for index, (name, driver) in enumerate(drivers.items()):
        # What a core tells the library is the size of a buffer, and the largest serves all.
        told = {
            key: value
            for key, value in driver.constants.items()
            if key in in_library and isinstance(value, int)
        }
        limits |= {key: max(value, limits.get(key, 0)) for key, value in told.items()}
        own = replace(
            driver, constants={key: value for key, value in driver.constants.items() if key not in told}
        )
        parts = {"own_headers": own_headers[name], "own_sources": own_sources[name], "library": ""}
        texts = core_texts(system.cores[name], own, identities[name], is_whole=False, **parts)
        headers[name], sources[name] = (_set_apart(text, name, index, owners) for text in texts)

    header = render("system/driver.h", system=system, shared_headers=common, headers=headers)
    values = {"table_types": table_types, "shared_constants": limits, "window_bytes": WINDOW_BYTES}
    source = render("system/driver.c", system=system, sources=sources, library=library, **values)
    return named_files([header, source], top)


def _set_apart(text: str, core: str, index: int, owners: dict[str, str]) -> str:
    """Rename all that is not the library's. `owners` has each name's core, or "" for the library."""

    def renamed(match: re.Match[str]) -> str:
        prefix, rest = match["prefix"], match["rest"]
        if owners.get(match[0]) == "":
            return match[0]
        if prefix.lower() == "cp":
            return f"{prefix}{index}{rest}"
        name = f"{prefix}_{core if prefix.islower() else core.upper()}{rest}"
        if owners.setdefault(name, core) != core:
            raise InputError(f"a core called {core} would give the driver a second NAME{name[6:]}; rename it")
        return name

    return _NAME.sub(renamed, text)
