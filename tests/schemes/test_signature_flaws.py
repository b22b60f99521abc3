# SPDX-License-Identifier: Apache-2.0
"""A signature that is malformed is rejected with its true cause."""

import hashlib
from io import BytesIO

import pytest

from coprime.schemes import ecdsa, pkcs1
from coprime.schemes.rsa_key import RsaKey

ORDER, KEY = 2**256 - 189, RsaKey(2**1023 + 1, 3)
DIGEST = hashlib.sha256(b"text").hexdigest()
NAME = "0609608648016503040201"  # SHA-256, from section 9.2 of RFC 8017.
INFO = f"3031300d{NAME}05000420{DIGEST}"


@pytest.mark.parametrize(
    ("signature", "cause"),
    [
        ("3006 020105 020107 000000", "followed by 3 more bytes"),
        ("3006 020105 0201", "cut short"),
        ("308106 020105 020107", "BER but not DER"),
        ("3007 02020005 020107", "BER but not DER"),
        ("3080 020105 020107 0000", "BER but not DER"),
        ("3006 020185 020107", "negative"),
        ("3006 020105 040107", "not a sequence of two integers"),
        ("3009 020105 020107 020101", "not a sequence of two integers"),
        ("3035 0230" + "11" * 48 + "020107", "longer than the 32 bytes"),
        ("11" * 96, "has 96 bytes where a raw r and s have 64"),
    ],
)
def test_ecdsa(signature, cause):
    assert ecdsa.decoded(bytes.fromhex(signature), ORDER) is None
    assert cause in ecdsa.flaw_in(bytes.fromhex(signature), ORDER)


def block(body):
    return b"\0\1" + bytes.fromhex(body).rjust(KEY.size - 2, b"\xff")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f"00 302f300b{NAME}0420{DIGEST}", "lacks the NULL"),
        (f"00 {INFO} 1234", "followed by 2 more"),
        (f"00 308131{INFO[4:]}", "not in DER"),
        (f"00 3030300d{NAME}0500041f{DIGEST[2:]}", "has 31 bytes"),
        (f"fe 00 {INFO}", "not ff"),
        (f"00 {INFO}" + "00" * 70, "padding has 4 bytes"),
        ("00 010203", "not a DigestInfo"),
    ],
)
def test_pkcs1(body, cause):
    assert pkcs1.scheme_of(KEY, block(body), BytesIO(b"text")) is None
    assert cause in pkcs1.flaw_in(block(body))


def test_a_good_block_and_a_random_one_have_no_flaw_of_form():
    assert pkcs1.scheme_of(KEY, block("00" + INFO), BytesIO(b"text")) == pkcs1.Scheme()
    assert pkcs1.flaw_in(block("00" + INFO)) is pkcs1.flaw_in(bytes(range(128))) is None
