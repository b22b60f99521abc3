# SPDX-License-Identifier: Apache-2.0
"""From a spec to the command that some operands ask for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from coprime.errors import InputError
from coprime.model.commands import Command, PortCase
from coprime.model.frames import Frame, Layout, Operands, Outcome, Quantity, Status


class Dispatch:
    """A spec's commands, and short ways to reach them. A core overrides `build_commands` alone."""

    def build_commands(self) -> Sequence[Command]:
        """What the core does, the default first."""
        raise NotImplementedError

    @cached_property
    def commands(self) -> Sequence[Command]:
        """What the core does, the default first."""
        return self.build_commands()

    @property
    def names_commands(self) -> bool:
        """Whether the first beat of a frame names its command."""
        return self.commands[0].code is not None

    def command(self, name: object = None) -> Command:
        """The command of this name, or the default one. A core that does not name commands has one."""
        if name is None or not self.names_commands:
            return self.commands[0]
        for command in self.commands:
            if command.name == str(name).strip().lower():
                return command
        raise InputError(f"the command must be one of {', '.join(each.name for each in self.commands)}")

    def command_for(self, operands: Operands) -> Command:
        """The command that accepted operands name, at their sizes."""
        return self.command(operands.get("command")).sized(operands)

    # ---- Passed on to the command that the operands name ----

    def accept(self, operands: Operands) -> Operands:
        """Check a user's operands by name, type and range. Other names are ignored."""
        return self.command(operands.get("command")).accept(operands)

    def validate_operands(self, operands: Operands) -> Operands:
        return self.command(operands.get("command")).validate_operands(operands)

    def encode(self, operands: Operands) -> Sequence[int]:
        """The input frame for accepted operands."""
        return self.command_for(operands).encode(operands)

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        """The results in an output frame whose status is ok."""
        return self.command_for(operands).decode(operands, beats)

    def reference(self, operands: Operands) -> Outcome:
        return self.command_for(operands).reference(operands)

    def check(self, operands: Operands, outcome: Outcome) -> str | None:
        return self.command_for(operands).check(operands, outcome)

    def predict(self, operands: Operands) -> Frame:
        return self.command_for(operands).predict(operands)

    def unmet_expectations(self, operands: Operands, expected: Operands, values: Operands) -> list[str]:
        return self.command_for(operands).unmet_expectations(operands, expected, values)

    # ---- Passed on to the default command ----

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.command().operands

    @property
    def results(self) -> Sequence[Quantity]:
        return self.command().results

    @property
    def input_layout(self) -> Layout:
        return self.command().input_layout

    @property
    def output_layout(self) -> Layout:
        return self.command().output_layout

    @property
    def last_operand_beat(self) -> int:
        return self.command().last_operand_beat

    @property
    def claim(self) -> str:
        return self.command().claim

    def error_frame(self, status: Status) -> Frame:
        return self.command().error_frame(status)

    def corner_cases(self) -> Iterator[Operands]:
        return self.command().corner_cases()

    def random_operands(self, rng: Random) -> Operands:
        return self.command().random_operands(rng)

    def port_cases(self) -> Iterator[PortCase]:
        return self.command().port_cases()

    # ---- Over all commands ----

    @property
    def cycle_limit(self) -> int:
        """The longest that any command may take."""
        return max(command.cycle_limit for command in self.commands)

    @property
    def constant_time(self) -> bool:
        """Whether every command is constant-time."""
        return all(command.constant_time for command in self.commands)
