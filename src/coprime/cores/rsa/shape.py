# SPDX-License-Identifier: Apache-2.0
"""One size of number: its words, digits and passes, and the time that each takes."""

from dataclasses import dataclass

from coprime.model.frames import ceil_div

BEAT_BITS = 32
EXPONENT_WORD = 16
"""The bits of an exponent that each word of memory holds."""

_HEADROOM = 4
"""R is at least 2^4 times the ceiling. `cp_rsa_datapath.sv` says why."""


@dataclass(frozen=True)
class Size:
    """Arithmetic modulo any odd number of up to `bits` bits, on `lanes` multipliers of `word` x `digit`."""

    bits: int
    word: int
    digit: int
    lanes: int
    split: int
    """The bits of the top word that are below the ceiling. They are the same at every size of a build."""
    may_loop: bool = False

    @property
    def digits(self) -> int:
        """The digits that a product takes: enough for a modulus times 2^word, and whole passes."""
        least_r = self.bits + self.word + _HEADROOM
        group = self.lanes if self.lanes % 2 else self.lanes // 2
        return group * ceil_div(ceil_div(least_r, self.digit) + 1, group)

    @property
    def passes(self) -> int:
        """How often a product goes through the chain."""
        return 2 * self.digits // self.lanes

    @property
    def r_bits(self) -> int:
        """A product is a b / R, with R = 2^r_bits."""
        return self.digit * (self.digits - 1)

    @property
    def words(self) -> int:
        """The words of a number. They hold a partial sum, which an odd chain keeps a digit higher."""
        return ceil_div(self.digit * (self.digits + self.lanes % 2), self.word)

    @property
    def top(self) -> int:
        """The word that holds the bit below the ceiling."""
        return (self.r_bits - _HEADROOM - self.split) // self.word

    @property
    def ceiling_bits(self) -> int:
        """The length of the multiple of the modulus that stands in for it while R^2 is derived."""
        return self.word * self.top + self.split

    @property
    def chain_cycles(self) -> int:
        """Through the multiplier's cells."""
        return 3 * ceil_div(self.lanes, 2)

    @property
    def loops(self) -> bool:
        """Whether the end of the chain feeds its start directly. A number must then fit inside it."""
        return self.may_loop and self.words < self.chain_cycles

    @property
    def sum_cycles(self) -> int:
        """From one sum to the instruction after it."""
        return self.words + 7

    @property
    def product_cycles(self) -> int:
        """From one product to the next of a run."""
        if self.loops:
            return self.passes * self.chain_cycles + 1
        return self.passes * max(self.words + 1, self.chain_cycles + 3)

    @property
    def drain_cycles(self) -> int:
        """What a sum waits for the product before it, beyond that product's own time."""
        return min(self.words, self.chain_cycles) + 4


def beats_of(bits: int) -> int:
    """The beats that a number of this many bits takes."""
    return ceil_div(bits, BEAT_BITS)
