# SPDX-License-Identifier: Apache-2.0
"""The RSA core: each preset's whole jobs, from plain integers, with e = 65,537."""

from collections.abc import Mapping
from random import Random

from coprime.cores.rsa.keys import drawn_key
from coprime.cores.rsa.spec import Rsa
from coprime.model.benchmark import (
    OUR_FLOW,
    Case,
    Chapter,
    Comparison,
    Headline,
    Lab,
    Peer,
    at_least,
    at_most,
    plain_c,
)
from coprime.model.frames import Operands
from coprime.tools.openssl import openssl_case


def _public(spec: Rsa, rng: Random, bits: int | None = None) -> Operands:
    bits = bits or spec.bits
    n = rng.getrandbits(bits) | 1 << bits - 1 | 1
    return {"command": "public", "n": n, "e": 65537, "x": rng.randrange(n)}


def _short_key(spec: Rsa, rng: Random) -> Operands:
    return _public(spec, rng, 2048)


def _square(spec: Rsa, rng: Random, t: int = 1000) -> Operands:
    return {**_public(spec, rng), "command": "square", "t": t}


def _chained_cycles(spec: Rsa, lab: Lab) -> Mapping[str, float]:
    """What each further squaring adds, at the ports."""
    fewer, more = lab.simulate(spec, [_square(spec, Random(0), t) for t in (100, 200)])
    return {"chained_cycles": (more.total_cycles - fewer.total_cycles) / 100}


def _exp(spec: Rsa, rng: Random) -> Operands:
    return {**_public(spec, rng), "command": "exp", "e": rng.getrandbits(spec.bits)}


def _private(spec: Rsa, rng: Random) -> Operands:
    key = drawn_key(rng, spec.bits // 2, spec.bits // 2)
    return {"command": "private", **key, "x": rng.randrange(key["n"])}


_CASES = [
    Case("rsa256-private", Rsa, {"bits": 256}, operands=_private, quick=True),
    Case("rsa1024-exp", Rsa, {"bits": 1024}, samples=1, operands=_exp),
    Case(
        "rsa2048-private",
        Rsa,
        preset="rsa2048",
        route=True,
        operands=_private,
        goals=(
            at_most("total_cycles", 750_000),
            at_most("dsp", 36),
            at_most("cost", 9.2e9),
            at_least("fmax_mhz", 120),
        ),
    ),
    Case(
        "rsa2048-public",
        Rsa,
        preset="rsa2048",
        operands=_public,
        goals=(at_most("total_cycles", 27_000),),
        most_driver_cycles=39_000,
    ),
    Case(
        "rsa2048-square-1000",
        Rsa,
        preset="rsa2048",
        samples=1,
        operands=_square,
        probe=_chained_cycles,
        goals=(at_most("chained_cycles", Rsa.from_preset("rsa2048").plan.full.product_cycles),),
    ),
    Case("rsa2048-exp", Rsa, preset="rsa2048", samples=1, operands=_exp),
    Case(
        "rsa2048-verify",
        Rsa,
        preset="rsa2048-verify",
        route=True,
        operands=_public,
        goals=(
            at_most("total_cycles", 600_000),
            at_most("dsp", 2),
            at_most("lut", 900),
            at_most("bram18", 4),
        ),
    ),
    Case("rsa3072-verify", Rsa, preset="rsa3072-verify", samples=1, operands=_public),
    Case(
        "rsa3072-private",
        Rsa,
        preset="rsa3072",
        samples=1,
        operands=_private,
        goals=(at_most("cost", 4.8e10),),
    ),
    Case(
        "rsa4096-private",
        Rsa,
        preset="rsa4096",
        samples=1,
        operands=_private,
        goals=(at_most("cost", 1.15e11),),
    ),
    Case("rsa4096-public", Rsa, preset="rsa4096", operands=_public),
    Case(
        "rsa4096-public-2048",
        Rsa,
        preset="rsa4096",
        operands=_short_key,
        goals=(at_most("total_cycles", 1.3, of="rsa2048-public"),),
    ),
]

_SOFTWARE = [
    openssl_case(Rsa, f"RSA-{bits} {job}", f"rsa{bits}", operation)
    for bits in (2048, 4096)
    for operation, job in enumerate(("sign", "verify"))
]

_OTBN = (
    "Its manual. It is an ASIC, so it has no area here. Its signing cycles include blinding, and ours do not"
)

CHAPTER = Chapter(
    place=10,
    tables={"cases": _CASES, "software": _SOFTWARE},
    headlines=(
        Headline(
            "RSA-2048 signature (`private`)",
            ("rsa2048-private", "rsa2048-lean", "ring-2048-8-exp", "OpenSSL RSA-2048 sign"),
            (Peer("OpenTitan OTBN, blinded", _OTBN, {"cycles": 18_900_000}),),
        ),
        Headline(
            "RSA-2048 verification (`public`)",
            ("rsa2048-public", "rsa2048-verify", "rsa4096-public-2048", "OpenSSL RSA-2048 verify"),
            (
                plain_c("the secure-boot demo's, with the padding", 2_030_000),
                plain_c("Mbed TLS 3.6.4, with the padding", 5_930_000),
                Peer("OpenTitan OTBN", _OTBN, {"cycles": 132_028}),
            ),
            from_c=("rsa2048-public", "rsa2048-verify"),
        ),
        Headline("RSA-3072 signature", ("rsa3072-private",)),
        Headline("RSA-3072 verification", ("rsa3072-verify",)),
        Headline("RSA-4096 signature", ("rsa4096-private", "OpenSSL RSA-4096 sign")),
        Headline("RSA-4096 verification", ("rsa4096-public", "OpenSSL RSA-4096 verify")),
        Headline("1,000 squarings modulo a 2,048-bit n (`square`)", ("rsa2048-square-1000",)),
        Headline(
            "1,024-bit exponentiation (`exp`)",
            ("rsa1024-exp",),
            (Peer("CrypTech ModExpA7", OUR_FLOW, {"dsp": 42, "cycles": 3_957_565}),),
        ),
    ),
    comparisons=(
        Comparison("Exponentiation, 2,048 bits: rsa2048 against the ring", "rsa2048-exp", "ring-2048-8-exp"),
    ),
)
