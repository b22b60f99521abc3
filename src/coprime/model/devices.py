# SPDX-License-Identifier: Apache-2.0
"""What planners and reports know of FPGA families: their multipliers, and the weights of `elut`."""

from collections.abc import Mapping
from typing import Literal

LUTS_PER_DSP = 409.6
LUTS_PER_BRAM18 = 464.8

Dsp = Literal["27x27", "27x18", "25x18", "18x18"]
"""The widths of a DSP block's two signed ports: Intel, UltraScale, 7-series or ECP5."""

_TARGET_DSP = {"xc7": "25x18", "xcup": "27x18", "cyclonev": "27x27", "ecp5": "18x18"}


def dsp_ports(dsp: Dsp) -> tuple[int, int]:
    """The wider port's bits and the narrower's."""
    wide, narrow = dsp.split("x")
    return int(wide), int(narrow)


def dsp_option(target: str) -> Mapping[str, str]:
    """The `dsp` option that suits a synthesis target."""
    return {"dsp": _TARGET_DSP[target]} if target in _TARGET_DSP else {}
