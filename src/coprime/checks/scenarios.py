"""What `verify` does to a core. The harness checks the stream rules in every cycle of all of it."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from coprime.cores.common.frames import Frame, Operands, Status
from coprime.cores.common.spec import Spec
from coprime.errors import CheckError, located
from coprime.sim.ports import Answer, Ports
from coprime.sim.simulator import checked_result

_BATCH = 64
_SETTLING_CYCLES = 8  # After a reset or a frame, a core is idle within this.
# (idle %, stall %, ready waits for valid)
_TRAFFIC = ((30, 30, False), (0, 0, False), (0, 90, False), (75, 0, True))
_BUSY_CYCLES = 100_000  # The most that is spent on filling a core whose output is stalled.


@dataclass(frozen=True)
class Probe:
    """An input frame, and the output frame that it must get."""

    label: str
    beats: Sequence[int]
    expected: Frame
    operands: Operands | None = None


class Scenarios:
    """Each scenario raises `CheckError` or returns how many frames it checked."""

    def __init__(self, spec: Spec, ports: Ports, count: int, seed: int) -> None:
        self._spec, self._ports, self._count, self._rng = spec, ports, count, Random(seed)
        self._first: tuple[Probe, Answer] | None = None

    def all(self) -> dict[str, Callable[[], int]]:
        """The scenarios by name, in the order in which to run them."""
        return {
            "corner cases": self.corner_cases,
            "random operands": self.random_operands,
            "bad frames": self.bad_frames,
            "long stall": self.long_stall,
            "resets": self.resets,
        }

    def corner_cases(self) -> int:
        """Each corner case alone on an idle core, so that the timings can be compared."""
        probes = [
            self._probe(f"corner case {i}", each) for i, each in enumerate(self._spec.corner_cases(), 1)
        ]
        probes += [self._random_probe(), *self._port_probes()]
        for probe in probes:
            self._ports.run(_SETTLING_CYCLES)
            [answer] = self._exchange([probe])
            self._check_timing(probe, answer)
        return len(probes)

    def random_operands(self) -> int:
        """Random operands back to back, under each mix of idle cycles and backpressure."""
        for i, traffic in enumerate(_TRAFFIC):
            self._set_traffic(*traffic)
            probes = (self._random_probe() for _ in range(i, self._count, len(_TRAFFIC)))
            while batch := list(islice(probes, _BATCH)):
                self._exchange(batch)
        return self._count

    def bad_frames(self) -> int:
        """Short and long frames of junk, and out-of-range ones, each followed by a good frame."""
        length, bits = self._spec.input_layout.beats, self._spec.input_layout.data_bits
        lengths = {1, length // 2, length - 1, length + 1, 2 * length, length + (1 << length.bit_length())}
        bad = [
            Probe(
                f"a frame of {beats} beats",
                [self._rng.getrandbits(bits) for _ in range(beats)],
                self._spec.error_frame(Status.BAD_FRAME),
            )
            for beats in sorted(lengths - {0, length})
        ]
        bad += islice(self._port_probes(), 2)
        for i, probe in enumerate(bad):
            self._set_traffic(*_TRAFFIC[i % 2])
            self._exchange([probe, self._random_probe(f"the frame after {probe.label}")])
        return 2 * len(bad)

    def long_stall(self) -> int:
        """Offer frames to a core whose output is stalled until it is full, then let it go."""
        if not self._spec.takes_backpressure:
            return 0
        limit = self._spec.cycle_limit
        is_pipeline = self._spec.input_layout.beats == 1
        frames = min(2 * limit + 8, 600) if is_pipeline else 3
        probes = [self._random_probe("a frame in a long stall") for _ in range(frames)]
        self._set_traffic(0, 100)
        self._exchange(probes, stalled_for=min(3 * limit + frames, _BUSY_CYCLES))
        return frames

    def resets(self) -> int:
        """Reset while loading, working and unloading. The next frame must work, in the usual time."""
        assert self._first
        length, total = self._spec.input_layout.beats, self._first[1].total_cycles
        moments = {1, length - 1, length, length + 1, total // 2, total - 2, total - 1}
        moments |= {self._rng.randrange(total) for _ in range(self._count // 4)}
        for moment in sorted(moments):
            self._set_traffic(0, 0)
            self._ports.queue(self._first[0].beats)
            self._ports.queue(self._random_probe().beats)
            with located(f"before a reset in cycle {moment}"):
                self._ports.run(max(moment, 0))
            self._ports.reset()
            probe = self._random_probe(f"the frame after a reset in cycle {moment}")
            self._exchange([probe])
        with located("with no input"):
            self._ports.run(min(total, _BUSY_CYCLES))
        return len(moments)

    def _probe(self, label: str, given: Operands) -> Probe:
        operands = self._spec.accept(given)
        return Probe(label, self._spec.encode(operands), self._spec.predict(operands), operands)

    def _random_probe(self, label: str = "random operands") -> Probe:
        return self._probe(label, self._spec.random_operands(self._rng))

    def _port_probes(self) -> Iterator[Probe]:
        for i, case in enumerate(self._spec.port_cases(), 1):
            label = f"out-of-range frame {i}"
            if case.same_as is None:
                yield Probe(label, case.beats, self._spec.error_frame(Status.BAD_OPERAND))
            else:
                twin = self._probe(label, case.same_as)
                yield Probe(label, case.beats, twin.expected, twin.operands)

    def _set_traffic(self, idle: int, stall: int, lazy: bool = False) -> None:
        can_stall = self._spec.takes_backpressure
        self._ports.set_traffic(idle, stall if can_stall else 0, lazy and can_stall)

    def _exchange(self, probes: Sequence[Probe], stalled_for: int = 0) -> list[Answer]:
        for probe in probes:
            self._ports.queue(probe.beats)
        if stalled_for:
            with located(probes[0].label):
                self._ports.run(stalled_for)
            self._set_traffic(0, 20)
        arriving, answers = self._ports.drain(), []
        for probe in probes:
            with located(probe.label + _shown(probe.operands)):
                answers.append(next(arriving))
                self._check(probe, answers[-1])
        list(arriving)
        return answers

    def _check(self, probe: Probe, answer: Answer) -> None:
        if probe.operands is not None:
            checked_result(self._spec, probe.operands, answer)
        if answer.frame.status != probe.expected.status:
            raise CheckError(f"the status is {answer.frame.status.label}, not {probe.expected.status.label}")
        if answer.frame.beats != list(probe.expected.beats):
            raise CheckError("the output frame differs from the bit-exact model's")

    def _check_timing(self, probe: Probe, answer: Answer) -> None:
        if answer.total_cycles > self._spec.cycle_limit:
            raise CheckError(
                f"{probe.label} took {answer.total_cycles} cycles, past the limit of {self._spec.cycle_limit}"
            )
        first, reference = self._first = self._first or (probe, answer)
        if self._spec.constant_time and answer.pattern != reference.pattern:
            raise CheckError(
                "the timing is not constant: "
                f"the handshakes of {first.label} ({reference.total_cycles} cycles) "
                f"and {probe.label} ({answer.total_cycles} cycles) differ"
            )


def _shown(operands: Operands | None) -> str:
    """Operands for a message, where they are short enough to help."""
    if operands is None:
        return ""
    text = " ".join(
        f"{name}={hex(v) if isinstance(v, int) else json.dumps(v)}" for name, v in operands.items()
    )
    return f" ({text})" if len(text) <= 160 else ""
