# SPDX-License-Identifier: Apache-2.0
"""The ring's instructions and their spacing. `cp_rns_ring_pkg.sv` holds the same codes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from coprime.model import microcode
from coprime.model.design import Rom
from coprime.model.microcode import Field, Format, Value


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


_OPERATIONS: Mapping[str, Mapping[str, Value]] = {
    "wait": {},
    "mac": {},
    "receive": {"kind": Kind.RECEIVE},
    "repeat": {"kind": Kind.REPEAT},
    "send": {"kind": Kind.SEND},
}
_TITLE = """\
The ring's program. An instruction lasts last_step + 1 cycles, and in each every unit multiplies its ring
register by `factor`, modulo its modulus in `row`, and adds that to its sum. `first` starts a new sum and
`writes` stores it at `target`. mac and send fill the registers from the work RAM, from `source` up;
receive shifts in a word from the port, and repeat a copy of an earlier one.
a0, a1 ... and b0, b1 ... are the rows of the two bases."""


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

    def assembly(self) -> tuple[str, dict[str, Value]]:
        """The mnemonic and its operands."""
        operands: dict[str, Value] = {} if self.source is None else {"source": self.source}
        operands["rotates"] = self.rotates
        if self.first or self.factor != Factor.ONE:
            operands |= {"factor": self.factor, "row": self.row, "first": self.first}
        if self.target is not None:
            operands |= {"writes": True, "target": self.target, "is_result": self.is_result}
        operands |= {"ends_frame": self.ends_frame, "last_step": self.steps - 1}
        if self.kind != Kind.COMPUTE:
            return self.kind.name.lower(), operands
        return "wait" if self.source is None else "mac", operands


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
    rows: tuple[str, ...]
    """The name of each row of moduli."""
    addresses: tuple[str, ...]
    """The name of each word of the work RAM."""

    @property
    def row_bits(self) -> int:
        """The width of a row's number."""
        return (len(self.rows) - 1).bit_length()

    @property
    def work_bits(self) -> int:
        """The width of an address in the work RAM."""
        return (len(self.addresses) - 1).bit_length()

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

    @property
    def word(self) -> Format:
        """The mark that `cp_rns_ring_fetch` takes off, and then the code unit's `instruction_t`."""
        return Format(
            Field("last_but_one", 1),
            Field("kind", 2, Kind),
            Field("factor", 2, Factor),
            *(Field(flag, 1) for flag in ("rotates", "first", "writes", "is_result", "ends_frame")),
            Field("row", self.row_bits, self.rows),
            Field("source", self.work_bits, self.addresses),
            Field("target", self.work_bits, self.addresses),
            Field("last_step", self.step_bits),
        )

    def rom(self) -> Rom:
        """The program ROM, with its listing."""
        program = microcode.Program(self.word, _OPERATIONS, _TITLE)
        for routine in Routine:
            if code := self.routines[routine]:
                program.routine(routine.name.lower())
            for index, each in enumerate(code):
                mnemonic, operands = each.assembly()
                program.emit(mnemonic, "", **operands, last_but_one=index == len(code) - 2)
        return program.rom()


def _starts(lengths: Sequence[int]) -> list[int]:
    """Where parts of these lengths start when laid end to end; 0 for an empty one."""
    return [sum(lengths[:index]) if length else 0 for index, length in enumerate(lengths)]
