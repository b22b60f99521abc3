# SPDX-License-Identifier: Apache-2.0
"""The cases in JSON files from NIST's Automated Cryptographic Validation Protocol (ACVP)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from coprime.errors import InputError, excerpt
from coprime.inputs.hex_fields import hex_bytes
from coprime.inputs.json_records import DECODER, without_notes
from coprime.inputs.record import word_in
from coprime.inputs.text import display_name, read_text
from coprime.output import notice

MAX_CHARACTERS = 1 << 24

_IDENTIFYING = {"vsId", "algorithm", "mode", "revision"}
_LABELS = ("tgId", "tcId", "isSample")
_PARTS = ("testGroups", "tests")

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class AcvpCase:
    """One test, with the fields of its group and of its file."""

    where: str
    number: int
    """Its `tcId`."""
    fields: dict[str, Any]

    @property
    def identity(self) -> tuple[str, int]:
        """What a prompt and its answer have in common."""
        return word_in(self.fields.get("tgId")), self.number

    @property
    def is_answer(self) -> bool:
        """Whether it is from a file of expected results, whose groups say nothing of their tests."""
        return not {"testType", "parameterSet"} & self.fields.keys()

    def may_be(self, other: "AcvpCase") -> bool:
        """Whether two cases may be of one vector set. NIST's samples share a `vsId`; answers lack a mode."""
        named = _IDENTIFYING & self.fields.keys() & other.fields.keys()
        return all(word_in(self.fields[name]) == word_in(other.fields[name]) for name in named)

    def join(self, other: "AcvpCase") -> None:
        """Take in what another file says of the same test."""
        for name, value in other.fields.items():
            ours = self.fields.setdefault(name, value)
            is_text = isinstance(ours, str) and isinstance(value, str)
            if (ours.lower() != value.lower() if is_text else ours != value) and name not in {
                *_IDENTIFYING,
                *_LABELS,
            }:
                raise InputError(f"{self.where} and {other.where} differ in {excerpt(name)}")

    def get(self, name: str) -> Any:
        """A field that must be there."""
        if self.fields.get(name) is None:
            raise InputError(f"there is no {name}; give --input for both a prompt and its expected results")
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


def read_cases(paths: Sequence[str], algorithm: str, modes: Collection[str]) -> list[AcvpCase]:
    """The tests of one algorithm in these modes. A prompt is joined to its expected results, in any order.

    A file holds one vector set, or a list of them as the server delivers it. The other sets are passed over.
    """
    if list(paths).count("-") > 1:
        raise InputError("only one file can come from standard input")
    joined: dict[tuple[str, int], list[AcvpCase]] = {}
    cases: list[AcvpCase] = []
    for file in sorted(map(_cases_in, paths), key=lambda file: file[0].is_answer):
        earlier = {key: list(each) for key, each in joined.items()}
        for case in file:
            twins = (each for each in earlier.get(case.identity, ()) if each.may_be(case))
            if twin := next(twins, None):
                twin.join(case)
            else:
                joined.setdefault(case.identity, []).append(case)
                cases.append(case)
    return _chosen(cases, algorithm, modes)


def _chosen(cases: list[AcvpCase], algorithm: str, modes: Collection[str]) -> list[AcvpCase]:
    others: Counter[str] = Counter()
    chosen = []
    for case in cases:
        kind = [
            each if isinstance(each, str) else "?"
            for each in (case.fields.get("algorithm", algorithm), case.fields.get("mode"))
        ]
        if kind[0] == algorithm and (kind[1] in modes or "mode" not in case.fields):
            if case.is_answer:
                raise InputError(f"{case.where} is an answer alone; give its prompt with --input too")
            chosen.append(case)
        else:
            others[excerpt(" ".join(kind))] += 1
    passed_over = ", ".join(f"{count:,} of {kind}" for kind, count in islice(others.items(), 5))
    if not chosen:
        raise InputError(f"no case is for {algorithm} {' or '.join(modes)}; there are {passed_over}")
    if others:
        notice(f"skipping the cases that are not for this demo: {passed_over}")
    return chosen


def _cases_in(path: str) -> list[AcvpCase]:
    name, text = display_name(path), read_text(path, MAX_CHARACTERS)
    try:
        document = DECODER.decode(without_notes(text))
    except RecursionError:
        raise InputError(f"{name}: the JSON is nested too deeply") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}") from None
    cases: list[AcvpCase] = []
    for vector_set in _vector_sets(document):
        for group in _objects(vector_set, "testGroups", name):
            for test in _objects(group, "tests", name):
                number = int(given) if (given := word_in(test.get("tcId"))).isdecimal() else len(cases) + 1
                fields = {
                    key: value for key, value in (vector_set | group | test).items() if key not in _PARTS
                }
                cases.append(AcvpCase(f"{name}, case {number}", number, fields))
    if not cases:
        raise InputError(f"{name} holds no testGroups with tests; give one of NIST's ACVP files")
    return cases


def _vector_sets(document: Any) -> list[Any]:
    """A client may save the server's lists in a list of its own."""
    outer = document if isinstance(document, list) else [document]
    return [each for item in outer for each in (item if isinstance(item, list) else [item])]


def _objects(parent: Any, key: str, name: str) -> list[dict[str, Any]]:
    found = parent.get(key, []) if isinstance(parent, dict) else []
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(f"{name}: {key} must be a list of objects")
    return found
