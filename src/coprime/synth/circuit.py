# SPDX-License-Identifier: Apache-2.0
"""A digest of the circuit that some RTL elaborates to, whatever its parts are called.

Yosys elaborates the design as it does for synthesis, and folds its constants. The netlist is then walked
back from the outputs, and each net is numbered as the walk meets it. So names, the order of statements,
the division into modules and logic that drives nothing leave no trace. Cells, their parameters and wiring,
memories' contents, initial values and synthesis attributes all do.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from coprime.bundle import Hardware
from coprime.tools.cache import cached, digest
from coprime.tools.yosys import load_command, package_version, run_yosys

_COMMANDS = ("memory_collect", "opt_expr -keepdc", "opt_clean", "write_json circuit.json")
_NAMES = ("src", "hdlname", "scopename", "unused_bits", "MEMID")
"""Attributes and parameters that only say what something is called, or where it was written."""
_CONSTANTS = ("0", "1", "x", "z")

_Json = Mapping[str, Any]


def circuit_digest(hardware: Hardware) -> str:
    """Equal for two texts only if they describe the same cells, wired alike."""

    def build(folder: Path) -> None:
        work, whole = folder / "work", (*hardware.keep_hierarchy, *hardware.apart)
        hardware.write(work)
        run_yosys(work, [load_command(work, hardware.top, hardware.sources, whole), *_COMMANDS])
        found = _design_digest(json.loads((work / "circuit.json").read_bytes())["modules"], hardware.top)
        shutil.rmtree(work)
        (folder / "digest").write_text(digest(found, bool(hardware.apart)))

    recipe = Path(__file__).read_text(encoding="utf-8")
    key = digest(hardware.synthesis_fingerprint, package_version("pyosys"), recipe)
    return (cached("synth", key, "Elaborating", build) / "digest").read_text()


def _design_digest(modules: Mapping[str, _Json], top: str) -> str:
    @cache
    def kind_of(name: str) -> tuple[str, list[str] | None]:
        """A module stands for its digest, and its ports count in the order of their declaration."""
        if name not in modules:
            return name, None
        state = hashlib.sha256()
        for part in _walk(modules[name], kind_of):
            state.update(repr(part).encode())
        return state.hexdigest(), list(modules[name]["ports"])

    return kind_of(top)[0]


def _walk(module: _Json, kind_of: Callable[[str], tuple[str, list[str] | None]]) -> Iterator[object]:
    """The parts of a module, in an order and with net numbers that follow from its wiring alone."""
    drivers = {
        net: cell
        for cell in module["cells"].values()
        for port, nets in cell["connections"].items()
        if cell["port_directions"][port] == "output"
        for net in nets
    }
    numbers: dict[int | str, int | str] = {constant: constant for constant in _CONSTANTS}
    # A cell that must be kept counts even if it drives nothing.
    queue = [cell for cell in module["cells"].values() if "keep" in cell["attributes"]]
    queued = set(map(id, queue))

    def numbered(nets: list[int | str]) -> list[int | str]:
        for net in nets:
            if net not in numbers:
                numbers[net] = len(numbers)
                if (cell := drivers.get(net)) and id(cell) not in queued:
                    queued.add(id(cell))
                    queue.append(cell)
        return [numbers[net] for net in nets]

    yield _unnamed(module["attributes"])
    for port in module["ports"].values():
        yield port["direction"], numbered(port["bits"])
    marked = [
        (marks, net["bits"]) for net in module["netnames"].values() if (marks := _unnamed(net["attributes"]))
    ]
    for marks, nets in marked:
        if "keep" in dict(marks):
            numbered(nets)
    for cell in queue:  # It grows as the walk goes on.
        kind, ports = kind_of(cell["type"])
        wiring = cell["connections"]
        yield kind, _unnamed(cell["parameters"]), _unnamed(cell["attributes"])
        yield [numbered(wiring.get(port, [])) for port in ports or sorted(wiring)]
    yield sorted(
        repr((marks, [numbers.get(net) for net in nets]))
        for marks, nets in marked
        if any(net in numbers for net in nets)
    )


def _unnamed(properties: _Json) -> list[tuple[str, object]]:
    return sorted((name, value) for name, value in properties.items() if name not in _NAMES)
