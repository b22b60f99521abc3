# SPDX-License-Identifier: Apache-2.0
"""Keys that are bytes and nothing else, so that only their length and their numbers tell of their curve."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec, ed25519, x25519

CURVES: Mapping[str, ec.EllipticCurve] = {
    "p256": ec.SECP256R1(),
    "p384": ec.SECP384R1(),
    "p521": ec.SECP521R1(),
    "secp256k1": ec.SECP256K1(),
    "brainpoolp256r1": ec.BrainpoolP256R1(),
}
"""The curves whose points are written as SEC 1 says, NIST's first."""

_STRINGS: Mapping[str, tuple[Any, Any]] = {
    "x25519": (x25519.X25519PrivateKey, x25519.X25519PublicKey),
    "ed25519": (ed25519.Ed25519PrivateKey, ed25519.Ed25519PublicKey),
}
"""The curves whose keys are strings of 32 bytes."""
_STRING_BYTES = 32
_UNCOMPRESSED = b"\x04"


def bare_lengths(curve: str, private: bool) -> list[int]:
    """The lengths of a bare key. A point is compressed, or x and y, or those after the byte 04.

    NaCl keeps an Ed25519 seed with its public key after it.
    """
    if curve in _STRINGS:
        return [_STRING_BYTES, *[2 * _STRING_BYTES] * (private and curve == "ed25519")]
    size = (CURVES[curve].key_size + 7) // 8
    return [size] if private else [1 + size, 2 * size, 1 + 2 * size]


def bare_key(data: bytes, curve: str, private: bool) -> Any:
    """The `cryptography` package's object for these bytes on this curve, or None if they are no such key."""
    lengths = bare_lengths(curve, private)
    if len(data) not in lengths:
        return None
    if curve in _STRINGS:
        secret, public = _STRINGS[curve]
        if not private:
            return public.from_public_bytes(data)
        key = secret.from_private_bytes(data[:_STRING_BYTES])
        return key if data[_STRING_BYTES:] in (b"", key.public_key().public_bytes_raw()) else None
    with suppress(ValueError):
        if private:
            return ec.derive_private_key(int.from_bytes(data), CURVES[curve])
        point = _UNCOMPRESSED + data if len(data) == lengths[1] else data
        return ec.EllipticCurvePublicKey.from_encoded_point(CURVES[curve], point)
    return None
