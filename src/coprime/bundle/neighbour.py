# SPDX-License-Identifier: Apache-2.0
"""Making a source file indifferent to the compiler directives of the user's files.

`timescale` and `default_nettype` stay in force from one file to the next, and a file cannot put back
the values that it found. So a bundle sets neither, and is written to need neither.
"""

import re
from collections.abc import Iterable

# Comments and subroutines match first, so that what is left of `input` and `output` is in a module's header.
_DIRECTION = re.compile(
    r"//[^\n]*|\b(function|task)\b.*?\bend\1\b|\b(?P<direction>input|output)\s+(?!\s|wire\b|var\b)", re.DOTALL
)
_DIRECTIONS = {"input": "input  wire ", "output": "output      "}
_HEADER = re.compile(r"(?://.*\n)*")


def with_net_types(text: str) -> str:
    """Say `wire` on each input port, which otherwise takes the default net type, and that may be none."""
    return _DIRECTION.sub(lambda match: _DIRECTIONS.get(match["direction"], match[0]), text)


def with_waivers(text: str, further: Iterable[str] = ()) -> str:
    """Let Verilator take this file, which has no time scale, beside files that have one.

    `further` names other warnings to waive. The waivers end where the file does.
    """
    header = _HEADER.findall(text)[0]
    waivers = "".join(f"// verilator lint_off {warning}\n" for warning in ("TIMESCALEMOD", *further))
    return f"{header}\n// verilator lint_save\n{waivers}{text[len(header) :]}// verilator lint_restore\n"
