# SPDX-License-Identifier: Apache-2.0
"""The cases in a JSON file from NIST's Automated Cryptographic Validation Protocol (ACVP)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from coprime.errors import InputError, excerpt
from coprime.inputs.hex_fields import hex_bytes
from coprime.inputs.json_records import DECODER
from coprime.inputs.text import display_name, read_text

MAX_CHARACTERS = 1 << 24

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class AcvpCase:
    """One test, with the fields of its group and of its file."""

    where: str
    number: int
    """Its `tcId`."""
    fields: Mapping[str, Any]

    def get(self, name: str) -> Any:
        """A field that must be there."""
        if self.fields.get(name) is None:
            raise InputError(
                f"there is no {name}; give a file with both inputs and answers (internalProjection.json)"
            )
        return self.fields[name]

    def data(self, name: str, size: int | None = None) -> bytes:
        """A field in hex, of `size` bytes if that is given."""
        data = hex_bytes(self.get(name), name)
        if size not in (None, len(data)):
            raise InputError(f"{name} has {len(data):,} bytes, but must have {size:,}")
        return data

    def truth(self, name: str) -> bool:
        """A field that is true or false."""
        value = self.get(name)
        if not isinstance(value, bool):
            raise InputError(f"{name} must be true or false")
        return value

    def choice(self, name: str, choices: Mapping[str, Choice], default: str | None = None) -> Choice:
        """What `choices` has for the word in a field."""
        word = self.get(name) if default is None else self.fields.get(name, default)
        if not isinstance(word, str) or word not in choices:
            raise InputError(f"{name} must be {' or '.join(choices)}, not {excerpt(word)}")
        return choices[word]


def read_cases(path: str) -> list[AcvpCase]:
    """Every test of a vector set, which may stand alone or in the protocol's list."""
    name, text = display_name(path), read_text(path, MAX_CHARACTERS)
    try:
        document = DECODER.decode(text)
    except RecursionError:
        raise InputError(f"{name}: the JSON is nested too deeply") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}") from None
    cases: list[AcvpCase] = []
    for vector_set in document if isinstance(document, list) else [document]:
        for group in _objects(vector_set, "testGroups", name):
            for test in _objects(group, "tests", name):
                number = test["tcId"] if type(test.get("tcId")) is int else len(cases) + 1
                cases.append(AcvpCase(f"{name}, case {number}", number, vector_set | group | test))
    if not cases:
        raise InputError(f"{name} holds no testGroups with tests; give one of NIST's ACVP files")
    return cases


def _objects(parent: Any, key: str, name: str) -> list[dict[str, Any]]:
    found = parent.get(key, []) if isinstance(parent, dict) else []
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(f"{name}: {key} must be a list of objects")
    return found
