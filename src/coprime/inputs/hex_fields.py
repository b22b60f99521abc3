# SPDX-License-Identifier: Apache-2.0
"""Byte strings, such as keys and signatures, from the hex fields of a record."""

import re
from typing import Any

from coprime.errors import InputError
from coprime.inputs.record import Record, field_key

_SPACING = re.compile(r"^\s*0[xX]|[\s_:]+")


def bytes_in(record: Record, name: str) -> bytes | None:
    """The hex field `name` or `name_hex`. A blank one is no bytes; an absent one is None."""
    present = {field_key(key) for key, value in record.fields.items() if value is not None}
    names = [each for each in (name, f"{name}_hex") if each in present]
    if not names:
        return None
    if len(names) > 1:
        raise InputError(f"both {name} and {name}_hex are given; keep one")
    return hex_bytes(record.get(names[0]), names[0])


def hex_bytes(text: Any, name: str) -> bytes:
    """The bytes that a field's value spells. None is no bytes."""
    try:
        return b"" if text is None else bytes.fromhex(_SPACING.sub("", text))
    except (TypeError, ValueError):
        raise InputError(f"{name} must be text with two hex digits a byte") from None
