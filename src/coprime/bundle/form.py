# SPDX-License-Identifier: Apache-2.0
"""The forms in which a bundle can offer a core."""

from typing import TypedDict

from coprime.bundle.interface import Interface, stream_ports
from coprime.model.spec import Spec

BUSES = ("axi4-lite", "apb", "wishbone", "dma")


class Form(TypedDict, total=False):
    """Keywords that `generate`, `simulate`, `verify` and `synthesise` all take."""

    verilog: bool
    """Use the flat Verilog-2005 file."""
    bus: str | None
    """The top module's ports: a register interface or DMA streams, in place of the core's own streams."""
    bus_width: int | None
    """The width of the DMA streams."""


def interface_of(spec: Spec, form: Form) -> Interface:
    """The ports that the top module has in this form."""
    return Interface(stream_ports(spec))
