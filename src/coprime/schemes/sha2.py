# SPDX-License-Identifier: Apache-2.0
"""SHA-2's constants and compression (FIPS 180-4), for the states between blocks that `hashlib` hides."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

_PRIMES = [n for n in range(2, 410) if all(n % divisor for divisor in range(2, n))]


def _fraction_of_root(n: int, degree: int) -> int:
    """The first 64 bits after the point of a root of n."""
    root = 0
    for bit in reversed(range(64 + n.bit_length())):
        if (root | 1 << bit) ** degree <= n << 64 * degree:
            root |= 1 << bit
    return root % 2**64


@dataclass(frozen=True)
class Sha2:
    """The compression that two hashes share. The truncated one starts from another initial value."""

    word: int
    rounds: int
    turns: tuple[tuple[int, int, int], ...]
    """Of Sigma0, Sigma1, sigma0 and sigma1. The last of each small sigma is a shift."""

    @cached_property
    def constants(self) -> list[int]:
        """K, from the cube roots of the first primes (section 4.2)."""
        return [_fraction_of_root(prime, 3) >> 64 - self.word for prime in _PRIMES[: self.rounds]]

    def initial_value(self, truncated: bool) -> list[int]:
        """H(0), from the square roots of eight primes (section 5.3)."""
        if truncated:
            return [_fraction_of_root(prime, 2) % 2**self.word for prime in _PRIMES[8:16]]
        return [_fraction_of_root(prime, 2) >> 64 - self.word for prime in _PRIMES[:8]]

    def words_of(self, data: bytes) -> list[int]:
        """Bytes as big-endian words."""
        return list(struct.unpack(f">{8 * len(data) // self.word}{'I' if self.word == 32 else 'Q'}", data))

    def bytes_of(self, words: Sequence[int]) -> bytes:
        """The reverse of `words_of`."""
        return b"".join(word.to_bytes(self.word // 8) for word in words)

    def padding(self, bits: int) -> bytes:
        """What follows a message of so many bits, in whole bytes (section 5.1)."""
        length = bits.to_bytes(self.word // 4)
        return b"\x80" + bytes(-(bits // 8 + 1 + len(length)) % (2 * self.word)) + length

    def compress(self, chained: Sequence[int], block: bytes) -> list[int]:
        """The next chaining value (sections 6.2.2 and 6.4.2)."""
        word, mask = self.word, (1 << self.word) - 1

        def sigma(which: int, x: int) -> int:
            first, second, third = self.turns[which]
            twice = x << word | x
            return (twice >> first ^ twice >> second ^ (twice if which < 2 else x) >> third) & mask

        w = self.words_of(block)
        while len(w) < self.rounds:
            w.append((sigma(3, w[-2]) + w[-7] + sigma(2, w[-15]) + w[-16]) & mask)
        a, b, c, d, e, f, g, h = chained
        for constant, scheduled in zip(self.constants, w, strict=True):
            t1 = h + sigma(1, e) + (e & f ^ ~e & g) + constant + scheduled
            t2 = sigma(0, a) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (t1 + t2) & mask, a, b, c, (d + t1) & mask, e, f, g
        return [(old + new) & mask for old, new in zip(chained, (a, b, c, d, e, f, g, h), strict=True)]


SHA256 = Sha2(32, 64, ((2, 13, 22), (6, 11, 25), (7, 18, 3), (17, 19, 10)))
SHA512 = Sha2(64, 80, ((28, 34, 39), (14, 18, 41), (1, 8, 7), (19, 61, 6)))
