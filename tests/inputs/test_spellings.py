# SPDX-License-Identifier: Apache-2.0
"""A key's or a signature's bytes, in each way that tools and languages write them."""

import base64
import json
from random import Random

import pytest
from hypothesis import given, strategies as st

from coprime import InputError
from coprime.inputs.signatures import read_signature
from coprime.inputs.spellings import readings_of


def listed(data, form, separator=", "):
    return separator.join(form.format(byte) for byte in data)


SPELLINGS = {
    "raw": lambda data: data,
    "hex": lambda data: data.hex(),
    "0x": lambda data: f"0x{data.hex().upper()}\r\n".encode("utf-16"),
    "comment": lambda data: f"# Made on Monday\n{data.hex()}\n".encode("utf-8-sig"),
    "dgst": lambda data: f"RSA-SHA2-256(a file)= {data.hex(':')}\n",
    "dgst -r": lambda data: f"{data.hex()} *a file\n",
    "spaces": lambda data: data.hex(" "),
    "dashes": lambda data: data.hex("-").upper() + "\r\n",
    "words": lambda data: data.hex("_", -4),
    "base64": base64.encodebytes,
    "base64url": lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
    "quoted": lambda data: json.dumps(base64.b64encode(data).decode()),
    "pem": lambda data: b"-----BEGIN SIGNATURE-----\n%s-----END SIGNATURE-----" % base64.encodebytes(data),
    "xxd": lambda data: f"unsigned char s[] = {{\n {listed(data, '0x{:02x}')}\n}};\nint n = {len(data)};\n",
    "xxd from a pipe": lambda data: listed(data, "0x{:02x}", ",\n  "),
    "c": lambda data: (
        f"#include <stdint.h>\n/* Clé {{1, 2}} */\nuint8_t k[{len(data)}] = {{ // From [3, 4]\n"
        f"{listed(data, '{:#X}U')}, }};"
    ),
    "two arrays": lambda data: f"r = [{listed(data[:9], '{}')}]\ns = [{listed(data[9:], '{}')}]\n",
    "rust": lambda data: f"static KEY: [u8; {len(data)}] = [{listed(data, '0x{:02x}u8')}];",
    "java": lambda data: (
        f"byte[] k = {{{listed((byte - 256 * (byte > 127) for byte in data), '(byte) {}')}}};"
    ),
    "verilog": lambda data: "logic [7:0] k [] = '{" + listed(data, "8'h{:02X}") + "};",
    "json": lambda data: json.dumps(list(data)),
    "string": lambda data: (
        'key = b"' + listed(data[:9], "\\x{:02x}", "") + '"\n "' + listed(data[9:], "\\x{:02x}", "") + '"'
    ),
}


def spelled(name, data):
    text = SPELLINGS[name](data)
    return text.encode() if isinstance(text, str) else text


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_bytes_at_every_length(name):
    rng = Random(name)
    for length in range(32, 140):
        data = b"\0" * (length % 3 == 0) + rng.randbytes(length)
        readings = readings_of(spelled(name, data))
        assert readings[-1] == data and (len(readings) == 1 or name == "two arrays")


@pytest.mark.parametrize(
    "text",
    [
        "Send me your public key, please.",
        "Five dozen liquor jugs Were packed in my box on Mondays",
        "correct-horse-battery-staple-and-more-words",
        "Пришлите мне ключ",
        "Voilà la clé que je vous envoie.".encode("latin-1"),
        "Here is my key.".encode("utf-16"),
        "0123456789ABCDEF0123456789ABCDEF01234567899",
        "AB-CD-EF-01-23-45-67-89-AB-CD-EF-01-23-45-6",
        "{1, 2, 256}",
    ],
)
def test_other_text_stands_for_no_bytes(text):
    assert readings_of(text.encode() if isinstance(text, str) else text) == []


def test_hex_is_never_its_own_characters():
    assert readings_of(b"00112233445566778899aabbccddeeff") == [bytes(range(0, 256, 17))]


@given(
    st.lists(
        st.sampled_from(
            [*"{}[],\"'\n -:=#", "0x1", "\\x41", "/*", "AAAA", "-----BEGIN A-----", "-----END A-----", "é"]
        )
    )
)
def test_nothing_makes_it_fail(parts):
    assert all(isinstance(each, bytes) for each in readings_of("".join(parts).encode()))


def test_a_signature_may_have_a_line_end_or_lack_its_leading_zeros(tmp_path):
    raw, path = b"\0\x0f" + Random(1).randbytes(62), tmp_path / "signature"
    for data in (raw + b"\n", raw + b"\r\n", raw.hex().lstrip("0").encode()):
        path.write_bytes(data)
        assert read_signature(path, lambda each: len(each) == 64, 64) == raw
    path.write_bytes(base64.b64encode(raw[1:]))
    assert read_signature(path, lambda each: False, 64) == raw[1:]
    path.write_text("x" * 63 + "?")
    with pytest.raises(InputError, match="neither hex nor Base64"):
        read_signature(path, lambda each: len(each) == 64)
