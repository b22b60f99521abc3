# SPDX-License-Identifier: Apache-2.0
"""The two signature paddings of RFC 8017: making a block for a message, and recognising one.

A block is the number that the private exponent is applied to, as bytes of the key's length.
"""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import BinaryIO

from asn1crypto.algos import DigestInfo
from asn1crypto.core import Null
from asn1crypto.parser import peek

from coprime.errors import InputError
from coprime.model.frames import ceil_div
from coprime.schemes.hashes import HASHES, digest_size, digests_of, hash_title
from coprime.schemes.rsa_key import RsaKey

PADDINGS = {"pkcs1": "PKCS #1 v1.5", "pss": "PSS"}

# PSS does not name its hash, so this is tried too: a valid signature must not be called invalid.
_OTHER_HASHES = ("md5",)
_LEAST_PADDING = 8
_BARE_SIZES = (16, 20, 28, 32, 36, 48, 64)  # 36 is MD5 and SHA-1 together, as in early TLS.
_PSS_TRAILER, _X931_TRAILER = 0xBC, 0xCC


@dataclass(frozen=True)
class Scheme:
    """How a message becomes a block. The last two fields are for PSS."""

    padding: str = "pkcs1"
    hash: str = "sha256"
    mask_hash: str | None = None
    salt_length: int | None = None

    def __str__(self) -> str:
        words = f"{PADDINGS[self.padding]}, {hash_title(self.hash)}"
        if self.mask_hash not in (None, self.hash):
            words += f", mask by {hash_title(str(self.mask_hash))}"
        return words if self.salt_length is None else f"{words}, salt of {self.salt_length} bytes"

    def check_supported(self) -> None:
        """Refuse a hash that is none of SHA-1, SHA-2 and SHA-3."""
        for name in (self.hash, self.mask_hash or self.hash):
            if name not in HASHES:
                raise InputError(f"the hash {hash_title(name)} is not supported; SHA-1, SHA-2 and SHA-3 are")


def block_for(key: RsaKey, scheme: Scheme, digest: bytes, salt: bytes | None = None) -> bytes:
    """The block that stands for a digest. PSS draws its salt unless one is given."""
    if scheme.padding == "pkcs1":
        body = _digest_info(scheme.hash, digest)
        room = key.size - 3 - len(body)
        if room >= _LEAST_PADDING:
            return b"\x00\x01" + b"\xff" * room + b"\x00" + body
    elif _masked_bits(key, len(digest)) > 8 * (scheme.salt_length or 0):
        salt = secrets.token_bytes(scheme.salt_length or 0) if salt is None else salt
        seed = hashlib.new(scheme.hash, bytes(8) + digest + salt).digest()
        masked = int.from_bytes(b"\x01" + salt) ^ _mask(key, seed, scheme.mask_hash or scheme.hash)
        return masked.to_bytes(key.size - len(seed) - 1) + seed + bytes([_PSS_TRAILER])
    raise InputError(f"a {key.bits}-bit key is too short for {scheme}")


def scheme_of(key: RsaKey, block: bytes, message: BinaryIO) -> Scheme | None:
    """The scheme under which this is a block for the message, if there is one.

    The block's looks only nominate schemes. Each is confirmed by making the whole block anew.
    """
    nominees = [*_pkcs1_nominees(block), *_pss_nominees(key, block)]
    digests = digests_of(message, {scheme.hash for scheme, _ in nominees})
    for scheme, salt in nominees:
        with suppress(InputError):
            if block_for(key, scheme, digests[scheme.hash], salt) == block:
                return scheme
    for twin in (block, (key.n - int.from_bytes(block)).to_bytes(key.size)):
        if twin.startswith(b"\x6b\xbb\xbb\xbb") and twin[-1] == _X931_TRAILER:
            raise InputError("the signature has ANSI X9.31 padding, which is not supported")
    return None


def flaw_in(block: bytes) -> str | None:
    """What makes a block that starts as those of PKCS #1 v1.5 do wrong for every message."""
    if not (framed := re.fullmatch(rb"\x00\x01(\xff{2,})(.?)(.*)", block, re.DOTALL)):
        return None
    padding, end, body = framed.groups()
    if end != b"\0":
        return "its padding has a byte that is not ff, or no zero at its end"
    if len(padding) < _LEAST_PADDING:
        return f"its padding has {len(padding)} bytes, and PKCS #1 v1.5 requires {_LEAST_PADDING} or more"
    try:
        length, info = peek(body), DigestInfo.load(body)
        name, digest = info.native["digest_algorithm"]["algorithm"], info.native["digest"]
        has_null = info["digest_algorithm"].contents.endswith(Null().dump())
    except (ValueError, TypeError, KeyError):
        return "what follows its padding is not a DigestInfo"
    if length < len(body):
        return f"its DigestInfo is followed by {len(body) - length:,} more byte(s)"
    if not has_null:
        return "its DigestInfo lacks the NULL after the hash's name, which PKCS #1 v1.5 requires"
    if name in HASHES and len(digest) != digest_size(name):
        return f"its digest has {len(digest)} bytes, and one by {hash_title(name)} has {digest_size(name)}"
    return "its DigestInfo is not in DER" if name in HASHES and body != _digest_info(name, digest) else None


def _digest_info(name: str, digest: bytes) -> bytes:
    algorithm = {"algorithm": name, "parameters": Null()}
    return bytes(DigestInfo({"digest_algorithm": algorithm, "digest": digest}).dump())


def _pkcs1_nominees(block: bytes) -> Iterator[tuple[Scheme, None]]:
    if not (framed := re.fullmatch(rb"\x00\x01\xff{%d,}\x00(.*)" % _LEAST_PADDING, block, re.DOTALL)):
        return
    try:
        name = DigestInfo.load(framed[1], strict=True).native["digest_algorithm"]["algorithm"]
    except (ValueError, TypeError, KeyError):
        if len(framed[1]) in _BARE_SIZES and not re.match(rb"\x30.\x30.\x06", framed[1], re.DOTALL):
            raise InputError(
                "the signature is of a bare digest that names no hash, which is not supported"
            ) from None
        return
    Scheme("pkcs1", name).check_supported()
    yield Scheme("pkcs1", name), None


def _pss_nominees(key: RsaKey, block: bytes) -> Iterator[tuple[Scheme, bytes]]:
    for name, mask_name in product((*HASHES, *_OTHER_HASHES), repeat=2):
        size = digest_size(name)
        if block[-1] == _PSS_TRAILER and _masked_bits(key, size) > 0:
            masked, seed = block[: -size - 1], block[-size - 1 : -1]
            plain = (int.from_bytes(masked) ^ _mask(key, seed, mask_name)).to_bytes(len(block)).lstrip(b"\0")
            if plain.startswith(b"\x01"):
                yield Scheme("pss", name, mask_name, len(plain) - 1), plain[1:]


def _masked_bits(key: RsaKey, digest_bytes: int) -> int:
    """A PSS block is a bit shorter than n, and ends in a digest and the trailer. These are the rest."""
    return key.bits - 1 - 8 * (digest_bytes + 1)


def _mask(key: RsaKey, seed: bytes, name: str) -> int:
    """MGF1, cut to the masked bits."""
    bits = _masked_bits(key, len(seed))
    length = ceil_div(bits, 8)
    counts = range(ceil_div(length, digest_size(name)))
    stream = b"".join(hashlib.new(name, seed + count.to_bytes(4)).digest() for count in counts)
    return int.from_bytes(stream[:length]) % (1 << bits)
