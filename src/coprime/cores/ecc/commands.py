# SPDX-License-Identifier: Apache-2.0
"""The commands of ECDSA, ECDH and X25519, and their right answers in plain affine arithmetic."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import ClassVar

from coprime.cores.ecc import corners as cases
from coprime.cores.ecc.curves import A25519, P25519
from coprime.cores.ecc.domain import Domain, Point
from coprime.cores.ecc.frames import EccCommand, Verdict
from coprime.model.frames import Operands, Outcome, Quantity, Status

_REFUSED = Outcome(Status.BAD_OPERAND)
_POINT = {"rx": "the x-coordinate of the result", "ry": "its y-coordinate"}
_HASH = "the hash, cut to the order's length in bits"


class _Weierstrass(EccCommand):
    @property
    def domain(self) -> Domain:
        assert self.curve.domain
        return self.curve.domain

    def quantity(self, name: str, meaning: str) -> Quantity:
        digest_bits = self.domain.order.bit_length() if meaning == _HASH else 0
        return replace(super().quantity(name, meaning), digest_bits=digest_bits)

    def agrees_with(self, name: str, values: Operands) -> bool:
        """The other half of the key that the command takes, and the nonce of a signature."""
        on = self.sized(values)
        if name == "k":
            return on._are_secrets(values["k"]) and (
                cases.x_of(on.domain, values["k"]) % on.domain.order == values.get("r")
                or on._is_key_pair(values["k"], values)
            )
        return name in ("d", "x", "y") and on._is_key_pair(values.get("d", values.get("k", 0)), values)

    def _is_key_pair(self, secret: int, values: Operands) -> bool:
        public = values.get("x"), values.get("y")
        return self._are_secrets(secret) and self.domain.multiply(secret, self.domain.base) == public

    def _are_secrets(self, *values: int) -> bool:
        return all(0 < value < self.domain.order for value in values)


def _outcome(point: Point) -> Outcome:
    assert point is not None  # The scalar is below the order, which is prime.
    return Outcome(Status.OK, dict(zip(_POINT, point, strict=True)))


class Base(_Weierstrass):
    name, code = "base", 1
    summary = "(rx, ry) = k G: the public key of the private key k"
    takes: ClassVar = {"k": "the secret scalar, from 1 to order - 1"}
    gives = _POINT

    def reference(self, operands: Operands) -> Outcome:
        k = operands["k"]
        return _outcome(self.domain.multiply(k, self.domain.base)) if self._are_secrets(k) else _REFUSED

    def corners(self) -> Iterator[Operands]:
        return ({"k": k} for k in cases.scalars(self.domain))

    def drawn(self, rng: Random) -> Operands:
        return {"k": rng.randrange(1, self.domain.order)}


class Mul(_Weierstrass):
    name, code = "mul", 2
    summary = "(rx, ry) = k (x, y): rx is the shared secret of ECDH"
    takes: ClassVar = {**Base.takes, "x": "the x-coordinate of a point on the curve", "y": "its y-coordinate"}
    gives = _POINT

    def reference(self, operands: Operands) -> Outcome:
        k, point = operands["k"], (operands["x"], operands["y"])
        if not self._are_secrets(k) or not self.domain.holds(*point):
            return _REFUSED
        return _outcome(self.domain.multiply(k, point))

    def corners(self) -> Iterator[Operands]:
        return cases.products(self.domain)

    def drawn(self, rng: Random) -> Operands:
        x, y = cases.random_point(self.domain, rng)
        return {"k": rng.randrange(1, self.domain.order), "x": x, "y": y}


class Sign(_Weierstrass):
    name, code = "sign", 3
    summary = "(r, s) is the ECDSA signature of the hash z, with the private key d and the nonce k"
    takes: ClassVar = {
        "d": "the private key, from 1 to order - 1",
        "k": "the nonce: secret, uniform from 1 to order - 1, and never used for another hash",
        "z": _HASH,
    }
    gives: ClassVar = {"r": "the signature's first half", "s": "its second half"}

    def reference(self, operands: Operands) -> Outcome:
        d, k, z, n = operands["d"], operands["k"], operands["z"], self.domain.order
        if not self._are_secrets(d, k):
            return _REFUSED
        r = cases.x_of(self.domain, k) % n
        s = (z + r * d) * pow(k, -1, n) % n
        return Outcome(Status.OK, {"r": r, "s": s}) if r and s else _REFUSED

    def corners(self) -> Iterator[Operands]:
        return cases.signings(self.domain)

    def drawn(self, rng: Random) -> Operands:
        n = self.domain.order
        return {"d": rng.randrange(1, n), "k": rng.randrange(1, n), "z": rng.getrandbits(n.bit_length())}


class Verify(_Weierstrass):
    name, code = "verify", 4
    summary = "Whether (r, s) is an ECDSA signature of the hash z under the public key (x, y)"
    takes: ClassVar = {
        "x": "the public key's x-coordinate",
        "y": "its y-coordinate",
        "z": _HASH,
        **Sign.gives,
    }
    gives: ClassVar = {"valid": "1 if the signature is good, else 0"}
    verdict: ClassVar[Verdict] = "narrow"

    def reference(self, operands: Operands) -> Outcome:
        x, y, z, r, s = (operands[name] for name in self.takes)
        domain, n = self.domain, self.domain.order
        if not domain.holds(x, y):
            return _REFUSED
        total = None
        if self._are_secrets(r, s):
            w = pow(s, -1, n)
            total = domain.add(domain.multiply(z * w % n, domain.base), domain.multiply(r * w % n, (x, y)))
        return Outcome(Status.OK, {"valid": int(total is not None and total[0] % n == r)})

    def corners(self) -> Iterator[Operands]:
        return cases.verifications(self.domain)

    def drawn(self, rng: Random) -> Operands:
        """A good signature, or one time in three that of another hash."""
        signed = cases.signature_for(self.domain, cases.random_point(self.domain, rng), rng)
        return {**signed, "z": signed["z"] ^ (rng.randrange(3) == 0)}

    def tempting(self, rng: Random) -> Operands:
        signed = cases.signature_for(self.domain, cases.random_point(self.domain, rng), rng)
        return cases.one_bit_off(signed, self.curve.bits, rng)


class VerifyWide(Verify):
    name, code = "verify-wide", 7
    summary = "As `verify`, with a verdict that no single flipped bit turns from bad to good"
    verdict = "wide"


class Check(_Weierstrass):
    name, code = "check", 6
    summary = "Whether (x, y) is a valid public key: a point of the curve, with both coordinates below p"
    takes: ClassVar = {"x": "the public key's x-coordinate", "y": "its y-coordinate"}
    gives: ClassVar = {"valid": "1 if the key is good, else 0"}
    verdict = "wide"

    def fitted(self, name: str, value: int | bytes) -> int | bytes:
        """A coordinate that is too long for the frame is sent as the largest that fits, which is as bad."""
        return super().fitted(name, min(int(value), (1 << 32 * self.curve.words) - 1))

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"valid": int(self.domain.holds(operands["x"], operands["y"]))})

    def corners(self) -> Iterator[Operands]:
        return cases.keys(self.domain)

    def drawn(self, rng: Random) -> Operands:
        x, y = cases.random_point(self.domain, rng)
        return {"x": x, "y": y ^ (rng.randrange(3) == 0)}

    def tempting(self, rng: Random) -> Operands:
        x, y = cases.random_point(self.domain, rng)
        return cases.one_bit_off({"x": x, "y": y}, self.curve.bits, rng)


class X25519(EccCommand):
    name, code = "x25519", 5
    only_on = "x25519"
    summary = "r = X25519(k, u) of RFC 7748; u = 9 gives the public key of k"
    takes: ClassVar = {
        "k": "the secret's 32 bytes as a little-endian integer; the core clamps it",
        "u": "the other party's 32 bytes, likewise; the core masks bit 255",
    }
    gives: ClassVar = {"r": "the shared secret, likewise; 0 if u has small order"}

    def quantity(self, name: str, meaning: str) -> Quantity:
        return Quantity(name, meaning, little_endian_bytes=32, zero_means="u has small order" * (name == "r"))

    def reference(self, operands: Operands) -> Outcome:
        """By chord and tangent on the curve or its twist, whichever has u, and not by a ladder.

        With B = u^3 + A u^2 + u, the point (u, 1) is on B v^2 = u^3 + A u^2 + u, and
        (u, v) -> ((u + A/3) / B, v / B) maps that to a Weierstrass curve. B = 0 has order 2.
        """
        p, third = P25519, pow(3, -1, P25519)
        k, u = operands["k"] % 2**254 & ~7 | 2**254, operands["u"] % 2**255 % p
        twist = (u**3 + A25519 * u * u + u) % p
        if not twist:
            return Outcome(Status.OK, {"r": 0})
        scale = pow(twist, -1, p)
        a = (3 - A25519**2) * third * scale**2 % p
        point = (u + A25519 * third) * scale % p, scale
        product = Domain(p, a, 0, 0, *point).multiply(
            k, point
        )  # The group law needs neither b nor the order.
        return Outcome(Status.OK, {"r": (product[0] * twist - A25519 * third) % p if product else 0})

    def corners(self) -> Iterator[Operands]:
        return cases.exchanges()

    def drawn(self, rng: Random) -> Operands:
        return {"k": rng.getrandbits(256), "u": rng.getrandbits(256)}
