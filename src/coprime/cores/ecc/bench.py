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
    Lab,
    Peer,
    at_least,
    at_most,
    plain_c,
)
from coprime.model.frames import Operands
from coprime.model.spec import Spec
from coprime.tools.openssl import openssl_case

_AREA = (at_most("dsp", 24), at_most("elut", 17_500), at_most("bram18", 10))
_TLS_AREA = (at_most("dsp", 36), at_most("lut", 4000), at_most("bram18", 14))


def _case(
    preset: str,
    command: str,
    cycles: int = 0,
    *goals: Goal,
    lanes: int | None = None,
    route: bool = False,
    curve: str = "",
) -> Case:
    """`cycles` is the goal for `total_cycles`, if there is one. `curve` is one of the preset's several."""

    def operands(spec: Spec, rng: Random) -> Operands:
        on_curve = spec.command_for({"command": command, "curve": curve}) if curve else spec.command(command)
        return {"command": command, **on_curve.random_operands(rng)}

    options: Mapping[str, Any] = {"lanes": lanes} if lanes else {}
    name = "-".join(
        dict.fromkeys(filter(None, [preset, curve, *command.split("-"), f"{lanes}-lanes" * bool(lanes)]))
    )
    timing = [at_most("total_cycles", cycles)] if cycles else []
    goals = (*timing, at_most("cycles_spread", 0), *goals)
    return Case(name, Ecc, options, preset, route=route, operands=operands, goals=goals, quick=lanes == 4)


def _signing(spec: Spec, lab: Lab) -> dict[str, float]:
    """The three frames of an Ed25519 signature: the public key, R and S."""
    names, rng = ("ed25519-base", "ed25519-base", "ed25519-response"), Random(0)
    runs = lab.simulate(
        spec, [{"command": name, **spec.command(name).random_operands(rng)} for name in names]
    )
    return {"cycles": sum(run.cycles for run in runs), "total_cycles": sum(run.total_cycles for run in runs)}


_CASES = [
    _case("p256", "base"),
    _case("p256", "mul", 90_000, *_AREA, at_most("lut", 2344), at_least("fmax_mhz", 100), route=True),
    _case("p256", "sign", 125_000),
    _case("p256", "verify", 105_000, *_AREA),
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
    _case("x25519", "x25519", 90_000, at_most("cost", 7.8e8)),
    _case("ed25519", "ed25519-base"),
    Case(
        "ed25519-sign",
        Ecc,
        {},
        "ed25519",
        samples=0,
        probe=_signing,
        goals=(at_most("total_cycles", 110_000),),
    ),
    _case("ed25519", "ed25519-verify", 95_000, at_most("dsp", 24)),
    _case("tls", "verify", 135_000, *_TLS_AREA, curve="p256"),
    _case("tls", "verify", 280_000, curve="p384"),
    _case("tls", "x25519", 100_000),
    _case("tls", "ed25519-verify", 130_000),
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
_ERBSEN = Peer("andres-erbsen/curve25519-verilog", OUR_FLOW, {"lut": 13_059, "dsp": 15, "cycles": 69_378})
_MONOCYPHER = plain_c("Monocypher ab2b16d, with SHA-512", 5_980_000)
_PLAIN_P256 = plain_c("the secure-boot demo's", 10_800_000), plain_c("Mbed TLS 3.6.4", 38_300_000)

CHAPTER = Chapter(
    place=20,
    tables={"cases": _CASES, "software": _SOFTWARE},
    headlines=(
        Headline("P-256 public key (`base`)", ("p256-base",), (_CRYPTECH,)),
        Headline("P-256 ECDH (`mul`)", ("p256-mul", "p256-mul-4-lanes", "OpenSSL P-256 ECDH")),
        Headline("P-256 `sign`", ("p256-sign", "OpenSSL P-256 sign"), (_otbn(704_126, ", blinded"),)),
        Headline(
            "P-256 `verify`",
            ("p256-verify", "tls-p256-verify", "OpenSSL P-256 verify"),
            (*_PLAIN_P256, _otbn(420_220)),
        ),
        Headline("P-384 `sign`", ("p384-sign", "OpenSSL P-384 sign"), (_caliptra(736_978, ", blinded"),)),
        Headline(
            "P-384 `verify`",
            ("p384-verify", "tls-p384-verify", "OpenSSL P-384 verify"),
            (_caliptra(960_404),),
        ),
        Headline(
            "X25519", ("x25519", "tls-x25519", "OpenSSL X25519"), (_ERBSEN, _ANTIKERNEL, _otbn(114_488))
        ),
        Headline("Ed25519 signature, with the public key derived", ("ed25519-sign",), from_c=()),
        Headline("Ed25519 verification", ("ed25519-verify", "tls-ed25519-verify"), (_MONOCYPHER,)),
    ),
)
