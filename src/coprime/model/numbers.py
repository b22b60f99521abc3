# SPDX-License-Identifier: Apache-2.0
"""Integers as people write them. Nothing is evaluated, and over-long input is refused first."""

import re

from coprime.errors import InputError, excerpt

MAX_BITS = 1 << 17
"""The widest number that any option, operand or expected result may be."""

_MAX_CHARACTERS = MAX_BITS
_DECIMAL_CHUNK = 4000  # Below Python's limit on one conversion, 4,300 digits.
_SPACING = re.compile(r"[\s_]+")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.'’][0-9]{3})+")
_OPENSSL = re.compile(r"[0-9a-f]{2}(?::[0-9a-f]{2})+:?")
_ROUNDED = re.compile(r"[0-9]+(?:[.,][0-9]+e[+-]?|e[+-])[0-9]+")
_HEX = re.compile(r"[0-9a-f]+")
_DECIMAL = re.compile(r"[0-9]+")
_POWER_TERM = re.compile(r"(?:([0-9a-fx]+)\*)?([0-9]+)\^([0-9]+)")


def parse_integer(text: str, *, bare_hex: bool = False) -> int:
    """Read decimal, `0x` hex or OpenSSL's `ab:cd` hex, with a sign, spaces or underscores.

    With `bare_hex`, digits without a prefix are hex too.
    """
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"a number of {len(text):,} characters is past the limit of {MAX_BITS:,} bits")
    body = _SPACING.sub("", text).lower().replace("−", "-")
    sign = -1 if body.startswith("-") else 1
    body = body[1:] if body.startswith(("-", "+")) else body
    if body.startswith("0x") and _HEX.fullmatch(body, 2):
        value = int(body, 16)
    elif _OPENSSL.fullmatch(body):
        value = int(body.replace(":", ""), 16)
    elif bare_hex and _HEX.fullmatch(body):
        value = int(body, 16)
    elif _DECIMAL.fullmatch(body):
        value = _from_decimal(body)
    else:
        raise InputError(_why_not_a_number(text.strip(), body))
    return sign * _within_limit(value)


def parse_power_sum(text: str) -> int:
    """Read an integer, or a sum of powers such as `2^255-19` or `3*2^12+1`."""
    body = _SPACING.sub("", text).lower().replace("**", "^").replace("−", "-")
    if "^" not in body:
        return parse_integer(text)
    terms = re.split(r"(?<=.)(?=[+-])", body, maxsplit=256)
    if len(terms) > 256 or len(body) > _MAX_CHARACTERS:
        raise InputError("a sum of powers may have 256 terms at most; write the number in hex")
    return _within_limit(sum(_power_term(term) for term in terms))


def to_hex(value: int) -> str:
    """`0x…`, or `-0x…` for a negative value."""
    return hex(value)


def _power_term(term: str) -> int:
    if "^" not in term:
        return parse_integer(term)
    match = _POWER_TERM.fullmatch(term, 1 if term[0] in "+-" else 0)
    if not match:
        raise InputError(f"{excerpt(term)} is not a power; write terms such as 2^255 or 3*2^12")
    factor, base, exponent = (parse_integer(part) for part in match.groups("1"))
    if exponent > MAX_BITS or (base.bit_length() - 1) * exponent > MAX_BITS:
        raise InputError(f"{excerpt(term)} is past the limit of {MAX_BITS:,} bits")
    power: int = base**exponent
    return -factor * power if term[0] == "-" else factor * power


def _from_decimal(digits: str) -> int:
    value = 0
    for start in range(0, len(digits), _DECIMAL_CHUNK):
        chunk = digits[start : start + _DECIMAL_CHUNK]
        value = value * 10 ** len(chunk) + int(chunk)
    return value


def _within_limit(value: int) -> int:
    if value.bit_length() > MAX_BITS:
        raise InputError(f"a {value.bit_length():,}-bit number is past the limit of {MAX_BITS:,} bits")
    return value


def _why_not_a_number(text: str, body: str) -> str:
    shown = excerpt(text)
    if _ROUNDED.fullmatch(body):
        return f"{shown} was rounded by a spreadsheet and has lost digits; store numbers as text or 0x hex"
    if _HEX.fullmatch(body):
        return f"{shown} looks like hex without its prefix; write 0x before it (operands may use --hex)"
    if _GROUPED.fullmatch(body):
        return f"{shown} has a fraction or thousands separators; write the digits alone"
    if not body:
        return "the value is empty; give a decimal or 0x hex integer"
    return f"{shown} is not a decimal or 0x hex integer"
