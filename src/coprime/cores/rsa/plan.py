# SPDX-License-Identifier: Apache-2.0
"""What the RSA core's options come to: its four sizes of number, and its registers."""

from dataclasses import dataclass
from functools import cached_property

from coprime.cores.rsa import registers
from coprime.cores.rsa.instructions import Length
from coprime.cores.rsa.shape import Size
from coprime.model.frames import ceil_div

_PRIME_SLACK = 16
"""How much longer than half of n a prime may be."""


@dataclass(frozen=True)
class Plan:
    """Moduli of up to `bits` bits, on `lanes` multipliers of `word` x `digit` bits."""

    bits: int
    lanes: int
    word: int
    digit: int
    public_only: bool

    @property
    def prime_bits(self) -> int:
        """The length of the longest p, q, dp, dq or qinv."""
        return ceil_div(self.bits, 2) + _PRIME_SLACK

    @cached_property
    def sizes(self) -> dict[Length, Size]:
        """Each holds its share of `bits`, rounded up so that it is whole words short of them."""

        def size(quarters: int, at_least: int = 0, may_loop: bool = False) -> Size:
            bits = self.bits - self.bits * (4 - quarters) // 4 // self.word * self.word
            split = (self.bits - 1) % self.word + 1
            return Size(max(bits, at_least), self.word, self.digit, self.lanes, split, may_loop)

        prime_bits = 0 if self.public_only else self.prime_bits
        return {
            Length.FULL: size(4, prime_bits),
            Length.THREE_QUARTERS: size(3),
            Length.HALF: size(2, prime_bits, may_loop=not self.public_only),
            Length.QUARTER: size(1),
        }

    @property
    def full(self) -> Size:
        """Arithmetic modulo the longest n."""
        return self.sizes[Length.FULL]

    @property
    def half(self) -> Size:
        """Arithmetic modulo a prime."""
        return self.sizes[Length.HALF]

    @property
    def short_lengths(self) -> list[Length]:
        """The sizes that a shorter n may take in `public` and `square`, the shortest first."""
        found = {self.sizes[length].top: length for length in reversed(Length)}
        return [length for top, length in sorted(found.items()) if top < self.full.top]

    @cached_property
    def register_file(self) -> registers.RegisterFile:
        """Where the registers lie."""
        return registers.lay_out(self.bits, self.full, None if self.public_only else self.half)

    @property
    def wipe_cycles(self) -> int:
        """The wipe takes a cycle for each word of the register file."""
        return (1 << self.register_file.address_bits) + 32
