# SPDX-License-Identifier: Apache-2.0
"""What the ring's options come to: its program, and the constants that a host sends with each key."""

from dataclasses import dataclass
from functools import cached_property

from coprime.cores.rns.bases import BasePair
from coprime.cores.rns.extensions import to_residues
from coprime.cores.rns.plan import Plan
from coprime.cores.rns.ring.code import Program
from coprime.cores.rns.ring.program import Writer
from coprime.model.frames import ceil_div

EXPONENT_WORD = 16


def in_both_bases(bases: BasePair, name: str, value: int) -> dict[str, list[int]]:
    """The two slots that carry a number."""
    return {f"{name}_a": to_residues(value, bases.a), f"{name}_b": to_residues(value, bases.b)}


@dataclass(frozen=True)
class RingPlan(Plan):
    """A ring of `units` functional units."""

    pseudo_mersenne: bool

    @cached_property
    def writer(self) -> Writer:
        """What writes the program and the units' ROMs."""
        return Writer(self.bases, self.units, self.pseudo_mersenne)

    @cached_property
    def program(self) -> Program:
        """What the code unit runs."""
        words = ceil_div(self.bits, EXPONENT_WORD) if self.op == "exp" else 0
        return self.writer.program(send_both_bases=self.op == "montmul", exponent_words=words)

    def key_constants(self, n: int) -> dict[str, list[int]]:
        pairs = zip(self.writer.key_weights, self.bases.a.moduli, strict=True)
        constants = {
            "key_a": [-w * pow(n, -1, m) % m for w, m in pairs],
            "key_b": to_residues(n, self.bases.b),
        }
        if self.op != "montmul":
            constants |= in_both_bases(self.bases, "square", pow(self.bases.a.product, 2, n))
        return constants
