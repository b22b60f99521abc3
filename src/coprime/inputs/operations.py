# SPDX-License-Identifier: Apache-2.0
"""From a user's words or records to checked operations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from coprime.errors import InputError, excerpt, located
from coprime.inputs.account import Account, listed
from coprime.inputs.agreement import Agreement
from coprime.inputs.field_names import FieldNames, parse_field_names
from coprime.inputs.hex_fields import as_long_as_stated, is_given
from coprime.inputs.named_files import file_bytes, file_named_by
from coprime.inputs.record import field_key, word_in
from coprime.inputs.records import Record, Shape, Wanted, read_wanted
from coprime.inputs.text import MAX_LINE, display_name
from coprime.inputs.values import parse_quantity, refuse_bare_digits
from coprime.model.commands import Command
from coprime.model.frames import NESTING, Operands, Quantity, Status
from coprime.model.numbers import BareHexError
from coprime.model.spec import Spec
from coprime.output import notice

_CHARACTERS = {"list": 40, "bytes": 3}
"""For an element of each kind of slot: a 64-bit coefficient on an indented line, and a byte with a space."""


@dataclass(frozen=True)
class Operation:
    """What one record asks of the core."""

    where: str
    number: int
    operands: Operands
    expected: Operands


class OperationReader:
    """Checks records against a spec. `command` is for those that name none.

    The other arguments are `--hex`, `--field`, `--bytes` and `--ignore`.
    """

    def __init__(
        self,
        spec: Spec,
        command: str | None,
        bare_hex: bool,
        fields: Sequence[str] = (),
        as_bytes: bool = False,
        ignored: Sequence[str] = (),
    ) -> None:
        self._spec, self._bare_hex, self._as_bytes = spec, bare_hex, as_bytes
        self._usual, self._is_asked_for = self._command(command), command is not None
        self._ignored = set(map(field_key, ignored))
        self._agreement = Agreement(spec, bare_hex)
        commands = sorted(spec.commands, key=lambda each: each is not self._usual)
        self._shapes = {each.name: _shape_of(each) for each in commands}
        quantities = [quantity for each in commands for quantity in (*each.operands, *each.results)]
        self._has_strings = any(each.kind == "bytes" for each in quantities)
        if as_bytes and not self._has_strings and not any(each.little_endian_bytes for each in quantities):
            raise InputError("this build has no operand that a standard prints as bytes; leave out --bytes")
        known = dict.fromkeys([*Wanted(list(self._shapes.values())).all_names, *self._agreement.options])
        digests = [each.name for each in quantities if each.digest_bits]
        self._names: FieldNames = parse_field_names(fields, known, digests)
        self.account = Account()

    @contextmanager
    def from_words(self, words: Sequence[str]) -> Iterator[Operation]:
        """The operation whose operands are on the command line. The files that they name stay open."""
        quantities = self._usual.operands
        needed = [each for each in quantities if not each.optional]
        if not len(needed) <= len(words) <= len(quantities):
            shown = " ".join(f"[{each.name}]" if each.optional else each.name for each in quantities)
            raise InputError(f"give the operands {shown}, or --input FILE; found {len(words)}")
        spare = [each for each in quantities if each.optional][len(words) - len(needed) :]
        given = dict(zip((each for each in quantities if each not in spare), words, strict=True))
        with ExitStack() as files:
            with located("record 1"):
                fields = {each.name: self._opened(each, word, files) for each, word in given.items()}
                operands = self._usual.accept(self._values(Record("record 1", fields), quantities))
            yield Operation("record 1", 1, operands, {})

    def from_file(self, path: str | Path, skip_refused: bool, section: str | None) -> Iterator[Operation]:
        """The operations in a file, or in its sections whose header holds the text `section`."""
        account, mapped = self.account, set()
        for record in read_wanted(path, self._wanted()):
            account.read += 1
            mapped |= record.held(self._names.theirs)
            if section is not None and not _is_under(record, section):
                account.note_skip(record.where, "it is not under a header that --section names")
                continue
            try:
                operation = self._checked(self._less_ignored(record), account.read)
                command = self._spec.command_for(operation.operands)
                if skip_refused and command.reference(operation.operands).status == Status.BAD_OPERAND:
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

    def _command(self, name: object) -> Command:
        spelled = {field_key(each.name): each.name for each in self._spec.commands}
        return self._spec.command(None if name is None else spelled.get(word_in(name), ""))

    def _opened(self, quantity: Quantity, word: str, files: ExitStack) -> object:
        if (path := file_named_by(word)) is None:
            return word
        if quantity.kind != "bytes" and not (quantity.little_endian_bytes and self._as_bytes):
            raise InputError(f"{quantity.name} is not a byte string, so it cannot be @FILE; see --input")
        return files.enter_context(file_bytes(path))

    def _wanted(self) -> Wanted:
        limit = max(MAX_LINE, *map(_characters_of, self._spec.commands))
        settings = [name for name in self._agreement.names if field_key(name) not in self._ignored]
        shapes = list(self._shapes.values())
        settings = [name for name in settings if not any(name in each.names for each in shapes)]
        return Wanted(shapes, self._names.theirs, limit, self._bare_hex, settings, self._has_strings)

    def _less_ignored(self, record: Record) -> Record:
        if not self._ignored:
            return record
        fields = {key: value for key, value in record.fields.items() if field_key(key) not in self._ignored}
        section = ",".join(each for each in record.section.split(",") if field_key(each) not in self._ignored)
        others = [*record.others, *(key for key in record.fields if key not in fields)]
        return replace(record, fields=fields, section=section, others=others)

    def _checked(self, record: Record, number: int) -> Operation:
        named = record.get("command") if self._spec.names_commands else None
        command = self._usual if named is None else self._command(named)
        shape, stream = self._shapes[command.name], command.input_layout.stream
        used = [*shape.names, *["len"] * bool(stream or self._names.hashes)]
        self.account.note_fields(record, (key for name in used for key in record.keys_of(name)))
        for name in shape.needed:
            if not record.keys_of(name):
                has = listed([*record.fields, *record.others]) or "no field"
                raise InputError(
                    f"operand {name} is missing: the record has {has}; --field {name}=NAME renames one"
                )
        words = self._values(record, (each for each in command.operands if each.kind == "word"))
        given = self._values(record, command.operands_for(words))
        # A blank operand is the empty string, but a blank result is one that is not expected.
        results = self._values(record, command.results)
        expected = {name: value for name, value in results.items() if value != b""}
        if stream and stream.name in given:
            given[stream.name] = as_long_as_stated(given[stream.name], record)
        lengths = {size: len(expected[name]) for size, name in _lengths(command).items() if name in expected}
        operands = self._accepted(command, lengths | given)
        self.account.note_fields(record, self._agreement.check(record, command, operands, self._is_asked_for))
        return Operation(record.where, number, operands, expected)

    def _accepted(self, command: Command, given: Operands) -> Operands:
        try:
            return command.accept(given)
        except InputError:
            for each in command.operands_for(given):
                if each.digest_bits and given.get(each.name, 0) >> each.digest_bits > 0:
                    raise InputError(
                        f"operand {each.name} is longer than {each.digest_bits} bits; to cut a whole digest "
                        f"to that, give --field '{each.name}=digest(NAME)'"
                    ) from None
            raise

    def _values(self, record: Record, quantities: Iterable[Quantity]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for quantity in quantities:
            name = quantity.name
            if name in self._names.hashes:
                if (digest := self._names.digest(record, name, quantity.digest_bits)) is not None:
                    found[name] = digest
            elif (value := record.get(name, is_list=bool(NESTING.get(quantity.kind)))) is not None:
                says_hex = record.says_hex or "hex" in record.keys_of(name)[0].lower()
                is_number = quantity.kind in NESTING and not quantity.little_endian_bytes
                if says_hex and is_number and not self._bare_hex:
                    refuse_bare_digits(name, value)
                is_hex = self._bare_hex or says_hex and not is_number
                found[name] = parse_quantity(quantity, value, is_hex, self._as_bytes)
            elif quantity.kind == "bytes" and is_given(record, name):
                found[name] = b""
        return found


def _shape_of(command: Command) -> Shape:
    is_named = command.code is not None
    needed = [
        each.name for each in command.operands if not each.optional and each.name not in _lengths(command)
    ]
    return Shape(
        needed,
        [each.name for each in command.operands if each.name not in needed] + ["command"] * is_named,
        [each.name for each in command.results],
        command.name if is_named else None,
    )


def _lengths(command: Command) -> dict[str, str]:
    """The operands that are the length of a result, so that an expected one tells them; and those results."""
    operands = [each.name for each in command.operands]
    strings = (slot for slot in command.output_layout.slots if slot.kind == "bytes" and not slot.counts)
    return {slot.per[0]: slot.name for slot in strings if len(slot.per) == 1 and slot.per[0] in operands}


def _characters_of(command: Command) -> int:
    """Room for a command's largest operands and results."""
    slots = (*command.input_layout.slots, *command.output_layout.slots)
    return sum(slot.count * _CHARACTERS.get(slot.kind, 0) for slot in slots)


def _is_under(record: Record, section: str) -> bool:
    """`SHA-1` is not found in `SHA-128`, nor `mod = 102` in `mod = 1024`."""
    wanted, header = (re.sub(r"\s*([=,])\s*", r"\1", text.strip(" []")) for text in (section, record.section))
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", header, re.IGNORECASE))
