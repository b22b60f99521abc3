# SPDX-License-Identifier: Apache-2.0
"""One curve's routines, loops and blocks as timed instructions, with the cycles that each routine takes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from coprime.cores.ecc.block import Block
from coprime.cores.ecc.bounds import Loop, Piece, Prover, Straight
from coprime.cores.ecc.isa import INDEX_BITS, MAX_IDLE, PORTS, TURN_BITS, Flow, Op
from coprime.cores.ecc.plan import Part, Ring
from coprime.cores.ecc.schedule import Line, schedule

_DRAINING_CYCLES = 3
"""A program idles for these at its end, so that its last result is written and its last check is in."""


@dataclass(frozen=True)
class Instruction:
    """A line whose registers, constants and routines still go by their names."""

    line: Line
    n: int | str | None = None
    flow: Flow = Flow.NEXT


class Assembler:
    """Write each routine before those that call it. Every constant must be defined before it is used."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.code: dict[str, list[Instruction]] = {}
        self.cycles: dict[str, int] = {}
        self.constants: dict[str, int] = {}
        self._tables: list[list[str]] = []
        self._pieces: dict[str, list[Piece]] = {}
        self._open: list[Piece] = []
        self._lines: list[Instruction] = []
        self._elapsed = 0
        self._ring: Ring | None = None

    # ---- Data ----

    def define(self, constants: Mapping[str, int]) -> None:
        """Constants, by their names without the #. Those that no instruction reads take no room."""
        self.constants |= {f"#{name}": value for name, value in constants.items()}

    def table(self, name: str, size: int) -> list[str]:
        """The names of a table's entries, in registers or, with a #, in constants."""
        assert size.bit_count() == 1 and size <= 1 << INDEX_BITS
        entries = [f"{name}{i}" for i in range(size)]
        if entries not in self._tables:
            self._tables.append(entries)
        return entries

    def constant_table(self, name: str, values: Sequence[int]) -> list[str]:
        entries = self.table(f"#{name}", len(values))
        self.constants |= dict(zip(entries, values, strict=True))
        return entries

    def numbers(self, *, constants: bool) -> dict[str, int]:
        """A number for each register, or each constant. A table starts at a multiple of its size."""
        numbers = {} if constants else {name: i for i, name in enumerate(PORTS)}
        used = (name for code in self.code.values() for each in code for name in each.line.operands.values())
        for group in (*sorted(self._tables, key=len, reverse=True), *([name] for name in used)):
            if group[0].startswith("#") == constants and group[0] not in numbers:
                taken, start = set(numbers.values()), 0
                while not taken.isdisjoint(range(start, start + len(group))):
                    start += len(group)
                numbers |= {name: start + i for i, name in enumerate(group)}
        return numbers

    # ---- Code ----

    @contextmanager
    def routine(self, name: str) -> Iterator[None]:
        with self._routine(name):
            yield
            self._end_with(Flow.RETURN)

    @contextmanager
    def command(self, name: str) -> Iterator[None]:
        """A routine at which the core starts."""
        with self._routine(name):
            self._use(self.part.field)  # The ring also says how many chunks a value has.
            yield
            self._end_with(Flow.STOP, _DRAINING_CYCLES)

    def call(self, *names: str) -> None:
        for name in names:
            self._open.append(name)
            self._emit(Line(Op.CALL, {}), name)
            self._elapsed += self.cycles[name]
            self._ring = None

    @contextmanager
    def block(self, ring: Ring | None = None) -> Iterator[Block]:
        """Straight-line code. If it has products, `ring` says what they are modulo."""
        yield (block := Block())
        self._open.append(Straight(block, ring))
        self._use(ring)
        for line in schedule(block, self.part, ring or self.part.field):
            if line.idle <= MAX_IDLE:
                self._emit(line)
            else:
                self._emit(replace(line, idle=0))
                self._emit(Line(Op.WAIT, {}), line.idle - self.part.chunks)
                self._elapsed += line.idle - self.part.chunks

    @contextmanager
    def repeated(self, turns: int, ring: Ring | None = None) -> Iterator[None]:
        """The blocks and calls within run `turns` times, which may be 0. They must stay in `ring`."""
        assert 0 <= turns < 1 << TURN_BITS
        self._use(ring)
        outer, self._open = self._open, []
        start, lines, entered = self._elapsed, len(self._lines), self._ring
        self._emit(Line(Op.REPEAT, {}), turns)
        yield
        assert self._ring in (None, entered)
        self._end_with(Flow.AGAIN)
        outer.append(Loop(turns, self._open))
        self._open = outer
        self._elapsed += (turns - 1) * (self._elapsed - start - self.part.chunks)
        if turns == 0:
            del self._lines[lines:]
            self._elapsed, self._ring = start, entered

    @contextmanager
    def loop(self, turns: int, ring: Ring | None = None) -> Iterator[Block]:
        """One block that runs `turns` times."""
        with self.repeated(turns, ring), self.block(ring) as block:
            yield block

    def prove(self, command: str, operands: int, results: int) -> None:
        """Raise `ValueError` unless the command keeps within the hardware's bounds on every frame."""
        Prover(self.part, self._pieces, self.constants).prove(command, PORTS[:operands], PORTS[:results])

    @contextmanager
    def _routine(self, name: str) -> Iterator[None]:
        self._lines, self._open, self._elapsed, self._ring = [], [], 0, None
        yield
        self.code[name], self._pieces[name], self.cycles[name] = self._lines, self._open, self._elapsed

    def _use(self, ring: Ring | None) -> None:
        if ring and ring != self._ring:
            number = self.part.plan.rings.index((self.part, ring))
            comment = "modulo p" if ring == self.part.field else "modulo the order"
            self._emit(Line(Op.RING, {}, comment=comment), 1 << number)
            self._ring = ring

    def _emit(self, line: Line, n: int | str | None = None) -> None:
        self._lines.append(Instruction(line, n))
        self._elapsed += self.part.chunks + line.idle

    def _end_with(self, flow: Flow, idle: int = 0) -> None:
        if self._lines[-1].n is not None or self._lines[-1].flow != Flow.NEXT:
            self._emit(Line(Op.IDLE, {}))
        last = self._lines[-1].line
        self._lines[-1] = Instruction(replace(last, idle=max(idle, last.idle)), None, flow)
        self._elapsed += max(idle - last.idle, 0)
