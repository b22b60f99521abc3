# SPDX-License-Identifier: Apache-2.0
"""The commands of Ed25519: all of RFC 8032's arithmetic, on its own strings. The host hashes between them."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from coprime.cores.ecc.frames import EccCommand
from coprime.model.frames import Operands, Outcome, Status
from coprime.schemes import eddsa
from coprime.schemes.eddsa import BASE, ORDER, PLAIN, P

_LONG = "64 bytes, little-endian, taken modulo the order"


def _string(number: int, length: int = 32) -> bytes:
    return number.to_bytes(length, "little")


def _extremes(length: int) -> list[bytes]:
    """Around 0 and the order, and the longest."""
    full = 256**length - 1
    return [_string(k, length) for k in (full, 0, 1, ORDER - 1, ORDER, 2, full - full % ORDER, 2**252)]


def _of_order_eight() -> eddsa.Point:
    points = (eddsa.multiply(ORDER, point) for y in range(2, 99) if (point := eddsa.decode(_string(y))))
    return next(point for point in points if eddsa.multiply(4, point) != eddsa.NEUTRAL)


def _signed(key: eddsa.Point, s: int, k: int) -> Operands:
    """The R that makes the equation hold. With k given, and no hash, that needs no secret."""
    commitment = eddsa.add(eddsa.multiply(s, BASE), eddsa.multiply(-(k % ORDER), key))
    return {"key": eddsa.encode(key), "signature": eddsa.encode(commitment) + _string(s), "k": _string(k, 64)}


class _Ed25519(EccCommand):
    only_on = "ed25519"


class Ed25519Base(_Ed25519):
    name, code = "ed25519-base", 8
    summary = "The encoding of k B: a public key from its secret scalar, or a signature's R from its nonce"
    takes: ClassVar = {"k": f"the secret scalar: {_LONG}"}
    gives: ClassVar = {"point": "the point, as RFC 8032 encodes it"}
    string_bytes: ClassVar = {"k": 64, "point": 32}

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"point": PLAIN.base(operands["k"])})

    def corners(self) -> Iterator[Operands]:
        return ({"k": k} for k in _extremes(64))

    def drawn(self, rng: Random) -> Operands:
        return {"k": rng.randbytes(64)}


class Ed25519Response(_Ed25519):
    name, code = "ed25519-response", 9
    summary = "s = r + k a modulo the order: the second half of a signature"
    takes: ClassVar = {
        "a": "the secret scalar: 32 bytes, little-endian",
        "r": f"the nonce, SHA-512 of the secret prefix and the message: {_LONG}",
        "k": "the challenge, SHA-512 of R, the public key and the message, likewise",
    }
    gives: ClassVar = {"s": "32 bytes, little-endian, below the order"}
    string_bytes: ClassVar = {"a": 32, "r": 64, "k": 64, "s": 32}

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"s": PLAIN.response(operands["a"], operands["r"], operands["k"])})

    def corners(self) -> Iterator[Operands]:
        return (
            {"a": a, "r": r, "k": k}
            for a in _extremes(32)[:4]
            for r in _extremes(64)[:2]
            for k in _extremes(64)[:4]
        )

    def drawn(self, rng: Random) -> Operands:
        return {name: rng.randbytes(self.string_bytes[name]) for name in self.takes}


class Ed25519Verify(_Ed25519):
    name, code = "ed25519-verify", 10
    summary = "Whether the key is a point A, S is below the order, and R is the encoding of S B - k A"
    takes: ClassVar = {
        "key": "the public key's 32 bytes",
        "signature": "its 64 bytes: R, then S",
        "k": f"the challenge, SHA-512 of R, the key and the message: {_LONG}",
    }
    gives: ClassVar = {"valid": "1 if the signature is good, else 0"}
    string_bytes: ClassVar = {"key": 32, "signature": 64, "k": 64}
    verdict = "wide"

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"valid": int(PLAIN.holds(*(operands[name] for name in self.takes)))})

    def corners(self) -> Iterator[Operands]:
        small = _of_order_eight()
        mixed = eddsa.add(eddsa.multiply(5, BASE), small)
        # An even k and an odd one, each also past the order, show whether A's part of small order is kept.
        for key, s, k in ((mixed, ORDER - 1, 2**512 - 1), (mixed, 0, ORDER + 2), (mixed, 1, ORDER - 1)):
            yield _signed(key, s, k)
        yield from (_signed(small, 0, 3), _signed(BASE, 7, 7), _signed(BASE, 2, 0))
        yield from (_signed(BASE, ORDER, 1), _signed(BASE, ORDER + 1, 1), _signed(BASE, 2**256 - 1, 1))
        # With k = 0 the equation holds for any key, so these show which strings count as points.
        anything = _signed(BASE, 0, 0)
        for y in (1, 1 + P, 1 + 2**255, P - 1, P - 1 + 2**255, 0, 2**255, P, 2, 3, 3 + P, 2**256 - 1):
            yield {**anything, "key": _string(y)}
        for commitment in (1 + P, 1 + 2**255, 0):  # The first two are other forms of the right R.
            yield {**anything, "signature": _string(commitment, 64)}

    def drawn(self, rng: Random) -> Operands:
        """A good signature, or one time in three one with a bit wrong."""
        return self.tempting(rng) if rng.randrange(3) == 0 else self._good(rng)

    def tempting(self, rng: Random) -> Operands:
        good, name = self._good(rng), rng.choice(list(self.takes))
        length = self.string_bytes[name]
        return {**good, name: _string(eddsa.number(good[name]) ^ 1 << rng.randrange(8 * length), length)}

    def _good(self, rng: Random) -> Operands:
        return _signed(eddsa.multiply(rng.randrange(ORDER), BASE), rng.randrange(ORDER), rng.getrandbits(512))
