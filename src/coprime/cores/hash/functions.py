# SPDX-License-Identifier: Apache-2.0
"""The hash functions, and in plain Python what each does to a saved state."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

from coprime.engines.keccak import plan as keccak_plan
from coprime.engines.sha2 import plan as sha2_plan
from coprime.model.strings import ByteString, pieces
from coprime.schemes import keccak
from coprime.schemes.sha2 import SHA256, SHA512, Sha2

COUNT_BYTES = 8
"""Of the count of bits that ends a saved state of SHA-2."""


@dataclass(frozen=True)
class Function(ABC):
    """One hash function."""

    name: str
    code: int
    """Of its command, and in the header of the commands that take a function."""
    family: str
    digest_bytes: int
    """0 where the user chooses."""

    @property
    def title(self) -> str:
        """Its name as the standards write it."""
        return self.name.upper() if self.family == "sha3" else f"SHA-{self.name[3:]}"

    @property
    @abstractmethod
    def block_bytes(self) -> int:
        """How much of the message one compression or permutation takes."""

    @property
    @abstractmethod
    def block_cycles(self) -> int:
        """What a block takes in the core, if the input is never late."""

    @property
    @abstractmethod
    def initial_state(self) -> bytes:
        """The saved state of the empty message."""

    @abstractmethod
    def can_take(self, state: bytes, message_bytes: int) -> bool:
        """Whether a state is one that could have been saved, and has room for so long a message."""

    @abstractmethod
    def absorbed(self, state: bytes, message: ByteString) -> bytes:
        """The state after the whole blocks of a message."""

    @abstractmethod
    def finished(self, state: bytes, message: ByteString, length: int) -> bytes:
        """`length` bytes of the digest of all that made the state, and then this message."""

    def digest(self, message: ByteString, length: int) -> bytes:
        """`length` bytes of a whole message's digest, by `hashlib`."""
        running: Any = hashlib.new(self.name.replace("-", "_").replace("shake", "shake_"))
        for piece in pieces(message):
            running.update(piece)
        return bytes(running.digest() if self.digest_bytes else running.digest(length))

    def _blocks(self, message: ByteString) -> Iterator[bytes]:
        return (block for block in pieces(message, self.block_bytes) if len(block) == self.block_bytes)

    def _rest(self, message: ByteString) -> bytes:
        return message[len(message) - len(message) % self.block_bytes :]


@dataclass(frozen=True)
class Sha2Function(Function):
    """Its state is the chaining value, written as a digest is, and then the big-endian count of bits."""

    sha2: Sha2

    @property
    def block_bytes(self) -> int:
        return 2 * self.sha2.word

    @property
    def block_cycles(self) -> int:
        return sha2_plan.block_cycles(self.sha2)

    @property
    def initial_state(self) -> bytes:
        words = self.sha2.initial_value(truncated=self.digest_bytes < self.sha2.word)
        return self.sha2.bytes_of(words) + bytes(COUNT_BYTES)

    def can_take(self, state: bytes, message_bytes: int) -> bool:
        bits = int.from_bytes(state[-COUNT_BYTES:])
        return bits % (8 * self.block_bytes) == 0 and bits + 8 * message_bytes < 2**64

    def absorbed(self, state: bytes, message: ByteString) -> bytes:
        bits = int.from_bytes(state[-COUNT_BYTES:]) + 8 * (len(message) - len(self._rest(message)))
        return self._chained(state, message) + bits.to_bytes(COUNT_BYTES)

    def finished(self, state: bytes, message: ByteString, length: int) -> bytes:
        padding = self.sha2.padding(int.from_bytes(state[-COUNT_BYTES:]) + 8 * len(message))
        return self._chained(self.absorbed(state, message), self._rest(message) + padding)[:length]

    def _chained(self, state: bytes, message: ByteString) -> bytes:
        words = self.sha2.words_of(state[:-COUNT_BYTES])
        return self.sha2.bytes_of(reduce(self.sha2.compress, self._blocks(message), words))


@dataclass(frozen=True)
class KeccakFunction(Function):
    """Its state is the 200 bytes of the sponge."""

    rate: int

    @property
    def block_bytes(self) -> int:
        return self.rate

    @property
    def block_cycles(self) -> int:
        return keccak_plan.block_cycles(self.rate)

    @property
    def initial_state(self) -> bytes:
        return bytes(keccak.STATE_BYTES)

    def can_take(self, state: bytes, message_bytes: int) -> bool:
        return True

    def absorbed(self, state: bytes, message: ByteString) -> bytes:
        return reduce(keccak.absorb, self._blocks(message), state)

    def finished(self, state: bytes, message: ByteString, length: int) -> bytes:
        suffix = b"\x06" if self.digest_bytes else b"\x1f"
        last = bytearray((self._rest(message) + suffix).ljust(self.rate, b"\0"))
        last[-1] |= 0x80
        state = keccak.absorb(self.absorbed(state, message), bytes(last))
        digest = bytearray(state[: self.rate])
        while len(digest) < length:
            state = keccak.permute(state)
            digest += state[: self.rate]
        return bytes(digest[:length])


FUNCTIONS: tuple[Function, ...] = (
    Sha2Function("sha224", 1, "sha256", 28, SHA256),
    Sha2Function("sha256", 2, "sha256", 32, SHA256),
    Sha2Function("sha384", 3, "sha512", 48, SHA512),
    Sha2Function("sha512", 4, "sha512", 64, SHA512),
    KeccakFunction("sha3-224", 5, "sha3", 28, 144),
    KeccakFunction("sha3-256", 6, "sha3", 32, 136),
    KeccakFunction("sha3-384", 7, "sha3", 48, 104),
    KeccakFunction("sha3-512", 8, "sha3", 64, 72),
    KeccakFunction("shake128", 9, "sha3", 0, 168),
    KeccakFunction("shake256", 10, "sha3", 0, 136),
)
"""By code, as in `cp_hash_pkg`."""
