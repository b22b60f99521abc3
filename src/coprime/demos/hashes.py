# SPDX-License-Identifier: Apache-2.0
"""The hashes that signatures may use."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import BinaryIO

from coprime.output import notice

HASHES = {
    "sha1": "SHA-1",
    "sha224": "SHA-224",
    "sha256": "SHA-256",
    "sha384": "SHA-384",
    "sha512": "SHA-512",
    "sha512_224": "SHA-512/224",
    "sha512_256": "SHA-512/256",
}


def hash_name(text: str) -> str:
    """An argparse type that takes `SHA-512/256` for `sha512_256`."""
    return text.lower().replace("sha-", "sha").replace("-", "_").replace("/", "_")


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


def warn_if_broken(name: str | None) -> None:
    """SHA-1 is taken, since old signatures use it, but never in silence."""
    if name == "sha1":
        notice("warning: SHA-1 is broken: two messages can be made that share one signature")
