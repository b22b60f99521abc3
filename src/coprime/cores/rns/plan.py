# SPDX-License-Identifier: Apache-2.0
"""What the options of either RNS architecture come to."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from coprime.cores.rns.bases import BasePair


@dataclass(frozen=True)
class Plan(ABC):
    """One operation modulo any n of up to `bits` bits, in two bases, on `units` lanes or units."""

    bits: int
    op: str
    constant_time: bool
    bases: BasePair
    units: int

    @property
    def factors(self) -> tuple[str, ...]:
        """The operands that must be below n."""
        return ("x",) if self.op == "exp" else ("a", "b")

    @property
    def parameters(self) -> dict[str, int]:
        """The parameters that both architectures' outermost modules have."""
        return {
            "BITS": self.bits,
            "CHANNELS": self.bases.channels,
            "EXP": self.op == "exp",
            "MONTMUL": self.op == "montmul",
            "CONSTANT_TIME": self.constant_time,
        }

    @abstractmethod
    def key_constants(self, n: int) -> dict[str, list[int]]:
        """The slots of a frame that depend on n alone, by name."""
