# SPDX-License-Identifier: Apache-2.0
"""Byte strings, such as messages, keys and signatures, from the hex fields of a record."""

import re
from typing import Any

from coprime.errors import InputError
from coprime.inputs.json_records import Inexact
from coprime.inputs.record import Record, word_in

_PREFIX_OR_WRAP = re.compile(r"^\s*0[xX]|(?<![^\S\n])[^\S\n]*+\n\s*+")
_BETWEEN_BYTES = re.compile(r"[_:]|(?<=\w)-(?=\w)")


def bytes_in(record: Record, name: str) -> bytes | None:
    """The hex field `name` or `name_hex`. A blank one is no bytes; an absent one is None."""
    names = [each for each in (name, f"{name}_hex") if is_given(record, each)]
    if not names:
        return None
    if len(names) > 1:
        raise InputError(f"both {name} and {name}_hex are given; keep one")
    return hex_bytes(record.get(names[0]), names[0])


def is_given(record: Record, name: str) -> bool:
    """Whether a record has this field, even blank. JSON's null is none."""
    return any(record.fields[key] is not None for key in record.keys_of(name))


def hex_bytes(text: Any, name: str) -> bytes:
    """The bytes that a field's value spells. None is no bytes."""
    try:
        if isinstance(text, Inexact):
            raise TypeError
        return b"" if text is None else bytes.fromhex(_BETWEEN_BYTES.sub(" ", _PREFIX_OR_WRAP.sub("", text)))
    except (TypeError, ValueError):
        raise InputError(f"{name} must be text with two hex digits a byte") from None


def as_long_as_stated(message: bytes, record: Record) -> bytes:
    """A message, against the `Len` in bits that NIST's files give. They write the empty one as 00."""
    if (stated := record.get("len")) is None:
        return message
    if not re.fullmatch("[0-9]{1,12}", word_in(stated)):
        raise InputError("Len must be the message's length in bits, in decimal")
    if (length := int(word_in(stated))) == 0 and message == b"\0":
        return b""
    # A count of bytes cannot be mistaken for one of bits, unless it is 1.
    if length == 8 * len(message) or length == len(message) != 1:
        return message
    if -(-length // 8) == len(message):
        raise InputError(f"Len is {length:,} bits, and a message must be whole bytes")
    raise InputError(f"Len is {length:,} bits, but the message has {8 * len(message):,}")
