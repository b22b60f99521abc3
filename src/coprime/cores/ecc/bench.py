# SPDX-License-Identifier: Apache-2.0
"""The elliptic-curve core: each command of each preset, and the small builds of P-256."""

from collections.abc import Mapping
from random import Random
from typing import Any

from coprime.cores.ecc.spec import Ecc
from coprime.model.benchmark import (
    OUR_FLOW,
    Case,
    Chapter,
    Goal,
    Headline,
    Peer,
    at_least,
    at_most,
)
from coprime.model.frames import Operands
from coprime.model.spec import Spec
from coprime.tools.openssl import openssl_case

_AREA = (at_most("dsp", 32), at_most("lut", 6000), at_most("bram18", 8))


def _case(
    preset: str, command: str, cycles: int = 0, *goals: Goal, lanes: int | None = None, route: bool = False
) -> Case:
    """`cycles` is the goal for `total_cycles`, if there is one."""

    def operands(spec: Spec, rng: Random) -> Operands:
        return {"command": command, **spec.command(command).random_operands(rng)}

    options: Mapping[str, Any] = {"lanes": lanes} if lanes else {}
    name = "-".join(dict.fromkeys([preset, command, *([f"{lanes}-lanes"] if lanes else [])]))
    timing = [at_most("total_cycles", cycles)] if cycles else []
    goals = (*timing, at_most("cycles_spread", 0), *goals)
    return Case(name, Ecc, options, preset, route=route, operands=operands, goals=goals, quick=lanes == 4)


_CASES = [
    _case("p256", "base"),
    _case("p256", "mul", 110_000, *_AREA, at_least("fmax_mhz", 100), route=True),
    _case("p256", "sign", 125_000),
    _case("p256", "verify", 150_000),
    _case("p256", "mul", lanes=12),
    _case("p256", "mul", 900_000, at_most("dsp", 4), at_most("lut", 2500), lanes=4),
    _case("secp256k1", "mul", 110_000, *_AREA),
    _case("secp256k1", "sign", 125_000),
    _case("secp256k1", "verify", 150_000),
    _case("brainpoolp256r1", "sign"),
    _case("brainpoolp256r1", "verify"),
    _case("p384", "sign", 350_000),
    _case("p384", "verify"),
    _case("p521", "sign"),
    _case("p521", "verify"),
    _case("x25519", "x25519", 90_000, *_AREA),
]

_SOFTWARE = [
    *(
        openssl_case(Ecc, f"P-{bits} {job}", f"ecdsap{bits}", operation)
        for bits in (256, 384)
        for operation, job in enumerate(("sign", "verify"))
    ),
    openssl_case(Ecc, "P-256 ECDH", "ecdhp256"),
    openssl_case(Ecc, "X25519", "ecdhx25519"),
]

_ASIC = "It is an ASIC, so it has no area here. Its signing cycles include blinding, and ours do not"


def _otbn(cycles: int, note: str = "") -> Peer:
    return Peer(f"OpenTitan OTBN{note}", f"Its manual. {_ASIC}", {"cycles": cycles})


def _caliptra(cycles: int, note: str = "") -> Peer:
    return Peer(f"Caliptra{note}", f"Its specification. {_ASIC}", {"cycles": cycles})


_CRYPTECH = Peer("CrypTech ecdsa256", OUR_FLOW, {"lut": 6159, "dsp": 35, "cycles": 1_124_159})
_ANTIKERNEL = Peer(
    "antikernel-ipcores X25519", "Its source: Artix-7", {"lut": 9183, "dsp": 32, "cycles": 572_132}
)

CHAPTER = Chapter(
    place=20,
    tables={"cases": _CASES, "software": _SOFTWARE},
    headlines=(
        Headline("P-256 public key (`base`)", ("p256-base",), (_CRYPTECH,)),
        Headline("P-256 ECDH (`mul`)", ("p256-mul", "p256-mul-4-lanes", "OpenSSL P-256 ECDH")),
        Headline("P-256 `sign`", ("p256-sign", "OpenSSL P-256 sign"), (_otbn(704_126, ", blinded"),)),
        Headline("P-256 `verify`", ("p256-verify", "OpenSSL P-256 verify"), (_otbn(420_220),)),
        Headline("P-384 `sign`", ("p384-sign", "OpenSSL P-384 sign"), (_caliptra(736_978, ", blinded"),)),
        Headline("P-384 `verify`", ("p384-verify", "OpenSSL P-384 verify"), (_caliptra(960_404),)),
        Headline("X25519", ("x25519", "OpenSSL X25519"), (_ANTIKERNEL, _otbn(114_488))),
    ),
)
