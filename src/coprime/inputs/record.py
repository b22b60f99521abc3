# SPDX-License-Identifier: Apache-2.0
"""One record of a user's file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coprime.errors import InputError


def field_key(name: str) -> str:
    """A field's name without its case, or the spaces and quotes around it."""
    return name.strip().strip("\"'").strip().casefold()


@dataclass(frozen=True)
class Record:
    """Fields keyed as in the file. Only JSON has values that are not text."""

    where: str
    """The file, line and record number, for messages."""
    fields: Mapping[str, Any]
    says_hex: bool = False
    """Whether a title or note at the top of the file calls its numbers hex, and none has a prefix."""

    def get(self, name: str) -> Any:
        """The field with this name, in any case if none has it exactly; None if absent or blank."""
        keys = (
            [name]
            if name in self.fields
            else [key for key in self.fields if field_key(key) == name.casefold()]
        )
        if len(keys) > 1:
            raise InputError(f"{name} is given more than once; keep one")
        value = self.fields[keys[0]] if keys else None
        return None if isinstance(value, str) and not value.strip() else value
