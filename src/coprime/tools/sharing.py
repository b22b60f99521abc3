# SPDX-License-Identifier: Apache-2.0
"""Merging identical modules, so that a lane that stands 512 times is mapped once, and taking them apart.

`read_slang` makes one module for each instance. Two are merged when their RTLIL is the same but for
comments on its origin and the numbers in generated names.
"""

import re
from dataclasses import dataclass

_MODULE = re.compile(r"^((?:attribute .*\n)*)module (\S+)\n((?: .*\n|\n)*)end\n", re.MULTILINE)
_ORIGIN = re.compile(r"^ *attribute \\(?:src|hdlname) .*\n", re.MULTILINE)
_SERIAL = re.compile(r"\$\d+")
_CELL_TYPE = re.compile(r"(?<=^  cell )\S+", re.MULTILINE)
_PORT = re.compile(r"^  wire .*\b(?:input|output|inout) \d+ .*\n", re.MULTILINE)

UNIT = "unit"


@dataclass(frozen=True)
class Unit:
    """One module as a design of its own, named UNIT. The modules that it instantiates are black boxes."""

    rtlil: str
    boxes: dict[str, str]
    """For each black box, the module that it stands for."""


def units(rtlil: str) -> dict[str, Unit]:
    """Each module of a design, by its RTLIL name."""
    bodies = {name: body for _, name, body in _MODULE.findall(rtlil)}

    def unit(body: str) -> Unit:
        inner = dict.fromkeys(cell for cell in _CELL_TYPE.findall(body) if cell in bodies)
        box_of = {module: f"box{i}" for i, module in enumerate(inner)}
        text = _CELL_TYPE.sub(lambda cell: f"\\{box_of[cell[0]]}" if cell[0] in box_of else cell[0], body)
        boxes = "".join(
            f"attribute \\blackbox 1\nmodule \\{box}\n{''.join(_PORT.findall(bodies[module]))}end\n"
            for module, box in box_of.items()
        )
        whole = f"{boxes}module \\{UNIT}\n{_canonical(text)}end\n"
        return Unit(whole, {box: module for module, box in box_of.items()})

    return {name: unit(body) for name, body in bodies.items()}


def merge_identical_modules(rtlil: str) -> str:
    """The same design with one copy of each distinct module."""
    while True:
        first_with_body: dict[str, str] = {}
        stand_in = {
            name: first_with_body.setdefault(_canonical(body), name)
            for _, name, body in _MODULE.findall(rtlil)
        }
        if len(first_with_body) == len(stand_in):
            return rtlil
        rtlil = _substitute(rtlil, stand_in)


def _substitute(rtlil: str, stand_in: dict[str, str]) -> str:
    rtlil = _MODULE.sub(lambda module: module[0] if stand_in[module[2]] == module[2] else "", rtlil)
    return _CELL_TYPE.sub(lambda cell: stand_in.get(cell[0], cell[0]), rtlil)


def _canonical(body: str) -> str:
    numbers: dict[str, str] = {}
    return _SERIAL.sub(
        lambda serial: numbers.setdefault(serial[0], f"${len(numbers)}"), _ORIGIN.sub("", body)
    )
