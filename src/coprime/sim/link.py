# SPDX-License-Identifier: Apache-2.0
"""What lies between the harness's streams and a core's own: nothing, or a bus and its host."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from coprime.bundle import Form, Hardware
from coprime.bundle.bus import Bus, host_name
from coprime.bundle.form import interface_of
from coprime.model.commands import COMMAND_SLOT, REFUSAL, Command
from coprime.model.frames import Frame, Layout, Status
from coprime.model.spec import Spec


class Link:
    """The harness drives the core's own streams."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.bits = spec.input_layout.data_bits, spec.output_layout.data_bits
        """The widths of the harness's two streams."""
        self.mark = spec.last_operand_beat
        """The beat of the harness from which `cycles` counts."""
        self.most_beats = max(command.output_layout.beats for command in spec.commands)
        """The longest frame that the harness may receive."""

    def around(self, hardware: Hardware) -> Hardware:
        """What the harness is built around."""
        return hardware

    def extra_cycles(self, command: Command) -> int:
        """The most by which an operation may take longer than on the core's own streams."""
        return 0

    def sent(self, beats: Sequence[int]) -> Sequence[int]:
        """What the harness must send for the core to get these beats."""
        return beats

    def answered(self, first_beat: int, frame: Frame) -> Frame:
        """The core's answer to a frame that began with `first_beat`, from what the harness received."""
        return frame


class BusLink(Link):
    """The harness drives a host, which drives the top module's bus."""

    def __init__(self, spec: Spec, bus: Bus) -> None:
        super().__init__(spec)
        self._bus = bus
        self.bits, self.mark = bus.host_bits, bus.host_beat(self.mark)
        self.most_beats = len(bus.from_core(Frame(Status.OK, [0] * self.most_beats)).beats)

    def around(self, hardware: Hardware) -> Hardware:
        sources = {**hardware.sources, "tb/host.sv": self._bus.host_source(hardware.top)}
        return replace(hardware, top=host_name(hardware.top), sources=sources)

    def extra_cycles(self, command: Command) -> int:
        return self._bus.transfer_cycles(command)

    def sent(self, beats: Sequence[int]) -> Sequence[int]:
        return self._bus.to_host(beats)

    def answered(self, first_beat: int, frame: Frame) -> Frame:
        return self._bus.from_host(frame, _answer_beats(self.spec, first_beat))


def link_of(spec: Spec, form: Form) -> Link:
    """The link to a core in this form."""
    interface = interface_of(spec, form)
    return BusLink(spec, interface) if isinstance(interface, Bus) else Link(spec)


def _answer_beats(spec: Spec, first_beat: int) -> int:
    """The length that an answer must have, which a DMA's padding hides."""
    code = first_beat % (1 << COMMAND_SLOT.width) if spec.names_commands else None
    command = next((each for each in spec.commands if each.code == code), None)
    if command is None:
        return len(REFUSAL.beats)
    slots = command.input_layout.slots
    sizes = tuple(slot for slot in slots if any(slot.name in other.per for other in slots))
    given = Layout(command.input_layout.data_bits, sizes).unpack([first_beat])
    if not all(1 <= value <= command.header[size] for size, value in given.items()):
        return len(REFUSAL.beats)
    beats = command.output_layout.beats
    for slot in command.output_layout.slots:
        unit = slot.beats // prod(command.header[size] for size in slot.per)
        beats -= slot.beats - unit * prod(given[size] for size in slot.per)
    return beats
