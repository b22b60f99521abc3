# SPDX-License-Identifier: Apache-2.0
"""Falcon's signature check, with its one polynomial product computed by a simulated core."""

import hashlib
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coprime.demos.falcon_verify.encoding import MalformedError, Q, decode_detached, decode_key, decode_signed
from coprime.errors import InputError
from coprime.sim import Simulator

RING: Mapping[str, object] = {"q": Q, "ring": "negacyclic"}
"""The options, besides n, that a core needs for Falcon."""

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


@dataclass(frozen=True)
class Verdict:
    """The squared norm of a signature, its bound, and the time that the core took for s2 h."""

    norm: int
    bound: int
    cycles: int
    total_cycles: int

    @property
    def valid(self) -> bool:
        """Whether the signature is short enough."""
        return self.norm <= self.bound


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


def verify_claim(core: Simulator, claim: Claim) -> Verdict:
    """Check a signature on a polynomial multiplier for its ring."""
    if not {"n": claim.n, **RING}.items() <= core.spec.parameters().items():
        raise InputError(f"this signature needs a polymul core with --preset falcon{claim.n}")
    product = core.run(a=claim.h, b=claim.s2)
    s1 = [(c - r + Q // 2) % Q - Q // 2 for c, r in zip(claim.c, product["r"], strict=True)]
    norm = sum(coefficient**2 for coefficient in (*s1, *claim.s2))
    return Verdict(norm, NORM_BOUNDS[claim.n], product.cycles, product.total_cycles)
