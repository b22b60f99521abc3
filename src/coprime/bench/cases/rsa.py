# SPDX-License-Identifier: Apache-2.0
"""The RSA core: each preset's whole jobs, from plain integers, with e = 65,537."""

from random import Random

from coprime.cores.rsa import Rsa
from coprime.cores.rsa.keys import drawn_key
from coprime.measure.case import Case, at_least, at_most
from coprime.model.frames import Operands


def _public(spec: Rsa, rng: Random) -> Operands:
    n = rng.getrandbits(spec.bits) | 1 << spec.bits - 1 | 1
    return {"command": "public", "n": n, "e": 65537, "x": rng.randrange(n)}


def _exp(spec: Rsa, rng: Random) -> Operands:
    return {**_public(spec, rng), "command": "exp", "e": rng.getrandbits(spec.bits)}


def _private(spec: Rsa, rng: Random) -> Operands:
    key = drawn_key(rng, spec.bits // 2, spec.bits // 2)
    return {"command": "private", **key, "x": rng.randrange(key["n"])}


CASES = [
    Case("rsa256-private", "rsa", {"bits": 256}, operands=_private, quick=True),
    Case("rsa1024-exp", "rsa", {"bits": 1024}, samples=1, operands=_exp),
    Case(
        "rsa2048-private",
        "rsa",
        preset="rsa2048",
        route=True,
        operands=_private,
        goals=(
            at_most("total_cycles", 750_000),
            at_most("dsp", 36),
            at_most("cost", 1.4e10),
            at_least("fmax_mhz", 120),
        ),
    ),
    Case(
        "rsa2048-public", "rsa", preset="rsa2048", operands=_public, goals=(at_most("total_cycles", 40_000),)
    ),
    Case("rsa2048-exp", "rsa", preset="rsa2048", samples=1, operands=_exp),
    Case(
        "rsa2048-verify",
        "rsa",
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
    Case(
        "rsa3072-private",
        "rsa",
        preset="rsa3072",
        samples=1,
        operands=_private,
        goals=(at_most("cost", 4.8e10),),
    ),
    Case(
        "rsa4096-private",
        "rsa",
        preset="rsa4096",
        samples=1,
        operands=_private,
        goals=(at_most("cost", 1.15e11),),
    ),
]
