# SPDX-License-Identifier: Apache-2.0
"""The options and the hardware of the elliptic-curve core."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from coprime.cores.ecc import ladder, weierstrass
from coprime.cores.ecc.assembler import Firmware
from coprime.cores.ecc.commands import X25519, Base, Check, EccCommand, Mul, Sign, Verify, VerifyWide
from coprime.cores.ecc.curves import NAMED, P25519, plain_name
from coprime.cores.ecc.datasheet import datasheet_of
from coprime.cores.ecc.domain import MAX_BITS, Domain
from coprime.cores.ecc.driver import weierstrass_driver, x25519_driver
from coprime.cores.ecc.plan import Plan
from coprime.errors import InputError
from coprime.model.calls import Driver
from coprime.model.design import Bits, Datasheet, Design
from coprime.model.devices import Dsp, dsp_option
from coprime.model.frames import Operands
from coprime.model.numbers import to_hex
from coprime.model.options import DERIVED, Count, Modulus
from coprime.model.spec import Spec

Curve = Annotated[
    Literal["p256", "p384", "p521", "secp256k1", "brainpoolp256r1", "x25519", "custom"],
    BeforeValidator(plain_name),
]

_CUSTOM = ("p", "a", "b", "order", "gx", "gy")


class Ecc(Spec):
    """Scalar multiplication, ECDSA or X25519 on one curve, in constant time."""

    core: ClassVar[str] = "ecc"
    summary: ClassVar[str] = "ECDSA, ECDH and X25519 on one curve, in constant time"
    wipes_after_reset: ClassVar[bool] = True
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        name: {"curve": name} for name in (*NAMED, "x25519")
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"p": 37, "a": -3, "b": 16, "order": 29, "gx": 22, "gy": 33, "dsp": "18x18"},
        {
            "p": 1040989,
            "a": 0,
            "b": 282220,
            "order": 1042333,
            "gx": 1031040,
            "gy": 912708,
            "dsp": "18x18",
            "lanes": 2,
        },
        {
            "p": 8184003511,
            "a": 4322106380,
            "b": 4003913266,
            "order": 8183937529,
            "gx": 4506477265,
            "gy": 2587697561,
        },
    )

    curve: Curve = Field(
        default=DERIVED,
        description="A named curve, by default p256; `custom` follows from the next six options",
    )
    p: Modulus | None = Field(
        default=None, description=f"The prime of a custom curve y^2 = x^3 + a x + b, of up to {MAX_BITS} bits"
    )
    a: Modulus | None = Field(default=None, description="Its coefficient a; 0 and -3 are the fastest")
    b: Modulus | None = Field(default=None, description="Its coefficient b")
    order: Modulus | None = Field(default=None, description="Its number of points, which must be prime")
    gx: Modulus | None = Field(default=None, description="The x-coordinate of its base point")
    gy: Modulus | None = Field(default=None, description="The y-coordinate of its base point")
    lanes: Count = Field(
        default=DERIVED,
        ge=2,
        le=128,
        description="The number of multipliers; by default all that add speed, and no others are built",
    )
    dsp: Dsp = Field(default="25x18", description="The ports of the device's multipliers")

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        given = [name for name in _CUSTOM if name in options]
        curve = options.get("curve", "custom" if given else "p256")
        if curve != "custom" and given:
            raise InputError(f"--{given[0]} describes a custom curve, so it cannot go with --curve {curve}")
        if curve == "custom":
            if missing := [f"--{name}" for name in _CUSTOM if name not in given]:
                raise InputError(f"a custom curve also needs {' '.join(missing)}")
            _domain(curve, options).check()
        return {"curve": curve, "lanes": Plan(*_moduli(curve, options), options["dsp"], passes=1).multipliers}

    @classmethod
    def target_options(cls, target: str) -> Mapping[str, Any]:
        return dsp_option(target)

    def option_is(self, name: str, value: object) -> bool:
        """A named curve implies the numbers that a custom one is given."""
        if name not in _CUSTOM or not isinstance(value, int):
            return super().option_is(name, value)
        if self.curve == "x25519":
            return (name, value) == ("p", P25519)
        own: int = getattr(self.domain, name)
        return own == value or name in ("a", "b") and (own - value) % self.domain.p == 0

    @cached_property
    def domain(self) -> Domain:
        """The curve's parameters. x25519 has none of this form."""
        return _domain(self.curve, dict(self))

    @cached_property
    def plan(self) -> Plan:
        return Plan.within(*_moduli(self.curve, dict(self)), self.dsp, self.lanes)

    @property
    def firmware(self) -> Firmware:
        return _firmware(self)

    def program_cycles(self, routine: str) -> int:
        """From the last input beat to the first read of a result: two jumps, the routine and four more."""
        return self.firmware.cycles[routine] + 2 * self.plan.chunks + 4

    # ---- The hardware ----

    def build_commands(self) -> Sequence[EccCommand]:
        kinds = (X25519,) if self.curve == "x25519" else (Base, Mul, Sign, Verify, Check, VerifyWide)
        return [kind(self) for kind in kinds]

    @property
    def settling_cycles(self) -> int:
        return self.program_cycles("wipe")

    def wiping_operands(self) -> Operands:
        return {quantity.name: 1 for quantity in self.command().operands}

    def design(self) -> Design:
        plan = self.plan
        parameters: dict[str, int | Bits] = {
            "X25519": Bits(1, self.curve == "x25519"),
            "WORDS": plan.words,
            "CHUNK_BITS": plan.chunk_bits,
            "CHUNKS": plan.chunks,
            "SCALAR_BIT": plan.scalar_bit,
            "PROGRAM_WORDS": len(self.firmware.program.words),
            "VALUE_BITS": plan.value_bits,
            "DIGIT_BITS": plan.digit_bits,
            "LIMB_BITS": plan.limb_bits,
            "CELLS": plan.cells,
            "PASSES": plan.passes,
        }
        for suffix, ring in (("P", plan.field), ("N", plan.scalars)):
            parameters[f"DIGITS_{suffix}"] = ring.digits
            parameters[f"FOLD_{suffix}"] = Bits(plan.value_bits, ring.fold)
            parameters[f"LIFT_{suffix}"] = Bits(plan.value_bits, ring.lift)
        return Design(
            "cp_ecc", parameters, {"program": self.firmware.program, "constants": self.firmware.constants}
        )

    def derived_values(self) -> Mapping[str, Any]:
        plan = self.plan
        values = {
            "curve": self.curve,
            "p": to_hex(plan.p),
            "words": plan.words,
            "multipliers": plan.multipliers,
        }
        if self.curve == "x25519":
            return values
        return {**values, "order": to_hex(plan.order), "order_bits": plan.order.bit_length()}

    def driver(self) -> Driver:
        if self.curve == "x25519":
            return x25519_driver(self.command())
        return weierstrass_driver(self.commands, self.curve, self.domain)

    def datasheet(self) -> Datasheet:
        return datasheet_of(self)


def _domain(curve: str, options: Mapping[str, Any]) -> Domain:
    return Domain(*(options[name] for name in _CUSTOM)) if curve == "custom" else NAMED[curve]


def _moduli(curve: str, options: Mapping[str, Any]) -> tuple[int, int]:
    if curve == "x25519":
        return P25519, P25519
    domain = _domain(curve, options)
    return domain.p, domain.order


@lru_cache(maxsize=16)
def _firmware(spec: Ecc) -> Firmware:
    entries = {command.code: command.name for command in spec.commands if command.code}
    if spec.curve == "x25519":
        return ladder.firmware(spec.plan, entries)
    return weierstrass.firmware(spec.domain, spec.plan, entries)
