# SPDX-License-Identifier: Apache-2.0
"""From a spec to the command that some operands ask for."""

from collections.abc import Sequence
from functools import cached_property

from coprime.errors import InputError
from coprime.model.commands import Command
from coprime.model.frames import Frame, Operands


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

    def encode(self, operands: Operands) -> Sequence[int]:
        """The input frame for accepted operands."""
        return self.command_for(operands).encode(operands)

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        """The results in an output frame whose status is ok."""
        return self.command_for(operands).decode(operands, beats)

    def predict(self, operands: Operands) -> Frame:
        """The output frame for accepted operands, bit for bit."""
        return self.command_for(operands).predict(operands)

    # ---- Over all commands ----

    @property
    def beat_bits(self) -> tuple[int, int]:
        """The widths of the input's `tdata` and the output's, which all commands share."""
        [bits] = {(each.input_layout.data_bits, each.output_layout.data_bits) for each in self.commands}
        return bits

    @property
    def cycle_limit(self) -> int:
        """The longest that any command may take."""
        return max(command.cycle_limit for command in self.commands)
