# SPDX-License-Identifier: Apache-2.0
"""The commands: their frames, and their right answers in plain affine arithmetic."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, ClassVar

from coprime.cores.ecc import corners
from coprime.cores.ecc.curves import A25519, P25519
from coprime.cores.ecc.domain import Domain, Point
from coprime.cores.ecc.isa import VALID_WORD
from coprime.errors import InputError
from coprime.model.commands import COMMAND_SLOT, Command, PortCase
from coprime.model.frames import Frame, Layout, Operands, Outcome, Quantity, Slot, Status

if TYPE_CHECKING:
    from coprime.cores.ecc.spec import Ecc

_REFUSED = Outcome(Status.BAD_OPERAND)
_POINT = {"rx": "the x-coordinate of the result", "ry": "its y-coordinate"}
_HASH = "the hash, cut to the order's length in bits"


class EccCommand(Command):
    """Every operand and result is an integer of the same number of beats."""

    spec: "Ecc"
    wipes_itself = True
    takes: ClassVar[Mapping[str, str]]
    gives: ClassVar[Mapping[str, str]]

    @property
    def domain(self) -> Domain:
        return self.spec.domain

    @property
    def operands(self) -> Sequence[Quantity]:
        bits = self.domain.order.bit_length() if "z" in self.takes else 0
        return [
            Quantity(name, meaning, digest_bits=bits * (name == "z")) for name, meaning in self.takes.items()
        ]

    @property
    def results(self) -> Sequence[Quantity]:
        return [Quantity(name, meaning, verdict=name == "valid") for name, meaning in self.gives.items()]

    def validate_operands(self, operands: Operands) -> Operands:
        bits = 32 * self.spec.plan.words
        for name, value in operands.items():
            if not 0 <= value < 1 << bits:
                raise InputError(f"operand {name} must be from 0 to 2^{bits} - 1")
        return operands

    @cached_property
    def input_layout(self) -> Layout:
        return Layout(32, (COMMAND_SLOT, *_slots(self.takes, 1, self.spec.plan.words)))

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(32, _slots(self.gives, 0, self.spec.plan.words))

    @property
    def cycle_limit(self) -> int:
        return (
            self.input_layout.beats + self.spec.program_cycles(self.name) + 2 * self.output_layout.beats + 1
        )

    def port_cases(self) -> Iterator[PortCase]:
        """The first beat's upper bits mean nothing."""
        operands = self.random_operands(Random(0))
        first, *rest = self.encode(operands)
        yield PortCase([first | 0xFFFFFF00, *rest], operands)

    def agrees_with(self, name: str, values: Operands) -> bool:
        """The other half of the key that the command takes, and the nonce of a signature."""
        if name == "k":
            return self._are_secrets(values["k"]) and (
                corners.x_of(self.domain, values["k"]) % self.domain.order == values.get("r")
                or self._is_key_pair(values["k"], values)
            )
        return name in ("d", "x", "y") and self._is_key_pair(values.get("d", values.get("k", 0)), values)

    def _is_key_pair(self, secret: int, values: Operands) -> bool:
        public = values.get("x"), values.get("y")
        return self._are_secrets(secret) and self.domain.multiply(secret, self.domain.base) == public

    def _are_secrets(self, *values: int) -> bool:
        return all(0 < value < self.domain.order for value in values)


def _slots(meanings: Mapping[str, str], first_beat: int, words: int) -> tuple[Slot, ...]:
    return tuple(
        Slot(name, first_beat + i * words, 32, words, meaning=meaning[0].upper() + meaning[1:])
        for i, (name, meaning) in enumerate(meanings.items())
    )


def _outcome(point: Point) -> Outcome:
    assert point is not None  # The scalar is below the order, which is prime.
    return Outcome(Status.OK, dict(zip(_POINT, point, strict=True)))


class Base(EccCommand):
    name, code = "base", 1
    summary = "(rx, ry) = k G: the public key of the private key k"
    takes: ClassVar = {"k": "the secret scalar, from 1 to order - 1"}
    gives = _POINT

    def reference(self, operands: Operands) -> Outcome:
        k = operands["k"]
        return _outcome(self.domain.multiply(k, self.domain.base)) if self._are_secrets(k) else _REFUSED

    def corner_cases(self) -> Iterator[Operands]:
        return ({"k": k} for k in corners.scalars(self.domain))

    def random_operands(self, rng: Random) -> Operands:
        return {"k": rng.randrange(1, self.domain.order)}


