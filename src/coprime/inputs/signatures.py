# SPDX-License-Identifier: Apache-2.0
"""Signatures from files, in any of the spellings of `spellings`."""

import re
from collections.abc import Callable

from coprime.errors import InputError
from coprime.inputs.spellings import is_text, readings_of
from coprime.inputs.text import decoded, display_name, read_bytes

MAX_BYTES = 1 << 16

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
    data = read_bytes(path, MAX_BYTES)
    readings = readings_of(data, size)
    with_line_end = [] if is_text(data) else [data.removesuffix(b"\n"), data.removesuffix(b"\r\n")]
    for reading in (*readings, *with_line_end):
        if fits(reading):
            return reading
    name, text = display_name(path), decoded(data).encode()
    for mark, form in _ENVELOPES.items():
        if any(re.search(mark, each, re.DOTALL) for each in (text, *readings)):
            raise InputError(f"{name} is a signature in {form}, which is not supported; give a bare one")
    if b"KEY-----" in text or b"CERTIFICATE-----" in text:
        raise InputError(f"{name} holds a key or a certificate, not a signature")
    if not readings and text.strip():
        raise InputError(f"{name} is text, but neither hex nor Base64; give the signature alone")
    return readings[-1] if readings else b""
