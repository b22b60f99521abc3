# SPDX-License-Identifier: Apache-2.0
"""Keys as the integers that the core takes, and the core that suits them."""

import argparse
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.asymmetric import ec, x25519

from coprime.cores.ecc import Ecc
from coprime.cores.ecc.curves import NAMED, plain_name
from coprime.cores.ecc.domain import Domain
from coprime.errors import InputError
from coprime.inputs.arguments import add_spec_options, layers_from_args, spec_from_args
from coprime.inputs.keys import KeyFile
from coprime.model.frames import ceil_div

X25519_BYTES = 32


@dataclass(frozen=True)
class PrivateKey:
    curve: str
    secret: int = field(repr=False)


@dataclass(frozen=True)
class PublicKey:
    """For x25519, `x` is u and `y` is 0."""

    curve: str
    x: int
    y: int = 0


def add_core_options(parser: argparse.ArgumentParser) -> None:
    """The core's options for a named curve: key files hold no other."""
    add_spec_options(parser, Ecc, skip=("p", "a", "b", "order", "gx", "gy"))


def asked_curve(args: argparse.Namespace) -> str | None:
    """The curve that a flag, the preset or the config names."""
    if "curve" not in Ecc.merged(*layers_from_args(args, Ecc)):
        return None
    if (curve := spec_from_args(args, Ecc).curve) == "custom":
        raise InputError("the demos take named curves only; use `coprime run ecc` for a custom one")
    return curve


def signing_curves(args: argparse.Namespace) -> list[str]:
    """The curves on which a bare key for ECDSA may be."""
    if asked := asked_curve(args):
        return [asked]
    listed = spec_from_args(args, Ecc).curves
    return [name for name in NAMED if listed and name in listed.split(",")] or list(NAMED)


def core_for(args: argparse.Namespace, curve: str) -> Ecc:
    """The core that the options ask for, on the key's curve."""
    if (asked := asked_curve(args)) not in (None, curve):
        raise InputError(f"the key is on {curve}, but the options ask for {asked}")
    return spec_from_args(args, Ecc, fixed={"curve": curve})


def for_signatures(curve: str) -> Domain:
    if curve not in NAMED:
        use = "has demos of its own" if curve == "ed25519" else "is for key exchange alone"
        raise InputError(f"{curve} {use}; ECDSA needs one of {', '.join(NAMED)}")
    return NAMED[curve]


def field_bytes(curve: str) -> int:
    """The length of a coordinate."""
    return ceil_div(NAMED[curve].p.bit_length(), 8) if curve in NAMED else X25519_BYTES


def throwaway_key(curve: str) -> PrivateKey:
    """A new key. It never leaves memory."""
    if curve in NAMED:
        return PrivateKey(curve, 1 + secrets.randbelow(NAMED[curve].order - 1))
    return PrivateKey(curve, secrets.randbits(8 * X25519_BYTES))


def read_private_key(file: KeyFile, curves: Collection[str]) -> PrivateKey:
    """A bare key is on the one of `curves` that it suits."""
    key = file.curve_key(curves, private=True)
    if isinstance(key, x25519.X25519PrivateKey):
        return PrivateKey("x25519", int.from_bytes(key.private_bytes_raw(), "little"))
    return PrivateKey(_curve_of(key, file), key.private_numbers().private_value)


def read_public_key(file: KeyFile, curves: Collection[str], guess: bool = False) -> PublicKey:
    """Likewise. With `guess`, a compressed point that suits several is on the first."""
    key = file.curve_key(curves, guess=guess)
    if isinstance(key, x25519.X25519PublicKey):
        return PublicKey("x25519", int.from_bytes(key.public_bytes_raw(), "little"))
    return PublicKey(_curve_of(key, file), key.public_numbers().x, key.public_numbers().y)


def _curve_of(key: ec.EllipticCurvePrivateKey | ec.EllipticCurvePublicKey, file: KeyFile) -> str:
    curve = str(plain_name(key.curve.name))
    if curve not in NAMED:
        raise InputError(f"{file.name} is on {key.curve.name}; the core has {', '.join(NAMED)}")
    return curve
