# SPDX-License-Identifier: Apache-2.0
"""The options and the hardware of the elliptic-curve core."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from coprime.cores.ecc.commands import X25519, Base, Check, Mul, Sign, Verify, VerifyWide
from coprime.cores.ecc.curves import CURVES, Curve, plain_name
from coprime.cores.ecc.datasheet import datasheet_of
from coprime.cores.ecc.domain import MAX_BITS, Domain
from coprime.cores.ecc.driver import driver_of
from coprime.cores.ecc.ed25519 import Ed25519Base, Ed25519Response, Ed25519Verify
from coprime.cores.ecc.firmware import firmware_of
from coprime.cores.ecc.frames import EccCommand
from coprime.cores.ecc.plan import Plan
from coprime.errors import InputError, excerpt
from coprime.model.calls import Driver
from coprime.model.design import Datasheet, Design
from coprime.model.devices import Dsp, dsp_option
from coprime.model.frames import Operands
from coprime.model.numbers import to_hex
from coprime.model.options import DERIVED, Count, Modulus
from coprime.model.spec import Spec

CurveName = Annotated[
    Literal["p256", "p384", "p521", "secp256k1", "brainpoolp256r1", "x25519", "ed25519", "custom"],
    BeforeValidator(plain_name),
]

_CUSTOM = ("p", "a", "b", "order", "gx", "gy")
_COMMANDS = (Base, Mul, Sign, Verify, X25519, Check, VerifyWide, Ed25519Base, Ed25519Response, Ed25519Verify)


def _curve_list(value: object) -> str:
    """Names with commas between them, or a list of names, in the order of their codes."""
    listed = value if isinstance(value, list | tuple) else str(value).split(",")
    names = [plain_name(str(name)) for name in listed]
    for name in names or [""]:
        if name not in CURVES:
            raise InputError(f"{excerpt(name)} is not a named curve; give any of {','.join(CURVES)}")
    return ",".join(name for name in CURVES if name in names)


class Ecc(Spec):
    """ECDSA, ECDH, X25519 and Ed25519 on one curve or several, in constant time."""

    core: ClassVar[str] = "ecc"
    summary: ClassVar[str] = "ECDSA, ECDH, X25519 and Ed25519, in constant time"
    wipes_after_reset: ClassVar[bool] = True
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **{name: {"curve": name} for name in CURVES},
        "tls": {"curves": "p256,p384,x25519,ed25519"},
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

    curve: CurveName = Field(
        default=DERIVED,
        description="A named curve, by default p256; `custom` follows from --p and the five after it. "
        "With --curves, the curve of an operation that names none",
    )
    curves: Annotated[str | None, BeforeValidator(_curve_list)] = Field(
        default=None, description="Several named curves on one datapath, such as p256,p384,x25519"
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
        listed = options["curves"].split(",") if "curves" in options else []
        usual = None if len(listed) > 1 else listed[0] if listed else "custom" if given else "p256"
        curve = options.get("curve", usual)
        if given and (listed or curve != "custom"):
            other = "--curves" if listed else f"--curve {curve}"
            raise InputError(f"--{given[0]} describes a custom curve, so it cannot go with {other}")
        if listed and curve and curve not in listed:
            raise InputError(f"--curve {curve} is not among --curves {options['curves']}")
        if curve == "custom":
            if missing := [f"--{name}" for name in _CUSTOM if name not in given]:
                raise InputError(f"a custom curve also needs {' '.join(missing)}")
            Domain(*(options[name] for name in _CUSTOM)).check()
        lanes = Plan(_curves({**options, "curve": curve}), options["dsp"], passes=1).multipliers
        return {"curve": curve, "lanes": lanes} if curve else {"lanes": lanes}

    @classmethod
    def target_options(cls, target: str) -> Mapping[str, Any]:
        return dsp_option(target)

    def option_is(self, name: str, value: object) -> bool:
        """A named curve implies the numbers that a custom one is given."""
        if name not in _CUSTOM or not isinstance(value, int) or len(self.plan.curves) > 1:
            return super().option_is(name, value)
        [curve] = self.plan.curves
        if not curve.domain:
            return (name, value) == ("p", curve.p)
        own: int = getattr(curve.domain, name)
        return own == value or (name in ("a", "b") and (own - value) % curve.p == 0)

    @cached_property
    def plan(self) -> Plan:
        return Plan.within(_curves(dict(self)), self.dsp, self.lanes)

    # ---- The hardware ----

    def build_commands(self) -> Sequence[EccCommand]:
        kinds = [kind for kind in _COMMANDS if kind.curves_in(self.plan)]
        return [kind(self.plan, self.curve) for kind in kinds]

    @property
    def settling_cycles(self) -> int:
        return firmware_of(self.plan).wiping_cycles

    def wiping_operands(self) -> Operands:
        return self.command().least_operands()

    def design(self) -> Design:
        return firmware_of(self.plan).design([job for each in self.build_commands() for job in each.jobs])

    def derived_values(self) -> Mapping[str, Any]:
        multipliers, curves = {"multipliers": self.plan.multipliers}, self.plan.curves
        if len(curves) == 1:
            return {"curve": curves[0].name, **_facts(curves[0]), **multipliers}
        return {"curves": {each.name: {"code": each.code, **_facts(each)} for each in curves}, **multipliers}

    def driver(self) -> Driver:
        return driver_of(self.plan, self.commands)

    def datasheet(self) -> Datasheet:
        return datasheet_of(self.plan, self.build_commands())


def _curves(options: Mapping[str, Any]) -> tuple[Curve, ...]:
    if options["curve"] == "custom":
        return (Curve.of("custom", Domain(*(options[name] for name in _CUSTOM))),)
    return tuple(CURVES[name] for name in (options.get("curves") or options["curve"]).split(","))


def _facts(curve: Curve) -> dict[str, Any]:
    facts = {"p": to_hex(curve.p), "words": curve.words}
    if curve.name == "x25519":
        return facts
    return {**facts, "order": to_hex(curve.order), "order_bits": curve.order.bit_length()}
