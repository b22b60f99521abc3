# SPDX-License-Identifier: Apache-2.0
"""The ways in which a file holds a key's or a signature's bytes: raw, hex, Base64, PEM or source code."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress

from asn1crypto import pem

from coprime.inputs.text import decoded

_ARMOUR = re.compile(r"(-----|---- )(?:BEGIN|END) [A-Z0-9 ]{1,40}?(?:-----| ----)")
_HEX = re.compile(r"(?:0[xX])?([0-9a-fA-F]+)")
_HEX_BYTES = re.compile(r"[0-9a-fA-F]{2}(?:[-:,_]?[0-9a-fA-F]{2})*+[:,]?")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*", re.DOTALL)
_LIST = re.compile(r"[{\[]([^{}\[\]]*)[}\]]")
_BYTE = re.compile(r"(?:\(\w+\))?(0x[0-9a-f]{1,2}|8'h[0-9a-f]{1,2}|-?(?:0|[1-9][0-9]{0,2}))(?:u|_?u8)?")
_ESCAPED = re.compile(r"""(?:b?["'](?:\\x[0-9a-fA-F]{2})++["'][\s\\]*+)++""")
_LEAST_LINE = 16


def readings_of(data: bytes, size: int = 0) -> list[bytes]:
    """What a file may stand for: itself unless it is text, and whatever it spells.

    Where the content is one number of `size` bytes, hex that lacks its leading zeros gets them back.
    """
    text = decoded(data)
    spelled = [body for _, body in pem_blocks(text)] or _arrays(text) or list(_digits(text, size))
    return spelled if is_text(data) else [data, *spelled]


def is_text(data: bytes) -> bool:
    """Whether bytes are writing. For 32 random bytes the chance of that is about 1 in 10^10."""
    text = decoded(data)
    if sum(not (" " <= char <= "~" or char in "\t\r\n") for char in text) <= len(text) // 16:
        return True
    with suppress(UnicodeDecodeError):
        return "".join(data.decode("utf-8-sig").split()).isprintable()
    return False


def pem_blocks(text: str) -> Iterator[tuple[str, bytes]]:
    """Each block's label and bytes. Its line ends may be escaped, as in JSON, or lost."""
    lines = re.sub(r"\\+[rn]", "\n", re.sub(r"\\\r?\n", "", text))
    clean = "\n".join(line.strip() for line in _ARMOUR.sub(r"\n\g<0>\n", lines).splitlines())
    with suppress(ValueError):
        for label, _, body in pem.unarmor(clean.encode("ascii", "ignore"), multiple=True):
            yield label, body


def _arrays(text: str) -> list[bytes]:
    """The arrays of bytes in a program, and all of them joined, as x and y or r and s would be."""
    code = _COMMENT.sub("", text).lower()
    lists = _LIST.findall(code) or [re.sub(r"\s+(?=0x)", ",", code).replace(",,", ",")] * ("0x" in code)
    found = [array for each in lists if len(array := _array(each)) > 1]
    found += [bytes.fromhex("".join(re.findall(r"x(..)", each))) for each in _ESCAPED.findall(code)]
    return found + [b"".join(found)] * (len(found) > 1)


def _array(entries: str) -> bytes:
    matches = [_BYTE.fullmatch(each) for each in "".join(entries.split()).strip(",").split(",")]
    values = [int(each[1].replace("8'h", "0x"), 0) for each in matches if each]
    is_whole = all(matches) and all(-128 <= value < 256 for value in values)  # Java's bytes have a sign.
    return bytes(value % 256 for value in values) if is_whole else b""


def _digits(text: str, size: int) -> Iterator[bytes]:
    """Hex, or else Base64. Hex digits alone are never Base64, and neither are words."""
    text = re.sub(r"(?m)^#.*", "", text).rpartition(")=")[2]  # `openssl dgst -hex` names the file first.
    lines = text.partition(" *")[0].split()  # With `-r` it names it last.
    body = "".join(lines).strip("\"'")
    with suppress(ValueError):
        if digits := _HEX.fullmatch(body):
            yield bytes.fromhex(digits[1].zfill(2 * size))
        elif _HEX_BYTES.fullmatch(body):
            yield bytes.fromhex(re.sub("[-:,_]", "", body).zfill(2 * size))
        elif _may_be_base64(body, lines):
            yield base64.b64decode(body + "=" * (-len(body) % 4), altchars=b"-_", validate=True)


def _may_be_base64(body: str, lines: list[str]) -> bool:
    """Not words, which are short or in lower case, nor hex with dashes that has lost a digit."""
    is_wrapped = all(len(line) >= _LEAST_LINE for line in lines[:-1])
    return is_wrapped and body != body.lower() and not re.fullmatch("[-0-9a-fA-F]+", body)
