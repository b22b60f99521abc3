# SPDX-License-Identifier: Apache-2.0
"""How long `cp_ntt_sequencer`'s passes take when the ports never wait."""

from dataclasses import dataclass

from coprime.model.queues import booked_queue_depth

_LANE_CYCLES = 7  # Beside the multiplier's: three to read the banks, and four for the adders.
_PORT_CYCLES = 2  # The queue and the port's register.


@dataclass(frozen=True)
class Job:
    """What a first beat asks for."""

    rows: int = 1
    columns: int = 1
    transforms: bool = False
    multiplies: bool = False
    inverts: bool = False


@dataclass(frozen=True)
class Timing:
    """A polynomial is `lines` beats, and a transform has `stages` passes, a plain move included."""

    lines: int
    stages: int
    incomplete: bool
    multiply_cycles: int

    @property
    def latency(self) -> int:
        """From a step to its results."""
        return self.multiply_cycles + _LANE_CYCLES

    @property
    def queue_depth(self) -> int:
        """The beats that `cp_booked_queue` holds."""
        return booked_queue_depth(self.latency)

    def total_cycles(self, job: Job) -> int:
        """From the first input beat to the last result beat, both included."""
        pairs = self.lines // 2
        cycles = 1 + job.columns * self.lines + self._pause(job.columns)
        if job.transforms:
            cycles += self.stages * (job.columns * pairs + self._pause(job.columns))
        if job.multiplies:
            sweeps = job.rows * (job.columns + self.incomplete)
            cycles += sweeps * (self.lines + self._pause(job.rows))
            cycles += self.incomplete * job.rows * job.columns * self.lines
        if job.inverts:
            stages = self.stages - (self.incomplete and job.multiplies)
            cycles += stages * (job.rows * pairs + self._pause(job.rows))
        return cycles + job.rows * self.lines + self.latency + _PORT_CYCLES

    def _pause(self, polynomials: int) -> int:
        pairs = self.lines // 2
        return max(0, self.latency - (pairs + 1) // 2 - pairs * (polynomials > 1))
