# SPDX-License-Identifier: Apache-2.0
"""The ring's instructions and their assembler. `cp_rns_ring_pkg.sv` holds the same codes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from coprime.model.design import Rom


class Kind(IntEnum):
    """What each step puts into the ring registers."""

    COMPUTE = 0
    RECEIVE = 1
    REPEAT = 2
    SEND = 3


class Factor(IntEnum):
    """What the ring registers are multiplied by."""

    ONE = 0
    CONSTANT = 1
    KEY = 2
    OPERAND = 3


class Routine(IntEnum):
    """The parts of a program, which `cp_rns_ring_script.sv` calls."""

    LOAD_KEY = 0
    LOAD_VALUE = 1
    MULTIPLY = 2
    STORE = 3
    LOAD_EXPONENT = 4


@dataclass(frozen=True)
class Instruction:
    """A run of steps, a cycle each. The defaults do nothing."""

    steps: int = 1
    kind: Kind = Kind.COMPUTE
    source: int | None = None
    """The work RAM address of the first step's word."""
    rotates: bool = False
    """Whether each word goes all round the ring before the next is read."""
    factor: Factor = Factor.ONE
    constants: Sequence[Sequence[int]] = ()
    """For `Factor.CONSTANT`: each step's factor in each unit."""
    row: int = 0
    first: bool = False
    target: int | None = None
    """Where the sum is stored after the last step."""
    is_result: bool = False
    ends_frame: bool = False

    def reads(self, units: int) -> Iterator[tuple[int, int]]:
        """The step and the address of each read of the work RAM."""
        if self.source is not None:
            for word, step in enumerate(range(0, self.steps, units if self.rotates else 1)):
                yield step, self.source + word


Block = Sequence[Instruction]
"""Instructions that build one sum, so that no wait may come between them."""


def space_out(
    blocks: Sequence[Block], units: int, latency: int, after: Sequence[Instruction] = ()
) -> list[Instruction]:
    """The blocks in order, with the waits that keep each read `latency` cycles behind its word's last step.

    `after` is the code that may have run just before.
    """
    readable: dict[int, int] = {}
    now = 0

    def run(instructions: Sequence[Instruction]) -> None:
        nonlocal now
        for instruction in instructions:
            now += instruction.steps
            if instruction.target is not None:
                readable[instruction.target] = now - 1 + latency

    run(after)
    code: list[Instruction] = []
    for block in blocks:
        wait, start = 0, now
        for instruction in block:
            for step, address in instruction.reads(units):
                wait = max(wait, readable.get(address, 0) - start - step)
            start += instruction.steps
        spaced = [Instruction(wait), *block] if wait else block
        run(spaced)
        code += spaced
    return code


@dataclass(frozen=True)
class Program:
    """The routines of one configuration. Each has two instructions or more, or none if it is not called."""

    routines: Mapping[Routine, Sequence[Instruction]]
    row_bits: int
    work_bits: int

    def cycles(self, routine: Routine) -> int:
        """How long a routine takes when the ports do not hold it up."""
        return sum(instruction.steps for instruction in self.routines[routine])

    @property
    def step_bits(self) -> int:
        """The width of an instruction's step count."""
        return max(each.steps - 1 for code in self.routines.values() for each in code).bit_length()

    def entries(self) -> list[int]:
        """Each routine's address in the program ROM."""
        return _starts([len(self.routines[routine]) for routine in Routine])

    def first_constants(self) -> list[int]:
        """Each routine's address in the constants ROMs."""
        return _starts([sum(len(each.constants) for each in self.routines[routine]) for routine in Routine])

    def constants(self, unit: int) -> list[int]:
        """One unit's constants in the order of their use, and a last word for the address to rest on."""
        used = [
            step[unit] for routine in Routine for each in self.routines[routine] for step in each.constants
        ]
        return [*used, 0]

    def rom(self) -> Rom:
        """The program ROM."""
        step_bits = self.step_bits
        words = []
        for routine in Routine:
            code = self.routines[routine]
            for index, each in enumerate(code):
                word = int(index == len(code) - 2)
                for width, value in (
                    (2, each.kind),
                    (2, each.factor),
                    (1, each.rotates),
                    (1, each.first),
                    (1, each.target is not None),
                    (1, each.is_result),
                    (1, each.ends_frame),
                    (self.row_bits, each.row),
                    (self.work_bits, each.source or 0),
                    (self.work_bits, each.target or 0),
                    (step_bits, each.steps - 1),
                ):
                    word = word << width | value
                words.append(word)
        return Rom(10 + self.row_bits + 2 * self.work_bits + step_bits, words)


def _starts(lengths: Sequence[int]) -> list[int]:
    """Where parts of these lengths start when laid end to end; 0 for an empty one."""
    return [sum(lengths[:index]) if length else 0 for index, length in enumerate(lengths)]
