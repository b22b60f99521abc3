# SPDX-License-Identifier: Apache-2.0
"""Integers as people write them. Nothing is evaluated, and over-long input is refused first.

Any of them may be a key, so no message quotes one.
"""

import re

from coprime.errors import InputError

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
_PREFIXED = re.compile(r"0x[0-9a-f]+|0b[01]+|0o[0-7]+")
_VERILOG = re.compile(r"([0-9]{0,6})['’](s?)(h[0-9a-f]+|d[0-9]+|o[0-7]+|b[01]+)")
_VHDL = re.compile(r'x"([0-9a-f]+)"|16#([0-9a-f]+)#')
_TYPED = re.compile(r"(0x[0-9a-f]+|[1-9][0-9]*|0)(?:u?l{1,2}|u|n|[ui](?:8|16|32|64|128))")
_BASES = {"h": 16, "o": 8, "b": 2}


class BareHexError(InputError):
    """A number shows that its neighbours, which pass for decimal, are probably hex too."""


def parse_integer(text: str, *, bare_hex: bool = False) -> int:
    """Read decimal, `0x`, `0b`, `0o`, OpenSSL's `ab:cd` or an HDL's literal, with a sign, spaces or `_`.

    With `bare_hex`, digits without a prefix are hex too, and so is `0b10`.
    """
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"a number of {len(text):,} characters is past the limit of {MAX_BITS:,} bits")
    body = _SPACING.sub("", text).lower().replace("−", "-")
    sign = -1 if body.startswith("-") else 1
    body = body[1:] if body.startswith(("-", "+")) else body
    if typed := _TYPED.fullmatch(body):  # As C, Rust and JavaScript mark a wide literal.
        body = typed[1]
    if bare_hex and _HEX.fullmatch(body):
        value = int(body, 16)
    elif _DECIMAL.fullmatch(body):
        value = _from_decimal(body)
    elif _PREFIXED.fullmatch(body):
        value = int(body, 0)
    elif _OPENSSL.fullmatch(body):
        value = int(body.replace(":", ""), 16)
    elif literal := _VERILOG.fullmatch(body):
        value = _from_verilog(*literal.groups())
    elif literal := _VHDL.fullmatch(body):
        value = int(literal[1] or literal[2], 16)
    else:
        raise _not_a_number(body)
    if _HEX.fullmatch(body.removeprefix("0x")) and not _is_grouped(text, in_bytes=bare_hex or "x" in body):
        raise InputError("the value could be one number or several; remove the spaces in it")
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
        raise InputError("a term is not a power; write terms such as 2^255 or 3*2^12")
    factor, base, exponent = (parse_integer(part) for part in match.groups("1"))
    if exponent > MAX_BITS or (base.bit_length() - 1) * exponent > MAX_BITS:
        raise InputError(f"a power is past the limit of {MAX_BITS:,} bits")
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


def _from_verilog(size: str, signed: str, based: str) -> int:
    value = _from_decimal(based[1:]) if based[0] == "d" else int(based[1:], _BASES[based[0]])
    if not size:
        return value
    bits = int(size)
    if value.bit_length() > bits or not bits:
        raise InputError(
            f"the literal has {value.bit_length():,} bits, more than its size; Verilog would cut it"
        )
    return value - (1 << bits) if signed and value >> (bits - 1) else value


def _is_grouped(text: str, in_bytes: bool) -> bool:
    """Whether any spaces part the digits as people group or wrap a number, unlike those in `240 46`."""
    groups = re.sub(r"^\s*[-+−]?\s*(?:0[xXbB]\s+)?", "", text).split()
    if len(groups) < 2:
        return True
    least = 2 if in_bytes else 3
    return all(len(group) >= least for group in groups[1:-1]) and (
        len(groups[-1]) >= least or len(groups[-2]) >= 4
    )


def _not_a_number(body: str) -> InputError:
    if _ROUNDED.fullmatch(body):
        return InputError(
            "it was rounded by a spreadsheet and has lost digits; store numbers as text or 0x hex"
        )
    if _HEX.fullmatch(body):
        return BareHexError(
            "it looks like hex without its prefix; write 0x before it (operands may use --hex)"
        )
    if _GROUPED.fullmatch(body):
        return InputError("it has a fraction or thousands separators; write the digits alone")
    if body.startswith("#"):
        return InputError("it starts with #, like a spreadsheet's error; mend the cell or remove the row")
    if not body:
        return InputError("the value is empty; give a decimal or 0x hex integer")
    return InputError("it is not a decimal or 0x hex integer")
