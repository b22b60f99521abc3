# SPDX-License-Identifier: Apache-2.0
"""Lists as Python, NumPy, C, SystemVerilog and people write them."""

import re
from typing import Any

from coprime.errors import InputError

_CLOSING = {"[": "]", "(": ")", "{": "}"}
_SCALAR_CALL = re.compile(r"(?:np\.u?int\d+|mpz)\(([^()]*)\)")
_ARRAY_CALL = re.compile(r"(?:\w+\.)?(?:array|vector|tensor)\((.*)\)", re.DOTALL)
_SETTINGS = re.compile(r",\s*(?:dtype|shape)=.*", re.DOTALL)
_OTHER_FORM = re.compile(r"(?<=[\])}]) ?=.*", re.DOTALL)  # As in `{1, 2} = 012000`.
_TOKEN = re.compile(r"[\[\](){},;\n]|[^\[\](){},;\n]+")
_DEEPEST = 4


def parse_list(text: str) -> list[Any]:
    """Nested lists of the entries' texts. The outermost brackets may be left out."""
    if "..." in text or "…" in text:
        raise InputError("the list was shortened with ...; print all of it")
    text = _SCALAR_CALL.sub(r"\1", text.strip().removesuffix(";")).replace("'{", "{").removeprefix("vec!")
    if call := _ARRAY_CALL.fullmatch(text):
        text = _SETTINGS.sub("", call[1])
    levels: list[tuple[str, list[Any]]] = [("", [])]
    for token in _TOKEN.findall(_OTHER_FORM.sub("", text)):
        if token in _CLOSING:
            if len(levels) > _DEEPEST:
                raise InputError("the list is nested too deeply")
            levels.append((_CLOSING[token], []))
        elif token in _CLOSING.values():
            closing, items = levels.pop()
            if token != closing:
                raise InputError("the list's brackets do not match")
            levels[-1][1].append(_entries(items))
        elif token.strip():
            levels[-1][1].append(token.strip())
    if len(levels) > 1:
        raise InputError("the list's brackets do not match")
    entries = _entries(levels[0][1])
    return entries[0] if len(entries) == 1 and isinstance(entries[0], list) else entries


def _entries(items: list[Any]) -> list[Any]:
    """Commas or semicolons part entries, and else spaces do. The end of a line always does."""
    marks = [item in (",", ";") for item in items]
    if any(mark and before for mark, before in zip(marks, [True, *marks], strict=False)):
        raise InputError("the list has an empty entry; write 0 for zero")
    if "," in items and ";" in items:
        raise InputError("the list has both commas and semicolons; use one, and brackets for rows")
    entries: list[Any] = []
    for item, mark in zip(items, marks, strict=True):
        if isinstance(item, list):
            entries.append(item)
        elif not mark:
            words = re.sub(r"(?<=[-+−])\s+", "", item).split()
            if len(words) > 1 and any(marks):
                raise InputError("the list has both commas and spaces between numbers; is a comma missing?")
            entries += [word.strip("\"'") if word[0] == word[-1] else word for word in words]
    return entries
