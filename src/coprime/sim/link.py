# SPDX-License-Identifier: Apache-2.0
"""The link between a `Simulator` and its hardware: whole frames go in, and their answers come back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from coprime.model.frames import Frame


@dataclass(frozen=True)
class Answer:
    """An output frame and its timing, counted at the ports."""

    frame: Frame
    cycles: int
    total_cycles: int
    done_at: int
    pattern: int = 0
    """A hash of `s_axis_tready` and `m_axis_tvalid` in each cycle since the answer before, if known."""


class Link(Protocol):
    """`Ports` is the link to a simulation. A board needs only these to stand in for it."""

    simulator: str
    """What the frames run on, as reports name it."""

    def queue(self, beats: Sequence[int]) -> None:
        """Add a frame to those waiting to be sent. It may be too long to copy: iterate over it."""

    def send(self) -> Iterator[Answer]:
        """Send the waiting frames, and give the answers that arrive meanwhile, in order."""

    def drain(self) -> Iterator[Answer]:
        """Send the waiting frames, and give every answer that is still due."""

    def reset(self) -> None:
        """Reset the core, and drop the frames under way."""

    def close(self, interrupted: bool = False) -> None:
        """Let go of the hardware; at once, if the user has `interrupted` the work."""
