# SPDX-License-Identifier: Apache-2.0
"""What lies between the harness's streams and a core's own: nothing, or a bus and its host."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from coprime.bundle import Form, Hardware
from coprime.bundle.bus import Bus, host_name
from coprime.bundle.form import interface_of
from coprime.model.commands import COMMAND_SLOT, REFUSAL, Command
from coprime.model.frames import Frame, Status
from coprime.model.spec import Spec


class Wiring:
    """The harness drives the core's own streams."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.bits = spec.beat_bits
        """The widths of the harness's two streams."""
        [self.mark] = {command.last_operand_beat for command in spec.commands}
        """The beat of the harness from which `cycles` counts."""
        self.most_beats = max(command.output_layout.beats for command in spec.commands)
        """The longest frame that the harness may receive."""
        self.settling_cycles = spec.settling_cycles
        """After a reset or a result, the core and all around it are idle within this many cycles."""
        self.counters: tuple[str, ...] = ()
        """The ends of the names of registers that count accesses, and that no wipe clears."""

    def around(self, hardware: Hardware) -> Hardware:
        """What the harness is built around."""
        return hardware

    def extra_cycles(self, command: Command, streamed_beats: int = 0) -> int:
        """The most by which an operation may take longer than on the core's own streams."""
        return 0

    def sent(self, beats: Sequence[int]) -> Iterable[int]:
        """What the harness must send for the core to get these beats."""
        return beats

    def answered(self, first_beat: int, frame: Frame) -> Frame:
        """The core's answer to a frame that began with `first_beat`, from what the harness received."""
        return frame


class BusWiring(Wiring):
    """The harness drives a host, which drives the top module's bus."""

    def __init__(self, spec: Spec, bus: Bus) -> None:
        super().__init__(spec)
        self._bus, self.counters = bus, bus.counters
        self.settling_cycles += bus.settling_cycles
        self.bits, self.mark = bus.host_bits, bus.host_beat(self.mark)
        self.most_beats = len(bus.from_core(Frame(Status.OK, [0] * self.most_beats)).beats)

    def around(self, hardware: Hardware) -> Hardware:
        sources = {**hardware.sources, "tb/host.sv": self._bus.host_source(hardware.top)}
        return replace(hardware, top=host_name(hardware.top), sources=sources)

    def extra_cycles(self, command: Command, streamed_beats: int = 0) -> int:
        # No beat of a streamed field takes the bus longer than all of the shortest frame does.
        return self._bus.transfer_cycles(command) * (1 + streamed_beats)

    def sent(self, beats: Sequence[int]) -> Iterable[int]:
        return self._bus.to_host(beats)

    def answered(self, first_beat: int, frame: Frame) -> Frame:
        return self._bus.from_host(frame, _answer_beats(self.spec, first_beat))


def wiring_of(spec: Spec, form: Form) -> Wiring:
    """The wiring of a core in this form."""
    interface = interface_of(spec, form)
    return BusWiring(spec, interface) if isinstance(interface, Bus) else Wiring(spec)


def _answer_beats(spec: Spec, first_beat: int) -> int:
    """The length that an answer must have, which a DMA's padding hides."""
    code = first_beat % (1 << COMMAND_SLOT.width) if spec.names_commands else None
    command = next((each for each in spec.commands if each.code == code), None)
    return len(REFUSAL.beats) if command is None else command.answer_beats(first_beat)
