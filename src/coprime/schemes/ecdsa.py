# SPDX-License-Identifier: Apache-2.0
"""ECDSA but for its points (FIPS 186-5): cutting the hash, deriving the nonce and encoding the signature."""

import hmac
from collections.abc import Iterator
from contextlib import suppress

from asn1crypto import parser
from asn1crypto.algos import DSASignature
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature, encode_dss_signature

from coprime.model.frames import ceil_div

FORMATS = ("der", "raw")

_SEQUENCE, _INTEGER = b"\x30", b"\x02"


def leftmost_bits(data: bytes, order: int) -> int:
    """As many bits from the start as the order has: z, if `data` is a digest."""
    return int.from_bytes(data) >> max(0, 8 * len(data) - order.bit_length())


def _size(order: int) -> int:
    return ceil_div(order.bit_length(), 8)


def nonces(order: int, secret: int, digest: bytes, hash_name: str) -> Iterator[int]:
    """The candidates of RFC 6979, section 3.2. The first is all but certain to serve."""
    size = _size(order)
    seed = secret.to_bytes(size) + (leftmost_bits(digest, order) % order).to_bytes(size)
    key, value = bytes(len(digest)), b"\x01" * len(digest)
    for separator in (b"\x00", b"\x01"):
        key = hmac.digest(key, value + separator + seed, hash_name)
        value = hmac.digest(key, value, hash_name)
    while True:
        stream = b""
        while len(stream) < size:
            value = hmac.digest(key, value, hash_name)
            stream += value
        if 0 < (nonce := leftmost_bits(stream, order)) < order:
            yield nonce
        key = hmac.digest(key, value + b"\x00", hash_name)
        value = hmac.digest(key, value, hash_name)


def encoded(r: int, s: int, order: int, form: str) -> bytes:
    """DER, as OpenSSL writes it, or raw: r and then s at the order's length, as in IEEE 1363 and JOSE."""
    size = _size(order)
    return encode_dss_signature(r, s) if form == "der" else r.to_bytes(size) + s.to_bytes(size)


def decoded(signature: bytes, order: int) -> tuple[int, int] | None:
    """r and s from either form, or None."""
    size = _size(order)
    with suppress(ValueError):
        r, s = decode_dss_signature(signature)
        if min(r, s) >= 0 and max(r, s) < 1 << 8 * size:
            return r, s
    if len(signature) == 2 * size:
        return int.from_bytes(signature[:size]), int.from_bytes(signature[size:])
    return None


def flaw_in(signature: bytes, order: int) -> str:
    """Why `decoded` gives None. DER has one encoding of a signature, and OpenSSL accepts no other."""
    size = _size(order)
    if not (signature.startswith(_SEQUENCE) and _INTEGER in signature[2:5]):
        return f"it is not DER, and has {len(signature):,} bytes where a raw r and s have {2 * size}"
    try:
        length = parser.peek(signature)
    except ValueError:
        return "its DER is cut short, or its length is damaged"
    if more := len(signature) - length:
        return f"its DER is followed by {more:,} more byte{'s' * (more > 1)}"
    try:
        r, s = DSASignature.load(signature).native.values()
    except (ValueError, TypeError):
        return "its DER is not a sequence of two integers"
    if min(r, s) < 0:
        return "its r or s is negative in DER, for want of a leading zero byte"
    if max(r, s) >> 8 * size:
        return f"its r or s is longer than the {size} bytes of this curve's order"
    return "it is BER but not DER: a length or an integer is longer than it need be"