class Mul(EccCommand):
    name, code = "mul", 2
    summary = "(rx, ry) = k (x, y): rx is the shared secret of ECDH"
    takes: ClassVar = {**Base.takes, "x": "the x-coordinate of a point on the curve", "y": "its y-coordinate"}
    gives = _POINT

    def reference(self, operands: Operands) -> Outcome:
        k, point = operands["k"], (operands["x"], operands["y"])
        if not self._are_secrets(k) or not self.domain.holds(*point):
            return _REFUSED
        return _outcome(self.domain.multiply(k, point))

    def corner_cases(self) -> Iterator[Operands]:
        return corners.products(self.domain)

    def random_operands(self, rng: Random) -> Operands:
        x, y = corners.random_point(self.domain, rng)
        return {"k": rng.randrange(1, self.domain.order), "x": x, "y": y}


class Sign(EccCommand):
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
        r = corners.x_of(self.domain, k) % n
        s = (z + r * d) * pow(k, -1, n) % n
        return Outcome(Status.OK, {"r": r, "s": s}) if r and s else _REFUSED

    def corner_cases(self) -> Iterator[Operands]:
        return corners.signings(self.domain)

    def random_operands(self, rng: Random) -> Operands:
        n = self.domain.order
        return {"d": rng.randrange(1, n), "k": rng.randrange(1, n), "z": rng.getrandbits(n.bit_length())}


class Verify(EccCommand):
    name, code = "verify", 4
    summary = "Whether (r, s) is an ECDSA signature of the hash z under the public key (x, y)"
    takes: ClassVar = {
        "x": "the public key's x-coordinate",
        "y": "its y-coordinate",
        "z": _HASH,
        **Sign.gives,
    }
    gives: ClassVar = {"valid": "1 if the signature is good, else 0"}

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(32, _slots(self.gives, 0, 1))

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

    def corner_cases(self) -> Iterator[Operands]:
        return corners.verifications(self.domain)

    def random_operands(self, rng: Random) -> Operands:
        """A good signature, or one time in three that of another hash."""
        signed = corners.signature_for(self.domain, corners.random_point(self.domain, rng), rng)
        return {**signed, "z": signed["z"] ^ (rng.randrange(3) == 0)}


class _WideVerdict(EccCommand):
    """On the port a good verdict is `VALID_WORD`, so that no flipped bit makes one of a bad verdict."""

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(32, (Slot("valid", 0, 32, meaning=f"{VALID_WORD:#x} for yes, and 0 for no"),))

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        return {"valid": {VALID_WORD: 1, 0: 0}.get(beats[0], -1)}

    def predict(self, operands: Operands) -> Frame:
        frame = super().predict(operands)
        return Frame(frame.status, [frame.beats[0] * VALID_WORD])


class VerifyWide(_WideVerdict, Verify):
    name, code = "verify-wide", 7
    summary = "As `verify`, with a verdict that no single flipped bit turns from bad to good"


class Check(_WideVerdict):
    name, code = "check", 6
    summary = "Whether (x, y) is a valid public key: a point of the curve, with both coordinates below p"
    takes: ClassVar = {"x": "the public key's x-coordinate", "y": "its y-coordinate"}
    gives: ClassVar = {"valid": "1 if the key is good, else 0"}

    def validate_operands(self, operands: Operands) -> Operands:
        """A coordinate that is too long for the frame is sent as the largest that fits, which is as bad."""
        largest = (1 << 32 * self.spec.plan.words) - 1
        return super().validate_operands({name: min(value, largest) for name, value in operands.items()})

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"valid": int(self.domain.holds(operands["x"], operands["y"]))})

    def corner_cases(self) -> Iterator[Operands]:
        return corners.keys(self.domain)

    def random_operands(self, rng: Random) -> Operands:
        x, y = corners.random_point(self.domain, rng)
        return {"x": x, "y": y ^ (rng.randrange(3) == 0)}


class X25519(EccCommand):
    name, code = "x25519", 5
    summary = "r = X25519(k, u) of RFC 7748; u = 9 gives the public key of k"
    takes: ClassVar = {
        "k": "the secret's 32 bytes as a little-endian integer; the core clamps it",
        "u": "the other party's 32 bytes, likewise; the core masks bit 255",
    }
    gives: ClassVar = {"r": "the shared secret, likewise; 0 if u has small order"}

    @property
    def operands(self) -> Sequence[Quantity]:
        return [Quantity(*each, little_endian_bytes=32) for each in self.takes.items()]

    @property
    def results(self) -> Sequence[Quantity]:
        return [Quantity("r", self.gives["r"], little_endian_bytes=32, zero_means="u has small order")]

    def agrees_with(self, name: str, values: Operands) -> bool:
        return False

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

    def corner_cases(self) -> Iterator[Operands]:
        return corners.exchanges()

    def random_operands(self, rng: Random) -> Operands:
        return {"k": rng.getrandbits(256), "u": rng.getrandbits(256)}
