# SPDX-License-Identifier: Apache-2.0
"""The two kinds of key that the boot ROM can hold, each with its core and its form of signature."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from coprime.cores.ecc import Ecc
from coprime.cores.ecc.curves import NAMED
from coprime.cores.rsa import Rsa
from coprime.errors import InputError
from coprime.inputs.keys import CurvePublicKey
from coprime.model.spec import Spec
from coprime.schemes import ecdsa, pkcs1
from coprime.schemes.hashes import HASHES
from coprime.schemes.rsa_key import RsaKey

_LEAST_RSA_BITS = 512
_P256_BYTES = 32


@dataclass(frozen=True)
class Scheme:
    """All that follows from a public key."""

    name: str
    """The firmware's file."""
    title: str
    spec: Spec
    constants: Mapping[str, bytes]
    signature_bytes: int
    stored: Callable[[bytes], bytes]
    """A signature as flash holds it; empty if it cannot be one of this key's."""
    software_products: int
    """A bound on the products of words that the plain C takes."""


def scheme_of(key: RsaKey | CurvePublicKey, preset: str | None, options: Mapping[str, Any]) -> Scheme:
    """`preset` and `options` choose the core, which is by default the fast one for this key."""
    if isinstance(key, RsaKey):
        return _rsa(key, preset, options)
    if isinstance(key, ec.EllipticCurvePublicKey) and isinstance(key.curve, ec.SECP256R1):
        return _p256(key.public_numbers(), preset, options)
    raise InputError("the boot ROM takes an RSA or a P-256 key, and this key is on another curve")


def refuse_other_schemes(key: RsaKey | CurvePublicKey, image: bytes, signature: bytes) -> None:
    """Name a valid signature that the boot ROM, which knows one hash and one padding, would call invalid."""
    other: object = None
    if isinstance(key, RsaKey):
        block = pow(int.from_bytes(signature), key.e, key.n).to_bytes(key.size)
        found = pkcs1.scheme_of(key, block, BytesIO(image))
        other = None if found == pkcs1.Scheme("pkcs1", "sha256") else found
    elif isinstance(key, ec.EllipticCurvePublicKey) and (
        pair := ecdsa.decoded(signature, NAMED["p256"].order)
    ):
        der = ecdsa.encoded(*pair, NAMED["p256"].order, "der")
        for name in HASHES.keys() - {"sha256"}:
            with suppress(InvalidSignature):
                key.verify(der, image, ec.ECDSA(getattr(hashes, name.upper())()))
                other = f"ECDSA, {HASHES[name]}"
    if other:
        raise InputError(
            f"the signature is by {other}, which the boot ROM does not support; use openssl dgst -sha256"
        )


def _rsa(key: RsaKey, preset: str | None, options: Mapping[str, Any]) -> Scheme:
    if key.pss:
        raise InputError("the key is for PSS alone, and the boot ROM checks PKCS #1 v1.5")
    if key.bits < _LEAST_RSA_BITS or key.n % 2 == 0 or key.e >= key.n:
        raise InputError(f"an RSA key needs an odd n of {_LEAST_RSA_BITS} bits or more, and an e below n")
    chosen = Rsa.preset_options(preset) if preset else {"bits": key.bits}
    spec = Rsa.layered(chosen, {"public_only": True}, options)
    if spec.bits < key.bits:
        raise InputError(f"the key has {key.bits:,} bits, and this preset's core takes {spec.bits:,}")
    constants = {"key_n": key.n.to_bytes(key.size), "key_e": key.e.to_bytes((key.e.bit_length() + 7) // 8)}
    products = 2 * (key.size // 4 + 1) ** 2 * (2 * key.e.bit_length() + 10)
    title = f"RSA-{key.bits} with PKCS #1 v1.5"
    return Scheme(
        "rsa", title, spec, constants, key.size, lambda data: data * (len(data) == key.size), products
    )


def _p256(point: ec.EllipticCurvePublicNumbers, preset: str | None, options: Mapping[str, Any]) -> Scheme:
    spec = Ecc.layered(Ecc.preset_options(preset or "p256"), options)
    if spec.curve != "p256":
        raise InputError(f"the key is on p256, and this preset's core is for {spec.curve}")
    curve = NAMED["p256"]
    numbers = {f"curve_{name}": getattr(curve, name) for name in ("p", "order", "gx", "gy")}
    numbers |= {"key_x": point.x, "key_y": point.y}
    constants = {name: value.to_bytes(_P256_BYTES) for name, value in numbers.items()}

    def stored(data: bytes) -> bytes:
        return b"".join(half.to_bytes(_P256_BYTES) for half in ecdsa.decoded(data, curve.order) or ())

    products = 2 * (_P256_BYTES // 4) ** 2 * 30 * 8 * _P256_BYTES
    return Scheme("p256", "ECDSA on P-256", spec, constants, 2 * _P256_BYTES, stored, products)
