# SPDX-License-Identifier: Apache-2.0
"""What the transform multiplier's options come to."""

from dataclasses import dataclass
from functools import cached_property

from coprime.cores.polymul.ntt.program import Program
from coprime.cores.polymul.ntt.roots import Transform
from coprime.cores.polymul.ntt.widths import Widths
from coprime.cores.polymul.plan import Plan


@dataclass(frozen=True)
class NttPlan(Plan):
    """A butterfly, and a coefficient of each beat, in each lane."""

    lanes: int

    @cached_property
    def program(self) -> Program:
        """The passes that the core runs, with their constants and timing."""
        transform = Transform(self.n, self.q, self.negacyclic)
        return Program(transform, Widths.narrowest(self.q, transform.bits, self.field_bits), self.lanes)

    @property
    def per_beat(self) -> int:
        return self.lanes

    @property
    def reduces_at_port(self) -> bool:
        return True

    @property
    def cycles_to_queue(self) -> int:
        return 4 + self.program.widths.rounds
