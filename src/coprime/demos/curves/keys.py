# SPDX-License-Identifier: Apache-2.0
"""Keys as the integers that the core takes, and the core that suits them."""

import argparse
import secrets
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.asymmetric import ec, x25519

from coprime.cores.ecc import Ecc
from coprime.cores.ecc.curves import NAMED, plain_name
from coprime.cores.ecc.domain import Domain
from coprime.errors import InputError
from coprime.inputs.arguments import add_spec_options, layers_from_args, spec_from_args
from coprime.inputs.keys import MAX_BYTES, curve_key_in, read_curve_key
from coprime.inputs.signatures import readings_of
from coprime.inputs.text import display_name, read_bytes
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


def core_for(args: argparse.Namespace, curve: str) -> Ecc:
    """The core that the options ask for, on the key's curve."""
    if (asked := asked_curve(args)) not in (None, curve):
        raise InputError(f"the key is on {curve}, but the options ask for {asked}")
    return spec_from_args(args, Ecc, fixed={"curve": curve})


def for_signatures(curve: str) -> Domain:
    if curve not in NAMED:
        raise InputError(f"{curve} is for key exchange alone; ECDSA needs one of {', '.join(NAMED)}")
    return NAMED[curve]


def field_bytes(curve: str) -> int:
    """The length of a coordinate."""
    return ceil_div(NAMED[curve].p.bit_length(), 8) if curve in NAMED else X25519_BYTES


def throwaway_key(curve: str) -> PrivateKey:
    """A new key. It never leaves memory."""
    if curve in NAMED:
        return PrivateKey(curve, 1 + secrets.randbelow(NAMED[curve].order - 1))
    return PrivateKey(curve, secrets.randbits(8 * X25519_BYTES))


def read_private_key(path: str) -> PrivateKey:
    key = read_curve_key(path, private=True)
    if isinstance(key, x25519.X25519PrivateKey):
        return PrivateKey("x25519", int.from_bytes(key.private_bytes_raw(), "little"))
    return PrivateKey(_curve_of(key, path), key.private_numbers().private_value)


def read_public_key(path: str, curve: str | None) -> PublicKey:
    """From a key file, or from a bare point as bytes, hex or Base64.

    A bare point names no curve. Without `curve` it is on the NIST curve of its length.
    """
    data = read_bytes(path, MAX_BYTES)
    for reading in readings_of(data):
        for each in [curve] if curve else ["p256", "p384", "p521"]:
            if bare := _bare_point(reading, each, path):
                return bare
    key = curve_key_in(data, display_name(path))
    if isinstance(key, x25519.X25519PublicKey):
        return PublicKey("x25519", int.from_bytes(key.public_bytes_raw(), "little"))
    return PublicKey(_curve_of(key, path), key.public_numbers().x, key.public_numbers().y)


def _bare_point(data: bytes, curve: str, path: str) -> PublicKey | None:
    """In the forms of SEC 1 or RFC 7748. The core checks that an uncompressed point is on the curve."""
    size = field_bytes(curve)
    if curve not in NAMED:
        return PublicKey(curve, int.from_bytes(data, "little")) if len(data) == size else None
    x = int.from_bytes(data[1 : 1 + size])
    if len(data) == 1 + 2 * size and data[0] == 4:
        return PublicKey(curve, x, int.from_bytes(data[1 + size :]))
    if len(data) != 1 + size or data[0] not in (2, 3):
        return None
    domain = NAMED[curve]
    if x >= domain.p or (point := domain.point_at(x)) is None:
        raise InputError(f"{display_name(path)} holds a compressed point that is not on {curve}")
    return PublicKey(curve, x, point[1] if point[1] % 2 == data[0] % 2 else domain.p - point[1])


def _curve_of(key: ec.EllipticCurvePrivateKey | ec.EllipticCurvePublicKey, path: str) -> str:
    curve = str(plain_name(key.curve.name))
    if curve not in NAMED:
        raise InputError(f"{display_name(path)} is on {key.curve.name}; the core has {', '.join(NAMED)}")
    return curve
