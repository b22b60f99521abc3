# SPDX-License-Identifier: Apache-2.0
"""Objects from a JSON array, from JSON Lines or from several of either, one at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from coprime.errors import InputError, excerpt
from coprime.model.numbers import parse_integer

_CHUNK = 1 << 16
# White space, and the comment lines and Markdown fences that stand between records.
_FILLER = re.compile(r"(?:[\s\ufeff\x1a]+|(?:#|//|```).*(?:\n|\Z))*+")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise InputError(f"{excerpt(key)} is given more than once; keep one")
    return fields


class Inexact(str):
    """A JSON number that is not an integer, kept as it was written."""


DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=parse_integer,
    parse_float=Inexact,
    parse_constant=Inexact,
    strict=False,
)
"""Reads integers of any allowed length, and strings that were wrapped over lines."""


def without_notes(text: str) -> str:
    """A whole document, less the Markdown fences and the lines of `//` that a copy of it may have."""
    return re.sub(r"(?m)^(?:```|//).*", "", text)


def json_records(head: str, stream: TextIO, name: str, limit: int) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with the number of the line on which it starts."""
    scanner = _Scanner(head, stream, name, limit)
    while token := scanner.peek():
        if token != "[":
            yield scanner.record()
            scanner.take(",")
            continue
        scanner.take("[")
        while not scanner.take("]"):
            yield scanner.record()
            if not scanner.take(",") and scanner.peek() != "]":
                raise scanner.error("expected a comma or the ] that ends the list")


class _Scanner:
    """A window on the text that slides forward, so that memory stays flat."""

    def __init__(self, head: str, stream: TextIO, name: str, limit: int) -> None:
        self._text, self._at, self._line = head, 0, 1
        self._stream, self._name, self._limit = stream, name, limit

    def peek(self) -> str:
        """The next character that is not filler; empty at the end."""
        while True:
            filler = _FILLER.match(self._text, self._at)
            assert filler
            if filler.end() - self._at > self._limit:
                raise self.error(f"the white space is past the limit of {self._limit:,} characters")
            # The window may have cut the filler short, or the mark that starts more of it.
            if filler.end() + len("```") < len(self._text) or not self._refill():
                break
        self._move_to(self._at + len(filler[0]))
        return self._text[self._at : self._at + 1]

    def take(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self._move_to(self._at + 1)
        return True

    def record(self) -> tuple[int, dict[str, Any]]:
        if (token := self.peek()) != "{":
            raise self.error(
                'each record must be an object, such as {"a": 1, "b": 2}'
                if token
                else "the file ends too early"
            )
        while True:
            try:
                fields, end = DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise self.error("the JSON is nested too deeply") from None
            except InputError as error:
                raise self.error(str(error)) from None
            except json.JSONDecodeError as error:
                offset, size = error.pos - self._at, len(self._text) - self._at
                if size <= self._limit and self._refill():  # The window may have cut the record short.
                    continue
                if size > self._limit and (size - offset < 16 or error.msg.startswith("Unterminated")):
                    raise self.error(f"the record is past the limit of {self._limit:,} characters") from None
                self._move_to(self._at + offset)
                raise self.error(f"not valid JSON ({error.msg.removesuffix(' at').lower()})") from None
            line = self._line
            self._move_to(end)
            return line, fields

    def error(self, cause: str) -> InputError:
        return InputError(f"{self._name} line {self._line}: {cause}")

    def _move_to(self, position: int) -> None:
        self._line += self._text.count("\n", self._at, position)
        self._at = position

    def _refill(self) -> bool:
        more = self._stream.read(max(_CHUNK, len(self._text) - self._at))
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
