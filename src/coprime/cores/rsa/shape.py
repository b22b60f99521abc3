# SPDX-License-Identifier: Apache-2.0
"""The sizes that follow from the options: words, digits, passes, and the time that each takes."""

from dataclasses import dataclass

from coprime.model.frames import ceil_div

BEAT_BITS = 32
EXPONENT_WORD = 16
"""The bits of an exponent that each word of memory holds."""

_HEADROOM = 4
"""R is 2^4 times what a product's reduction may add, and its ceiling. `cp_rsa_datapath.sv` says why."""


@dataclass(frozen=True)
class Size:
    """Arithmetic modulo any odd number of up to `bits` bits, on `lanes` multipliers of `word` x `digit`."""

    bits: int
    word: int
    digit: int
    lanes: int

    @property
    def digits(self) -> int:
        """The digits that a product takes: enough for R, and whole passes of the chain."""
        least_r = max(self.bits + self.digit, self.word * ceil_div(self.bits, self.word)) + _HEADROOM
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
        """The highest word that a modulus, or the multiple of it that stands in for it, may fill."""
        return (self.r_bits - _HEADROOM) // self.word - 1

    @property
    def sum_cycles(self) -> int:
        """From one sum to the instruction after it."""
        return self.words + 7

    @property
    def product_cycles(self) -> int:
        """From one product to the next of a run."""
        return self.passes * max(self.words + 1, 3 * ceil_div(self.lanes, 2) + 3)


def beats_of(bits: int) -> int:
    """The beats that a number of this many bits takes."""
    return ceil_div(bits, BEAT_BITS)
