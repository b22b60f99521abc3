# SPDX-License-Identifier: Apache-2.0
"""The hashes that signatures may use."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import BinaryIO

HASHES = {
    "sha1": "SHA-1",
    "sha224": "SHA-224",
    "sha256": "SHA-256",
    "sha384": "SHA-384",
    "sha512": "SHA-512",
    "sha512_224": "SHA-512/224",
    "sha512_256": "SHA-512/256",
    "sha3_224": "SHA3-224",
    "sha3_256": "SHA3-256",
    "sha3_384": "SHA3-384",
    "sha3_512": "SHA3-512",
}


def hash_title(name: str) -> str:
    """A hash's name as standards write it."""
    return HASHES.get(name, name.upper().replace("_", "-"))


def digest_size(name: str) -> int:
    """Bytes in a digest."""
    return hashlib.new(name).digest_size


def digests_of(message: BinaryIO, names: Iterable[str]) -> Mapping[str, bytes]:
    """Several digests in one pass over a file of any size."""
    running = {name: hashlib.new(name) for name in names}
    while chunk := message.read(1 << 20):
        for each in running.values():
            each.update(chunk)
    return {name: each.digest() for name, each in running.items()}
