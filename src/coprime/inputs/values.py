# SPDX-License-Identifier: Apache-2.0
"""Operands and expected results from the text or JSON that a user wrote."""

import re
from typing import Any

from coprime.errors import InputError, excerpt, located
from coprime.inputs.json_records import Inexact
from coprime.model.frames import NESTING, Quantity
from coprime.model.numbers import parse_integer

# A spreadsheet's 12.0 or 12.00. Not 12.000, which is twelve thousand in much of the world.
_WHOLE = re.compile(r"([+-]?[0-9]{1,15})[.,]00?")
_EXPONENT = re.compile(r"([+-]?[0-9])[.,]([0-9]{1,14})[eE]\+?([0-9]{1,2})")
_FORCED_TEXT = re.compile(r"""="(.*)"|'([^']*)'?""", re.DOTALL)


def parse_quantity(quantity: Quantity, value: Any, bare_hex: bool) -> Any:
    """A value of the quantity's kind. A polynomial is a list, or text such as `1, -2, 3`."""
    with located(quantity.name):
        return value if quantity.kind == "word" else _nested(value, NESTING[quantity.kind], bare_hex)


def _nested(value: Any, depth: int, bare_hex: bool) -> Any:
    if depth == 0:
        return _integer(value, bare_hex)
    if isinstance(value, str):
        text = _unwrapped(value).removeprefix("[").removesuffix("]").strip()
        value = re.split(r"[,;]", text.removesuffix(",")) if re.search("[,;]", text) else text.split()
    if not isinstance(value, list):
        raise InputError(f"{excerpt(value)} is not a list of coefficients")
    return [_nested(each, depth - 1, bare_hex) for each in value]


def _integer(value: Any, bare_hex: bool) -> int:
    if type(value) is int:
        return value
    if not isinstance(value, str):
        raise InputError(f"{excerpt(value)} is not an integer")
    text = _unwrapped(value)
    if whole := _WHOLE.fullmatch(text):
        text = whole[1]
    elif (parts := _EXPONENT.fullmatch(text)) and len(parts[2]) == int(parts[3]):  # No digit was lost.
        return int(parts[1] + parts[2])
    # A JSON number is decimal whatever --hex says.
    return parse_integer(text, bare_hex=bare_hex and not isinstance(value, Inexact))


def _unwrapped(text: str) -> str:
    """Text without the marks that stop a spreadsheet from taking it for a number."""
    forced = _FORCED_TEXT.fullmatch(text.strip())
    return (forced[1] or forced[2] or "" if forced else text).strip()


def refuse_bare_digits(name: str, value: Any) -> None:
    """In a file that calls its numbers hex, digits alone must not pass for decimal."""
    if isinstance(value, str) and re.search("[1-9][0-9]", value):
        raise InputError(f"{name}: the file says hex, but {excerpt(value)} has no 0x; add --hex")
