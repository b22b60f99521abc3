# SPDX-License-Identifier: Apache-2.0
"""One record of a user's file, and what its reader wants of it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from coprime.errors import InputError
from coprime.inputs.text import MAX_LINE

MOST_SHARED = 256
"""The most values that records may share."""


_BETWEEN_WORDS = re.compile(r"(?<=[^\W_])[\s_\u2010-\u2013-]++(?=[^\W_])")


@lru_cache(maxsize=256)
def field_key(name: str) -> str:
    """A name without its case, the quotes around it, or the spaces, hyphens and underscores in it."""
    return _BETWEEN_WORDS.sub("", name.strip().strip("\"'").strip()).casefold()


def word_in(value: object) -> str:
    """A field's value as a name, if it is short text or a small number. Otherwise nothing."""
    if type(value) is int and abs(value) < 1 << 64:
        return str(value)
    return field_key(value) if isinstance(value, str) and len(value) <= 64 else ""


class Loose(str):
    """A value followed by a line that could be more of a list, but may not be joined to a number."""

    line: int


@dataclass(frozen=True)
class Record:
    """Fields keyed as in the file, shared ones included. Only JSON has values that are not text."""

    where: str
    """The file, line and record number, for messages."""
    fields: Mapping[str, Any]
    says_hex: bool = False
    """Whether a title or note at the top of the file calls its numbers hex, and none has a prefix."""
    section: str = ""
    """The text of the `[headers]` above the record."""
    others: Sequence[str] = ()
    """The names in nearby paragraphs of which the reader wanted nothing."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The file's name for each of the reader's names that differs."""
    shared: Collection[str] = ()
    """The fields that it has from a header or a paragraph above, and not of its own."""

    def get(self, name: str, *, is_list: bool = False) -> Any:
        """The field with this name; None if absent or blank."""
        keys = self.keys_of(name)
        if len(keys) > 1:
            raise InputError(f"{name} is given more than once; keep one")
        value = self.fields[keys[0]] if keys else None
        if isinstance(value, Loose) and not is_list:
            raise InputError(
                f"line {value.line} may be more of {name}, or a stray; join it to {name} or remove it"
            )
        return None if isinstance(value, str) and not value.strip() else value

    def keys_of(self, name: str) -> Sequence[str]:
        """The fields that `name` reads. One that was given to another name is not read under its own."""
        if name in self.names:
            return self._chosen(self.names[name])
        keys = self._chosen(name) if len(name) == 1 else self._by_key.get(field_key(name), ())
        return [key for key in keys if key not in self._renamed]

    def held(self, names: Iterable[str]) -> set[str]:
        """Those of `names` for which there is a field, even a blank one."""
        return {name for name in names if self.keys_of(name)}

    def _chosen(self, name: str) -> Sequence[str]:
        """An exact match wins where the user spelled the name, and for one letter, as f is not F."""
        return [name] if name in self.fields else self._by_key.get(field_key(name), ())

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key in self.fields:
            found.setdefault(field_key(key), []).append(key)
        return found

    @cached_property
    def _renamed(self) -> set[str]:
        return {key for theirs in self.names.values() for key in self._chosen(theirs)}


@dataclass(frozen=True)
class Shape:
    """The fields of one kind of record."""

    needed: Sequence[str] = ()
    """What makes a record whole, and tells a table's header from the titles above it."""
    optional: Sequence[str] = ()
    results: Sequence[str] = ()
    """Expected values, which may follow their record in a paragraph of their own."""
    command: str | None = None
    """The value of the field `command` that asks for this shape."""

    @property
    def names(self) -> list[str]:
        return [*self.needed, *self.optional, *self.results]


@dataclass(frozen=True)
class Wanted:
    """The kinds of record that a reader takes, the usual one first, and the file's names for their fields."""

    shapes: Sequence[Shape]
    names: Mapping[str, str] = field(default_factory=dict)
    limit: int = MAX_LINE
    """The most characters in a line or a record."""
    bare_hex: bool = False
    """Whether `a` and `b` may be numbers as well as names."""
    settings: Sequence[str] = ()
    """Names that are part of no shape, but that a record must not lose where a file gives them once."""
    has_strings: bool = False
    """Whether a blank cell may be a value: the empty string."""

    @cached_property
    def all_names(self) -> list[str]:
        """Every field that may be read."""
        return list(dict.fromkeys(name for shape in self.shapes for name in shape.names))

    def is_setting(self, key: str) -> bool:
        """Whether a field is a setting or optional, and so may well hold a word."""
        optional = (name for shape in self.shapes for name in shape.optional)
        return bool(self.view({key: ""}).held([*self.settings, *optional]))

    def view(self, fields: Mapping[str, Any]) -> Record:
        """Some fields under the reader's names."""
        return Record("", fields, names=self.names)

    def shape_of(self, record: Record) -> Shape:
        """The shape that a record's `command` names; without commands, the first that it fills."""
        if self.shapes[0].command is None:
            fitting = (shape for shape in self.shapes if record.held(shape.needed) == set(shape.needed))
        else:
            named = [word_in(record.fields[key]) for key in record.keys_of("command")]
            fitting = (shape for shape in self.shapes if field_key(str(shape.command)) in named)
        return next(fitting, self.shapes[0])

    def is_met_by(self, fields: Iterable[str]) -> bool:
        """Whether these names hold all that some shape needs."""
        record = self.view(dict.fromkeys(fields))
        return any(record.held(shape.needed) == set(shape.needed) for shape in self.shapes)

    def described(self) -> str:
        """The usual shape's needs, as the file should name them."""
        return ", ".join(self.names.get(name, name) for name in self.shapes[0].needed)


@dataclass
class Found:
    """A record as the reader of one format gives it."""

    line: int
    fields: dict[str, Any]
    section: str = ""
    others: list[str] = field(default_factory=list)
    shared: Collection[str] = ()


def overlaid(shared: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A record's own fields, over those that it shares with others."""
    if not shared:
        return dict(own)
    keys = set(map(field_key, own))
    return {name: value for name, value in shared.items() if field_key(name) not in keys} | dict(own)
