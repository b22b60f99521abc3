# SPDX-License-Identifier: Apache-2.0
"""Falcon's signature check. Its one product of polynomials may come from a core."""

import hashlib
import struct
from collections.abc import Sequence
from dataclasses import dataclass

from coprime.model.rings import ring_product
from coprime.schemes.falcon.encoding import MalformedError, Q, decode_detached, decode_key, decode_signed

NORM_BOUNDS = {512: 34_034_726, 1024: 70_265_242}
"""The largest squared norm of a valid (s1, s2), for each degree."""


@dataclass(frozen=True)
class Claim:
    """A decoded signature: it is valid if (c - s2 h, s2) is short."""

    h: Sequence[int]
    s2: Sequence[int]
    c: Sequence[int]

    @property
    def n(self) -> int:
        """The degree."""
        return len(self.h)

    def norm(self, product: Sequence[int]) -> int:
        """The squared norm of the signature, where `product` is s2 h."""
        s1 = [(c - r + Q // 2) % Q - Q // 2 for c, r in zip(self.c, product, strict=True)]
        return sum(coefficient**2 for coefficient in (*s1, *self.s2))

    def is_valid(self) -> bool:
        """The verdict, by plain arithmetic."""
        return self.norm(ring_product(self.s2, self.h, Q, negacyclic=True)) <= NORM_BOUNDS[self.n]


def hash_to_point(data: bytes, n: int) -> list[int]:
    """The first n 16-bit words of SHAKE-256 that are below 5q, modulo q."""
    words = 2 * n
    while True:
        stream = struct.unpack(f">{words}H", hashlib.shake_256(data).digest(2 * words))
        point = [word % Q for word in stream if word < 5 * Q]
        if len(point) >= n:
            return point[:n]
        words *= 2


def read_claim(key: bytes, signed: bytes, message: bytes | None = None) -> Claim:
    """Decode and hash, or raise `MalformedError`. `message`, if given, must be the one in `signed`."""
    h = decode_key(key)
    parts = decode_signed(signed, len(h))
    if message is not None and message != parts.message:
        raise MalformedError("the message is not the one that was signed")
    return Claim(h, parts.s2, hash_to_point(parts.nonce + parts.message, len(h)))


def read_detached_claim(key: bytes, signature: bytes, message: bytes) -> Claim:
    """The same for a signature that travels apart from its message."""
    h = decode_key(key)
    parts = decode_detached(signature, message, len(h))
    return Claim(h, parts.s2, hash_to_point(parts.nonce + message, len(h)))
