# SPDX-License-Identifier: Apache-2.0
"""What a top module shows to the design around it: the core's own streams, or a bus."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from coprime.bundle.testbench import testbench_files
from coprime.model.design import Design
from coprime.model.frames import Status
from coprime.model.spec import Spec


@dataclass(frozen=True)
class Port:
    """One port of a top module."""

    name: str
    direction: Literal["input", "output"]
    bits: int
    meaning: str

    @property
    def range(self) -> str:
        """What stands before the name in a declaration."""
        return f"[{self.bits - 1}:0] " if self.bits > 1 else ""


CLOCK_AND_RESET = (
    Port("clk", "input", 1, "Everything happens on its rising edge"),
    Port("rst", "input", 1, "Synchronous, active high"),
)


ACCESS = (
    Port("read", "input", 1, "A read, for one cycle"),
    Port("write", "input", 1, "A write, for one cycle"),
    Port("address", "input", 12, "In bytes"),
    Port("write_data", "input", 32, "The word to write"),
    Port("write_strobes", "input", 4, "Which of its bytes"),
    Port("rejected", "output", 1, "The write gets the bus's error"),
    Port("read_data", "output", 32, "The word read, in the next cycle alone"),
)
"""How a block of registers is reached, whatever the bus."""


@dataclass(frozen=True)
class Interface:
    """The ports of a top module, and the files that depend on them. Each bus has a subclass."""

    ports: tuple[Port, ...]
    """All but `clk` and `rst`."""
    adapter: Design | None = None
    """The module between `ports` and the core's streams. It has `clk`, `rst`, each of `ports`, and the
    other end of each of the core's ports under that port's name with `core_` before it. It drives
    `core_rst` too."""
    front: str | None = None
    """A module before the adapter. It turns the bus into `ACCESS`, with `reg_` before each name."""

    @property
    def all_ports(self) -> tuple[Port, ...]:
        """Every port, in the order of the module's header."""
        return (*CLOCK_AND_RESET, *self.ports)

    @property
    def has_registers(self) -> bool:
        """Whether the adapter is a block of registers, which `ACCESS` reaches."""
        return False

    def testbench(self, spec: Spec, top: str) -> Mapping[str, str]:
        """`tb/tb.sv` and the `.mem` files that it reads, by their paths in the bundle."""
        return testbench_files(spec, top)

    def files(self, spec: Spec, top: str) -> Mapping[str, str]:
        """Further files, by their paths in the bundle."""
        return {}

    def file_uses(self, top: str) -> Mapping[str, str]:
        """For the datasheet: what each of those files is for."""
        return {}

    def datasheet(self, spec: Spec, top: str) -> str:
        """Sections of Markdown that follow the datasheet's table of ports."""
        return ""


def stream_ports(spec: Spec) -> tuple[Port, ...]:
    """The core's own two streams."""
    stalls = spec.takes_backpressure
    offered = "A beat is offered" + (", and holds until it is taken" if stalls else " for one cycle")
    taken = "The beat is taken" if stalls else "Must always be high: this core cannot be stalled"
    statuses = ", ".join(f"{status.value} {status.label}" for status in Status)
    in_bits, out_bits = spec.beat_bits
    return (
        Port("s_axis_tdata", "input", in_bits, "Operands; ignored while `s_axis_tvalid` is low"),
        Port("s_axis_tvalid", "input", 1, "A beat is offered"),
        Port("s_axis_tready", "output", 1, "The core takes it"),
        Port("s_axis_tlast", "input", 1, "High on the last beat of a frame"),
        Port("m_axis_tdata", "output", out_bits, "Results; zero or unchanged while `m_axis_tvalid` is low"),
        Port("m_axis_tvalid", "output", 1, offered),
        Port("m_axis_tready", "input", 1, taken),
        Port("m_axis_tlast", "output", 1, "High on the last beat of a frame"),
        Port("m_axis_tuser", "output", 3, f"The status, on every beat: {statuses}"),
    )
