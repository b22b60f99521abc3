# SPDX-License-Identifier: Apache-2.0
"""From a user's records to checked operations, with an account of all that was left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coprime.errors import InputError, excerpt, located, may_be_secret
from coprime.inputs.field_names import FieldNames, parse_field_names
from coprime.inputs.records import Record, Shape, Wanted, read_wanted
from coprime.inputs.text import MAX_LINE, display_name
from coprime.inputs.values import parse_quantity, refuse_bare_digits
from coprime.model.commands import Command
from coprime.model.frames import NESTING, Operands, Quantity, Status
from coprime.model.numbers import BareHexError
from coprime.model.spec import Spec
from coprime.output import notice

_MOST_CAUSES = 5
_MOST_NAMES = 24
_CHARACTERS_AN_ENTRY = 40  # A 64-bit coefficient on an indented line of its own.


@dataclass(frozen=True)
class Operation:
    """What one record asks of the core."""

    where: str
    number: int
    operands: Operands
    expected: Operands


@dataclass
class Account:
    """What became of a file's records and fields."""

    read: int = 0
    compared: int = 0
    skipped: int = 0
    causes: dict[str, str] = field(default_factory=dict)
    """The first few different reasons for skipping, keyed without their numbers."""
    used: set[str] = field(default_factory=set)
    passed_over: dict[str, None] = field(default_factory=dict)

    def note_fields(self, record: Record, names: Iterable[str]) -> None:
        self.used.update(key for name in names for key in record.keys_of(name))
        for key in (*record.fields, *record.others):
            if key not in self.used and len(self.passed_over) < 4 * _MOST_NAMES:
                self.passed_over[key] = None

    def note_skip(self, where: str, cause: str) -> None:
        self.skipped += 1
        if len(self.causes) < _MOST_CAUSES:
            self.causes.setdefault(re.sub(r"[0-9,]+", "", cause), f"{where}: {cause}")

    def summary(self) -> str:
        """The line with which `run --input` ends."""
        unused = [key for key in self.passed_over if key not in self.used]
        return (
            f"{self.read:,} record{'s' * (self.read != 1)} read, "
            f"{self.compared:,} compared with expected values"
            f"{'' if self.compared else ' (nothing was compared)'}, {self.skipped:,} skipped; "
            f"fields not used: {_listed(unused) or 'none'}"
        )


class OperationReader:
    """Checks records against a spec. `command` is for those that name none."""

    def __init__(self, spec: Spec, command: str | None, bare_hex: bool, fields: Sequence[str] = ()) -> None:
        self._spec, self._usual, self._bare_hex = spec, spec.command(command), bare_hex
        commands = sorted(spec.commands, key=lambda each: each is not self._usual)
        self._shapes = {each.name: _shape_of(each) for each in commands}
        self._names: FieldNames = parse_field_names(fields, Wanted(list(self._shapes.values())).all_names)
        self.account = Account()

    def from_words(self, words: Sequence[str]) -> Operation:
        """The operation whose operands are on the command line."""
        names, needed = [each.name for each in self._usual.operands], self._shapes[self._usual.name].needed
        if not len(needed) <= len(words) <= len(names):
            shown = " ".join(name if name in needed else f"[{name}]" for name in names)
            raise InputError(f"give the operands {shown}, or --input FILE; found {len(words)}")
        given = needed if len(words) == len(needed) else names
        with located("record 1"):
            return self._checked(Record("record 1", dict(zip(given, words, strict=False))), 1)

    def from_file(self, path: str | Path, skip_refused: bool, section: str | None) -> Iterator[Operation]:
        """The operations in a file, or in its sections whose header holds the text `section`."""
        account, mapped = self.account, set()
        limit = max(MAX_LINE, _CHARACTERS_AN_ENTRY * max(map(_entries_of, self._spec.commands)))
        wanted = Wanted(list(self._shapes.values()), self._names.theirs, limit, self._bare_hex)
        for record in read_wanted(path, wanted):
            account.read += 1
            mapped |= record.held(self._names.theirs)
            if section is not None and not _is_under(record, section):
                account.note_skip(record.where, "it is not under a header that --section names")
                continue
            try:
                operation = self._checked(record, account.read)
                if (
                    skip_refused
                    and self._spec.command_for(operation.operands).reference(operation.operands).status
                    == Status.BAD_OPERAND
                ):
                    raise InputError("the core would answer bad-operand")
            except InputError as error:
                if not skip_refused or isinstance(error, BareHexError):
                    raise InputError(f"{record.where}: {error}") from None
                account.note_skip(record.where, str(error))
                continue
            account.compared += bool(operation.expected)
            yield operation
        for ours in self._names.theirs.keys() - mapped:
            theirs = excerpt(self._names.theirs[ours])
            raise InputError(f"--field {ours}: no record of {display_name(path)} has a field {theirs}")
        if account.skipped == account.read:
            causes = list(account.causes.values())
            raise InputError(f"every record was skipped ({account.read:,}); {causes[-1 if section else 0]}")
        for cause in account.causes.values():
            notice(f"skipping {cause}")

    def _checked(self, record: Record, number: int) -> Operation:
        named = record.get("command") if self._spec.names_commands else None
        command = self._usual if named is None else self._spec.command(named)
        shape = self._shapes[command.name]
        self.account.note_fields(record, shape.names)
        for name in shape.needed:
            if not record.keys_of(name):
                has = _listed([*record.fields, *record.others]) or "no field"
                raise InputError(
                    f"operand {name} is missing: the record has {has}; --field {name}=NAME renames one"
                )
        operands = command.accept(self._values(record, command.operands))
        return Operation(record.where, number, operands, self._values(record, command.results))

    def _values(self, record: Record, quantities: Iterable[Quantity]) -> dict[str, Any]:
        found = {}
        for quantity in quantities:
            name = quantity.name
            if name in self._names.hashes:
                found[name] = self._names.digest(record, name, self._spec.derived_values()["order_bits"])
            elif (value := record.get(name, is_list=bool(NESTING.get(quantity.kind)))) is not None:
                if not self._bare_hex and (record.says_hex or "hex" in record.keys_of(name)[0].lower()):
                    refuse_bare_digits(name, value)
                found[name] = parse_quantity(quantity, value, self._bare_hex)
        return found


def _shape_of(command: Command) -> Shape:
    is_named = command.code is not None
    return Shape(
        [each.name for each in command.operands if not each.optional],
        [each.name for each in command.operands if each.optional] + ["command"] * is_named,
        [each.name for each in command.results],
        command.name if is_named else None,
    )


def _entries_of(command: Command) -> int:
    """How many coefficients a command's largest operands and results have."""
    slots = (*command.input_layout.slots, *command.output_layout.slots)
    return sum(slot.count for slot in slots if slot.kind == "list")


def _is_under(record: Record, section: str) -> bool:
    """`SHA-1` is not found in `SHA-128`, nor `mod = 102` in `mod = 1024`."""
    wanted, header = (re.sub(r"\s*([=,])\s*", r"\1", text.strip(" []")) for text in (section, record.section))
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", header, re.IGNORECASE))


def _listed(names: Sequence[str]) -> str:
    """Where a header is missing or a key was pasted, a name may really be a secret."""
    shown = [excerpt(name) if may_be_secret(name) or not name else name for name in names[:_MOST_NAMES]]
    return ", ".join(shown) + (" and more" if len(names) > _MOST_NAMES else "")
