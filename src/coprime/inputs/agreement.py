# SPDX-License-Identifier: Apache-2.0
"""What a record says beside its operands and results either agrees with the run, or is refused.

That is an option of the core, an operand of another of its commands, or a command under another name.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from coprime.cores.registry import CORES, core_class
from coprime.errors import InputError, excerpt
from coprime.inputs.record import Record, field_key, word_in
from coprime.inputs.values import parse_quantity
from coprime.model.commands import Command
from coprime.model.frames import NESTING, Operands, Quantity
from coprime.model.options import flag, takes_powers, typed
from coprime.model.spec import Spec

_LIKE_COMMAND = (
    *("command", "cmd", "op", "opcode", "operation", "function", "func", "fn"),
    *("mode", "action", "instruction", "direction"),
)
_HOLDS_COMMAND = re.compile("comm?and|cmd")
_SECTION = "choose a --section"
_NUMBER = Quantity("", "")


class Agreement:
    """The checks for one build."""

    def __init__(self, spec: Spec, bare_hex: bool) -> None:
        self._spec, self._bare_hex = spec, bare_hex
        self._core = core_class(spec.core) if spec.core in CORES else type(spec)
        self.options = list(
            dict.fromkeys(name for each in self._core.architectures() for name in each.model_fields)
        )
        self._choices = {each.name: each.choices for each in spec.options() if each.choices}
        self._good_headers: tuple[str, Command | None] = "", None

    @property
    def names(self) -> list[str]:
        """The fields that are looked for."""
        operands = (each.name for command in self._commands for each in command.operands)
        return list(dict.fromkeys([*self.options, "preset", *_LIKE_COMMAND, *operands]))

    def check(self, record: Record, command: Command, operands: Operands, is_asked_for: bool) -> set[str]:
        """The fields that agree, or `InputError`. A command that `is_asked_for` is no mere default."""
        own = [each.name for each in (*command.operands, *command.results)]
        own += ["command"] * self._spec.names_commands
        names_own = self._spec.names_commands and record.get("command") is not None
        used = {key for name in own for key in record.keys_of(name)}
        agreeing = self._options(record, [name for name in (*self.options, "preset") if name not in own])
        commands = set(self._commands_in(record, command, used | agreeing))
        headers = record.section, None if names_own else command
        if headers != self._good_headers:
            self._headers(*headers)
            self._good_headers = headers
        # Where records name their commands, what they all share may be meant for the others.
        passed = used | agreeing | commands | set(record.shared if names_own else ())
        is_asked_for = is_asked_for or names_own or bool(commands)
        return agreeing | commands | self._operands(record, command, operands, passed, is_asked_for)

    # ---- Options ----

    def _options(self, record: Record, names: list[str]) -> set[str]:
        agreeing = set()
        for name in names:
            if (value := record.get(name)) is None:
                continue
            key = record.keys_of(name)[0]
            if not self._is_built_with(name, value):
                ours = getattr(self._spec, name, None)
                is_plain = isinstance(ours, str) or type(ours) is int and not ours >> 24
                built = f"this build has {flag(name)} {ours}" if is_plain else "this build has another"
                raise _refusal(key, f"names the option {flag(name)}, and {built}", "change that")
            agreeing.add(key)
        return agreeing

    def _is_built_with(self, name: str, value: Any) -> bool:
        if name != "preset":
            return name in type(self._spec).model_fields and any(
                self._spec.option_is(name, each) for each in self._readings(name, value)
            )
        with suppress(InputError):
            options = self._core.preset_options(value.strip() if isinstance(value, str) else "")
            return options.keys() <= type(self._spec).model_fields.keys() and all(
                self._spec.option_is(*each) for each in typed(type(self._spec), options).items()
            )
        return False

    def _readings(self, name: str, value: Any) -> Iterator[object]:
        """As a number in a record, and as after a flag: files in hex give sizes in decimal."""
        model = type(self._spec)
        with suppress(InputError):
            yield parse_quantity(_NUMBER, value, self._bare_hex)
            if takes_powers(model, name):
                return
        if isinstance(value, str):
            yield from (
                each for each in self._choices.get(name, ()) if field_key(str(each)) == word_in(value)
            )
        with suppress(InputError):
            yield typed(model, {name: value}, in_range=False)[name]

    # ---- Commands ----

    @cached_property
    def _commands(self) -> list[Command]:
        """Those of this build, and those that only a preset has."""
        found = {each.name: each for each in self._spec.commands}
        for preset in self._core.all_presets() if self._spec.names_commands else ():
            for each in self._core.from_preset(preset).commands:
                found.setdefault(each.name, each)
        return list(found.values())

    @cached_property
    def _job_option(self) -> str | None:
        """The option that chooses what a build does, where a command does not."""
        return next((name for name in self._choices if name in _LIKE_COMMAND), None)

    @cached_property
    def _jobs(self) -> Mapping[str, str]:
        names = (
            self._choices[self._job_option] if self._job_option else [each.name for each in self._commands]
        )
        return {field_key(str(name)): str(name) for name in names}

    def _job_of(self, command: Command) -> str:
        return getattr(self._spec, self._job_option) if self._job_option else command.name

    def _commands_in(self, record: Record, command: Command, used: set[str]) -> Iterator[str]:
        """The fields that look like the command, by their name or by their value. All name this one."""
        job = self._job_of(command)
        for key, value in record.fields.items():
            if key in used or not (said := word_in(value)):
                continue
            name = field_key(key)
            if not (said in self._jobs or name in _LIKE_COMMAND or _HOLDS_COMMAND.search(name)):
                continue
            begun = [each for each in self._jobs if len(said) >= 3 and each.startswith(said)]
            if (
                said in (field_key(job), str(command.code))
                or said not in self._jobs
                and begun == [field_key(job)]
            ):
                yield key
            elif said in self._jobs or not self._is_a_word_of_the_build(said):
                remedy = "give --field command=NAME" if self._spec.names_commands else "build for that"
                raise _refusal(key, f"looks like a command, and is not {job}", remedy)

    def _is_a_word_of_the_build(self, word: str) -> bool:
        """Such as `constant`; or the name of a core that does one thing."""
        words = [getattr(self._spec, name) for name in self._choices] + [self._spec.core] * (
            len(self._jobs) == 1
        )
        return word in (field_key(str(each)) for each in words)

    def _headers(self, section: str, command: Command | None) -> None:
        """A word alone in a header, as in `[P-384]`, may be an option's value or a command."""
        for word in (each.strip() for each in section.split(",") if each and "=" not in each):
            job = self._jobs.get(field_key(word))
            if command and job not in (None, self._job_of(command)):
                raise _refusal(word, f"in its header is not the run's {self._job_of(command)}", _SECTION)
            for name, choices in self._choices.items():
                for each in self._readings(name, word) if word[:1].isalpha() else ():
                    if isinstance(each, str) and each in choices and not self._spec.option_is(name, each):
                        raise _refusal(word, f"in its header is not this build's {flag(name)}", _SECTION)

    # ---- Operands of other commands ----

    def _operands(
        self, record: Record, command: Command, operands: Operands, passed: set[str], is_asked_for: bool
    ) -> set[str]:
        foreign: dict[str, Command] = {}
        values = dict(operands)
        for other in sorted(self._commands, key=lambda each: not _fills(record, each)):
            for quantity in other.operands:
                name, keys = quantity.name, record.keys_of(quantity.name)
                if name in foreign or not set(keys) - passed:
                    continue
                if (value := record.get(name, is_list=bool(NESTING.get(quantity.kind)))) is not None:
                    foreign[name] = other
                    with suppress(InputError):
                        values[name] = parse_quantity(quantity, value, self._bare_hex)
        for name, other in foreign.items():
            may_be_meant = not is_asked_for and _fills(record, other)
            if may_be_meant or name not in values or not command.agrees_with(name, values):
                is_built = any(each.name == other.name for each in self._spec.commands)
                remedy = f"give --command {other.name}" if is_built else "choose a build that has that"
                cause = f"is an operand of {other.name}, and the command is {command.name}"
                raise _refusal(record.keys_of(name)[0], cause, remedy)
        return {key for name in foreign for key in record.keys_of(name)}


def _fills(record: Record, command: Command) -> bool:
    needed = (each.name for each in command.operands if not each.optional)
    return all(record.get(name, is_list=True) is not None for name in needed)


def _refusal(key: str, cause: str, remedy: str) -> InputError:
    return InputError(f"{excerpt(key)} {cause}; {remedy}, or --ignore it")
