# SPDX-License-Identifier: Apache-2.0
"""A spec: one configuration of a core, with the hardware and the commands that follow from it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from coprime.model.calls import Driver, call_of
from coprime.model.configuration import Configuration
from coprime.model.design import Datasheet, Design
from coprime.model.dispatch import Dispatch
from coprime.model.frames import Operands


class Spec(Configuration, Dispatch):
    """The base of every core's class.

    Nothing here is declared abstract, because a type checker must let a user call `Xgcd(bits=64)`,
    which gives one of that core's architectures.
    """

    summary: ClassVar[str]
    """One line on what the core or the architecture does."""
    examples: ClassVar[Sequence[Mapping[str, Any]]] = ()
    """Small configurations that between them reach every module of this architecture."""
    wipes_after_reset: ClassVar[bool] = False
    """Whether no register or memory word depends on any earlier frame, `settling_cycles` after a reset."""

    def design(self) -> Design:
        """The module to instantiate, its parameters and its ROM contents."""
        raise NotImplementedError

    def datasheet(self) -> Datasheet:
        """What the datasheet says beyond the tables of parameters, ports and frames."""
        raise NotImplementedError

    def driver(self) -> Driver:
        """The calls of the C driver, and any C of the core's own. By default each command is one call."""
        return Driver([call_of(command) for command in self.commands])

    def derived_values(self) -> Mapping[str, Any]:
        """Values that a host needs and that follow from the options, as JSON for the manifest."""
        return {}

    @property
    def takes_backpressure(self) -> bool:
        """Whether `m_axis_tready` may be low."""
        return True

    @property
    def settling_cycles(self) -> int:
        """After a reset or the last beat of a result, the core is idle within this many cycles."""
        return 8

    def wiping_operands(self) -> Operands:
        """The operands of `wiping_frame`. By default all are zero."""
        return self.command().least_operands()

    def wiping_frame(self) -> Sequence[int]:
        """One valid input frame after which no register or memory word depends on any earlier frame.

        It must be sent `wiping_repeats` times.
        """
        return self.encode(self.accept(self.wiping_operands()))

    @property
    def wiping_repeats(self) -> int:
        """How often `wiping_frame` must be sent: more than once where a core holds several operations."""
        return 1
