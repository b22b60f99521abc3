# SPDX-License-Identifier: Apache-2.0
"""Routines, loops and blocks put together into the two ROMs, with the cycles that each routine takes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from coprime.cores.ecc.block import Block
from coprime.cores.ecc.isa import MAX_N, REGISTER_COUNT, Flow, Op, instruction_format
from coprime.cores.ecc.plan import Plan, Ring
from coprime.cores.ecc.schedule import schedule
from coprime.model.design import Rom
from coprime.model.frames import split_words
from coprime.model.microcode import Program, Value

_LEGEND = """\
cp_ecc_pkg.sv defines the instructions. Each takes {chunks} cycles, and then idles for n.
A name with # is a constant. io0 to io4 hold the operands and results, and t0 up are temporaries.
`mul` starts a product, and a later `take` fetches the oldest; `mul_take` does both.
"""


@dataclass(frozen=True)
class Firmware:
    """All that `cp_ecc` reads from files, and how many cycles each routine takes."""

    program: Rom
    constants: Rom
    cycles: Mapping[str, int]


class Assembler:
    """Write each routine before those that call it. Calls may nest two deep below a command."""

    def __init__(
        self, plan: Plan, title: str, constants: Mapping[str, int], entries: Mapping[int, str]
    ) -> None:
        """`entries` gives the routine for each command's code. Code 0 is the wipe."""
        assert len(constants) <= REGISTER_COUNT
        self.plan, self._constants = plan, constants
        names = [f"#{name}" for name in constants]
        values = "".join(f"\n#{name} = {value:#x}" for name, value in constants.items())
        self._program = Program(
            instruction_format(names),
            {op.name.lower(): {"op": op} for op in Op},
            f"{title}\n{_LEGEND.format(chunks=plan.chunks)}{values}\n",
        )
        self._cycles: dict[str, int] = {}
        self._elapsed = 0
        self._ring: Ring | None = None
        self._program.routine("entries")
        for code in range(max(entries) + 1):
            self._emit(Op.CALL, {"n": entries.get(code, entries[0])})

    @contextmanager
    def routine(self, name: str, ending: Flow = Flow.RETURN) -> Iterator[None]:
        self._program.routine(name)
        self._elapsed, self._ring = 0, None
        yield
        self._end_with(ending)
        self._cycles[name] = self._elapsed

    def call(self, name: str) -> None:
        self._emit(Op.CALL, {"n": name})
        self._elapsed += self._cycles[name]
        self._ring = None

    @contextmanager
    def block(self, ring: Ring | None = None) -> Iterator[Block]:
        """Straight-line code. If it has products, `ring` says what they are modulo."""
        yield (block := Block())
        assert ring or all(step.op != Op.MUL for step in block.steps)
        self._use(ring)
        for line in schedule(block, self.plan, ring or self.plan.field):
            idle = min(line.idle, MAX_N - self.plan.chunks) if line.idle > MAX_N else line.idle
            self._emit(line.op, line.operands, idle, line.comment)
            self._pause(line.idle - idle)

    @contextmanager
    def loop(self, turns: int, ring: Ring | None = None) -> Iterator[Block]:
        """A block that runs `turns` times, which may be 0."""
        if turns == 0:
            yield Block()
            return
        self._use(ring)
        self._emit(Op.REPEAT, {"n": turns})
        before = self._elapsed
        with self.block(ring) as block:
            yield block
        self._end_with(Flow.AGAIN)
        self._elapsed += (turns - 1) * (self._elapsed - before)

    def firmware(self) -> Firmware:
        plan = self.plan
        values = [*self._constants.values(), *[0] * (REGISTER_COUNT - len(self._constants))]
        chunks = zip(*(split_words(value, plan.chunk_bits, plan.chunks) for value in values), strict=True)
        constants = Rom(plan.chunk_bits, [word for chunk in chunks for word in chunk])
        return Firmware(self._program.rom(), constants, self._cycles)

    def _use(self, ring: Ring | None) -> None:
        if ring and ring is not self._ring:
            self._emit(Op.MOD_P if ring is self.plan.field else Op.MOD_N, {})
            self._ring = ring

    def _emit(self, op: Op, operands: Mapping[str, Value], idle: int = 0, comment: str = "") -> None:
        self._program.emit(op.name.lower(), comment, **operands, **({"n": idle} if idle else {}))
        self._elapsed += self.plan.chunks + idle

    def _pause(self, cycles: int) -> None:
        """Idle for longer than one instruction can. `cycles` is 0, or at least an instruction's length."""
        while cycles:
            cycles -= self.plan.chunks
            idle = cycles if cycles <= MAX_N else MAX_N - self.plan.chunks
            self._emit(Op.IDLE, {}, idle)
            cycles -= idle

    def _end_with(self, flow: Flow) -> None:
        last = self._program.instructions[-1]
        if last.mnemonic == "call" or "flow" in last.operands:
            self._emit(Op.IDLE, {"flow": flow})
        else:
            self._program.instructions[-1] = replace(last, operands={**last.operands, "flow": flow})
