# SPDX-License-Identifier: Apache-2.0
"""Whether a wipe leaves anything of a secret behind.

Two simulations of one core power up alike and get different secrets. After the same wipe, in the same
clock cycle, every register and memory word of the one must equal that of the other.
"""

from collections.abc import Callable, Sequence
from random import Random

from coprime.checks.drawing import secret_pair
from coprime.errors import CheckError, located
from coprime.model.commands import Command
from coprime.model.frames import Status
from coprime.model.spec import Spec
from coprime.sim.ports import Ports

Beats = Sequence[int]

_MOST_NAMED = 4


class Twins:
    """Two simulations that are kept in step."""

    def __init__(self, spec: Spec, one: Ports, other: Ports) -> None:
        self._spec, self._both = spec, (one, other)
        self.frames = 0
        """How many frames the two have been sent."""

    def send(self, pairs: Sequence[tuple[Beats, Beats]]) -> None:
        """Give each its own frame of every pair, and run until the last beat is taken."""
        for pair in pairs:
            for ports, beats in zip(self._both, pair, strict=True):
                ports.queue(beats)
                self.frames += 1
        self.each(lambda ports: list(ports.send()))

    def each(self, action: Callable[[Ports], object]) -> None:
        """Do the same to both."""
        for ports in self._both:
            action(ports)

    def settle(self) -> None:
        """Run until both are idle. The faster waits, as a counter that runs freely shows only the time."""
        self.each(lambda ports: list(ports.drain()))
        end = max(ports.cycle for ports in self._both) + self._both[0].wiring.settling_cycles
        self.each(lambda ports: ports.run(end - ports.cycle))

    def wipe(self) -> None:
        """Send the wiping frame as often as the datasheet says, back to back."""
        frame = self._spec.wiping_frame()
        for ports in self._both:
            for _ in range(self._spec.wiping_repeats):
                ports.queue(frame)
                self.frames += 1
            if {answer.frame.status for answer in ports.drain()} & {Status.BAD_FRAME, Status.BAD_OPERAND}:
                raise CheckError("the core refuses its wiping frame")
        self.settle()

    def differences(self) -> list[str]:
        """The registers and memories in which the two differ."""
        one, other = (ports.state() for ports in self._both)
        counters = self._both[0].wiring.counters
        return [name for name in one if one[name] != other[name] and not name.endswith(counters)]

    def expect_no_trace(self, when: str) -> None:
        """Raise `CheckError` unless the two are alike."""
        if names := self.differences():
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            raise CheckError(f"{when}, a secret is left in {', '.join(names[:_MOST_NAMED])}{more}")


def check_wiping(spec: Spec, ports: Ports, rng: Random) -> int:
    """Wipe after whole, short and interrupted frames of each command. Returns the number of frames."""
    with ports.twin() as one, ports.twin() as other:
        twins = Twins(spec, one, other)
        twins.settle()
        for command in spec.commands:
            with located(f"{command.name}: wiping" if spec.names_commands else "wiping"):
                _check_command(spec, command, twins, rng)
        return twins.frames


def _check_command(spec: Spec, command: Command, twins: Twins, rng: Random) -> None:
    def wipe_after(history: str, by_itself: bool) -> None:
        twins.settle()
        if by_itself:
            twins.expect_no_trace(f"after {history} and the core's own wipe")
        twins.wipe()
        twins.expect_no_trace(f"after {history} and the wiping frame")

    # One frame more than the wipe has, so that a queue that the wipe is too short for shows it.
    twins.send([secret_pair(command, rng) for _ in range(spec.wiping_repeats + 1)])
    twins.each(lambda ports: ports.run(1))
    if not twins.differences():
        raise CheckError("the simulator shows none of the registers that hold the operands")
    wipe_after("whole frames", command.wipes_itself)

    one, other = secret_pair(command, rng)
    if len(one) > 2:
        twins.send([(one[:-1], other[:-1])])
        wipe_after("a short frame", command.wipes_itself)

    twins.send([secret_pair(command, rng)])
    pause = rng.randrange(min(command.cycle_limit, 10_000) // 2 + 1)
    twins.each(lambda ports: ports.run(pause))
    twins.each(Ports.reset)
    wipe_after(f"a reset {pause} cycles into the work", spec.wipes_after_reset)
