# SPDX-License-Identifier: Apache-2.0
"""Merging identical modules, so that a lane that stands 512 times is mapped once.

`read_slang` makes one module for each instance. Two are merged when their RTLIL is the same but for
comments on its origin and the numbers in generated names.
"""

import re

_MODULE = re.compile(r"^((?:attribute .*\n)*)module (\S+)\n((?: .*\n|\n)*)end\n", re.MULTILINE)
_ORIGIN = re.compile(r"^ *attribute \\(?:src|hdlname) .*\n", re.MULTILINE)
_SERIAL = re.compile(r"\$\d+")
_CELL_TYPE = re.compile(r"(?<=^  cell )\S+", re.MULTILINE)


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
