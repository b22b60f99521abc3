# SPDX-License-Identifier: Apache-2.0
"""Operands and expected results from the text or JSON that a user wrote."""

import re
from typing import Any

from coprime.errors import InputError, located
from coprime.inputs.hex_fields import hex_bytes
from coprime.inputs.json_records import Inexact
from coprime.inputs.lists import parse_list
from coprime.inputs.record import Record, field_key
from coprime.model.frames import NESTING, Quantity
from coprime.model.numbers import BareHexError, parse_integer
from coprime.model.strings import ByteString, FileBytes

# A spreadsheet's 12.0 or 12.00. Not 12.000, which is twelve thousand in much of the world.
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})[.,]00?")
_EXPONENT = re.compile(r"([+-]?[0-9])[.,]([0-9]{1,14})[eE]\+?([0-9]{1,2})")
_FORCED_TEXT = re.compile(r"""=?"([^"]*)"|'(?![hH])([^']*)'?""", re.DOTALL)
# NIST writes `P (0 )` or `F (3 - S changed)`.
_VERDICT = re.compile(
    r"(?:(p|pass(?:ed)?|true|valid|yes)|f|fail(?:ed)?|false|invalid|no)\s*(?:\(.*\))?", re.I
)
_LISTS = ("", "a list of coefficients", "a list of polynomials", "a list of rows of polynomials")


def parse_quantity(quantity: Quantity, value: Any, bare_hex: bool, as_bytes: bool = False) -> Any:
    """A value of the quantity's kind. A polynomial is a list, or text such as `1, -2, 3`.

    With `as_bytes`, an integer that its standard prints as a string is read as that string.
    """
    if quantity.kind == "word":
        spelled = {field_key(choice): choice for choice in quantity.choices}
        return spelled.get(field_key(value), value.strip()) if isinstance(value, str) else value
    if quantity.kind == "bytes":
        return _string(value, quantity.name)
    if quantity.little_endian_bytes and as_bytes:
        return _little_endian(quantity, value)
    if quantity.little_endian_bytes and isinstance(value, str):
        _refuse_unmarked_hex(quantity, value, bare_hex)
    if quantity.verdict and type(value) is not int and (verdict := _VERDICT.fullmatch(str(value).strip())):
        return int(bool(verdict[1]))
    depth = NESTING[quantity.kind]

    def nested(item: Any, lists_left: int) -> Any:
        if lists_left and isinstance(item, str) and (lists_left == depth or isinstance(value, list)):
            item = parse_list(_unwrapped(item))
        if isinstance(item, list) != bool(lists_left):
            raise InputError(f"it is not {_LISTS[depth] or 'an integer'}")
        return [nested(each, lists_left - 1) for each in item] if lists_left else _integer(item, bare_hex)

    with located(quantity.name):
        return nested(value, depth)


def _string(value: Any, name: str) -> ByteString:
    if isinstance(value, FileBytes):
        return value
    return hex_bytes(_unwrapped(value) if type(value) is str else value, name)


def _little_endian(quantity: Quantity, value: Any) -> int:
    name, size = quantity.name, quantity.little_endian_bytes
    if type(value) is int or isinstance(value, str) and _unwrapped(value)[:2].lower() == "0x":
        raise BareHexError(f"{name} is written as an integer, but --bytes says that it is a string")
    if len(string := _string(value, name)) != size:
        raise InputError(f"{name} has {len(string):,} bytes, but with --bytes must have {size}")
    return int.from_bytes(string[:], "little")


def _refuse_unmarked_hex(quantity: Quantity, text: str, bare_hex: bool) -> None:
    """Decimal digits are a string too if they have its length, as 0900...00 has."""
    digits = re.sub(r"[\s_]|(?<=\w)-", "", _unwrapped(text).lower())
    if not re.fullmatch("[0-9a-f:]{2,}|[a-f]", digits):
        return
    is_number = not bare_hex and re.fullmatch("[0-9]+|0b[01]+", digits)
    if not is_number or len(digits) == 2 * quantity.little_endian_bytes:
        raise BareHexError(
            f"{quantity.name}: hex without 0x could be a big-endian integer, or little-endian bytes as "
            "its standard prints them; write 0x before an integer, or give --bytes for bytes"
        )


def _integer(value: Any, bare_hex: bool) -> int:
    if type(value) is int:
        return value
    if not isinstance(value, str):
        raise InputError("it is not an integer")
    text = _unwrapped(value)
    if whole := _WHOLE.fullmatch(text):
        text = whole[1]
    elif (parts := _EXPONENT.fullmatch(text)) and len(parts[2]) == int(parts[3]):  # No digit was lost.
        return int(parts[1] + parts[2])
    # A JSON number is decimal whatever --hex says.
    return parse_integer(text, bare_hex=bare_hex and not isinstance(value, Inexact))


def _unwrapped(text: str) -> str:
    """Text without quotes, or the marks that stop a spreadsheet from taking it for a number."""
    forced = _FORCED_TEXT.fullmatch(text.strip())
    return (forced[1] or forced[2] or "" if forced else text).strip()


def refuse_bare_digits(name: str, value: Any) -> None:
    """In a file that calls its numbers hex, digits alone must not pass for decimal."""
    if isinstance(value, list):
        for each in value:
            refuse_bare_digits(name, each)
    elif isinstance(value, str) and re.search("[1-9][0-9]", value) and not re.search("0[xX]|'[hH]|:", value):
        raise BareHexError(f"{name}: the file says hex, but the value has no 0x; add --hex")


def insist_on(record: Record, **numbers: int) -> None:
    """For a demo whose standard or whose key fixes these numbers: a record may only repeat them."""
    for name, number in numbers.items():
        if (value := record.get(name)) is not None and parse_quantity(
            Quantity(name, ""), value, False
        ) != number:
            raise InputError(f"the record's {name} is not {number}")
