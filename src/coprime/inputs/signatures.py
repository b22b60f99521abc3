# SPDX-License-Identifier: Apache-2.0
"""Signatures from files: raw bytes, hex, a C array, or any kind of Base64."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from coprime.errors import InputError
from coprime.inputs.keys import MAX_BYTES, ascii_of
from coprime.inputs.text import display_name, read_bytes

_ARMOUR = re.compile(rb"-----(?:BEGIN|END) [A-Z0-9 ]{1,40}-----")
_HEX = re.compile(rb"(?:0[xX])?([0-9a-fA-F]+)")
_BYTE_LIST = re.compile(rb"(?:[^{]*\{|\[)?((?:0[xX][0-9a-fA-F]{2},?)++)(?:[}\]].*)?")
_TEXT = re.compile(rb"[ -~\s]{32,}")
_ENVELOPES = {
    rb"\A\x30.{1,5}\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02|pkcs7-(?:signature|mime)": "CMS (PKCS #7)",
    rb"\ASSHSIG": "OpenSSH's format",
    rb"-----BEGIN PGP|\A(?:\x88.|\x89..|\xc2..?)\x04[\x00\x01][\x01\x13\x16]": "OpenPGP's format",
}


def read_signature(path: str, fits: Callable[[bytes], bool], size: int = 0) -> bytes:
    """The first reading of the file that `fits`. If none does, the likeliest, to be called invalid.

    Where a signature is one number of `size` bytes, hex that lacks its leading zeros gets them back.
    A file in a form that is not read is refused, since the signature in it may well be valid.
    """
    data, *decoded = readings_of(read_bytes(path, MAX_BYTES), size)
    for reading in (data, *decoded, data.removesuffix(b"\n"), data.removesuffix(b"\r\n")):
        if fits(reading):
            return reading
    name, text = display_name(path), ascii_of(data)
    for mark, form in _ENVELOPES.items():
        if any(re.search(mark, each, re.DOTALL) for each in (data, text, *decoded)):
            raise InputError(f"{name} is a signature in {form}, which is not supported; give a bare one")
    if b"KEY-----" in text or b"CERTIFICATE-----" in text:
        raise InputError(f"{name} holds a key or a certificate, not a signature")
    if not decoded and _TEXT.fullmatch(text):
        raise InputError(f"{name} is text, but neither hex nor Base64; give the signature alone")
    return decoded[0] if decoded else data


def readings_of(data: bytes, size: int = 0) -> list[bytes]:
    """The bytes themselves, and then whatever they decode to."""
    return [data, *_decodings(ascii_of(data), size)]


def _decodings(text: bytes, size: int) -> Iterator[bytes]:
    body = text.rpartition(b")=")[2]  # `openssl dgst -hex` names the file first.
    body = body.partition(b" *")[0]  # With `-r` it names it last.
    body = b"".join(_ARMOUR.sub(b"", body).split()).strip(b"\"'")
    if array := _BYTE_LIST.fullmatch(body):  # As `xxd -i` writes it, for firmware.
        body = re.sub(rb"0[xX]|,", b"", array[1])
    if digits := _HEX.fullmatch(body.replace(b":", b"")):
        with suppress(ValueError):
            yield bytes.fromhex(digits[1].decode().zfill(2 * size))
    with suppress(ValueError):
        if body:
            padded = body + b"=" * (-len(body) % 4)
            yield base64.b64decode(padded, altchars=b"-_", validate=True)
