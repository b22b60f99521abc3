# SPDX-License-Identifier: Apache-2.0
"""What planners and reports know of FPGA families: their multipliers, and the weights of `elut`."""

from collections.abc import Mapping
from typing import Literal

from coprime.errors import InputError, excerpt

LUTS_PER_DSP = 409.6
LUTS_PER_BRAM18 = 464.8

Dsp = Literal["27x27", "27x18", "25x18", "18x18", "16x16"]
"""The widths of a DSP block's two signed ports: Intel, UltraScale, 7-series, ECP5 or Gowin, and iCE40."""

FAMILIES: Mapping[str, Dsp] = {
    "xc7": "25x18",
    "xcup": "27x18",
    "cyclonev": "27x27",
    "ecp5": "18x18",
    "ice40": "16x16",
    "gowin": "18x18",
}
"""What `--target` takes, and each family's multiplier."""


def dsp_ports(dsp: Dsp) -> tuple[int, int]:
    """The wider port's bits and the narrower's."""
    wide, narrow = dsp.split("x")
    return int(wide), int(narrow)


def unsigned_ports(dsp: Dsp) -> tuple[int, int]:
    """The same for unsigned factors. A port loses a bit to the sign, except on iCE40."""
    wide, narrow = dsp_ports(dsp)
    return (wide, narrow) if dsp == "16x16" else (wide - 1, narrow - 1)


def dsp_option(target: str) -> Mapping[str, str]:
    """The `dsp` option that suits a synthesis target."""
    return {"dsp": FAMILIES[target]} if target in FAMILIES else {}


def checked_family(name: str) -> str:
    """`name`, or `InputError` if no family has it."""
    if name not in FAMILIES:
        raise InputError(f"there is no target {excerpt(name)}; choose from {', '.join(FAMILIES)}")
    return name
