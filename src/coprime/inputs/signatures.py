# SPDX-License-Identifier: Apache-2.0
"""Signatures from files: raw bytes, hex, or any kind of Base64."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from coprime.inputs.keys import MAX_BYTES, ascii_of
from coprime.inputs.text import read_bytes

_ARMOUR = re.compile(rb"-----(?:BEGIN|END) [A-Z0-9 ]{1,40}-----")
_HEX = re.compile(rb"(?:0[xX])?([0-9a-fA-F]+)")


def read_signature(path: str, fits: Callable[[bytes], bool], size: int = 0) -> bytes:
    """The first reading of the file that `fits`. If none does, the likeliest, to be called invalid.

    Where a signature is one number of `size` bytes, hex that lacks its leading zeros gets them back.
    """
    data, *decoded = readings_of(read_bytes(path, MAX_BYTES), size)
    return next(filter(fits, [data, *decoded]), decoded[0] if decoded else data)


def readings_of(data: bytes, size: int = 0) -> list[bytes]:
    """The bytes themselves, and then whatever they decode to."""
    return [data, *_decodings(ascii_of(data), size)]


def _decodings(text: bytes, size: int) -> Iterator[bytes]:
    body = text.rpartition(b")=")[2]  # `openssl dgst -hex` names the file first.
    body = b"".join(_ARMOUR.sub(b"", body).split()).strip(b"\"'")
    if digits := _HEX.fullmatch(body.replace(b":", b"")):
        with suppress(ValueError):
            yield bytes.fromhex(digits[1].decode().zfill(2 * size))
    with suppress(ValueError):
        if body:
            padded = body + b"=" * (-len(body) % 4)
            yield base64.b64decode(padded, altchars=b"-_", validate=True)
