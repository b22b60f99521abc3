# SPDX-License-Identifier: Apache-2.0
"""How a spec tells the bundle which hand-written module to instantiate, and with what."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from coprime.model.frames import join_words


@dataclass(frozen=True)
class Bits:
    """The value of a `logic [width-1:0]` parameter."""

    width: int
    value: int

    @classmethod
    def packed(cls, width: int, elements: Iterable[int]) -> "Bits":
        """A flat vector with element i at `[i*width +: width]`."""
        words = [element & ((1 << width) - 1) for element in elements]
        return cls(width * len(words), join_words(words, width))


@dataclass(frozen=True)
class Rom:
    """The contents of one `cp_rom`."""

    width: int
    words: Sequence[int]
    listing: str = ""
    """Where the words are a program: the same for people, from `microcode.Program`."""


@dataclass(frozen=True)
class Design:
    """A core's outermost module and its parameters.

    The bundle finds the other modules by following `cp_` names from `module`. If there are `roms`,
    the module takes a parameter `ROM_PREFIX`, and `roms["x"]` is the file `{ROM_PREFIX, "x.mem"}`.
    `keep_hierarchy` names modules that are instantiated so often that synthesis should map each
    once, as a unit, where it otherwise flattens the whole design. `apart` is for a design too large for
    one run of Yosys: its area is that of these modules, each mapped alone, and of what is left.
    """

    module: str
    parameters: Mapping[str, int | Bits]
    roms: Mapping[str, Rom] = field(default_factory=dict)
    keep_hierarchy: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()


@dataclass(frozen=True)
class Datasheet:
    """The parts of a datasheet that only the core knows, as Markdown."""

    method: str
    timing: str
    limits: str
    sections: Mapping[str, str] = field(default_factory=dict)
    warning: str = ""
    """What the core trusts its host for, and what goes wrong otherwise. It stands in the first lines."""
