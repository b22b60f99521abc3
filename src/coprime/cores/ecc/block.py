# SPDX-License-Identifier: Apache-2.0
"""Straight-line code written as formulas.

    x, y = block["x"], block["y"]
    block["x"] = (x + y) * (x - y) * block["#one"]

A name with # is a constant, and any other a register. Reading a register gives what it held when the
block began, and a store takes effect by the block's end.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from coprime.cores.ecc.isa import CHECKS, CHOOSERS, SETTERS, Op

Pairs = Iterable[tuple["Value", "Value"]]


@dataclass(frozen=True)
class Value:
    """A register's or a constant's value, or the result of a step."""

    block: "Block"
    source: "str | Step"

    @property
    def is_constant(self) -> bool:
        return isinstance(self.source, str) and self.source.startswith("#")

    def __add__(self, other: "Value") -> "Value":
        return self.block.add(Step(Op.ADD, self, other))

    def __sub__(self, other: "Value") -> "Value":
        return self.block.add(Step(Op.SUB, self, other))

    def __mul__(self, other: "Value") -> "Value":
        """The Montgomery product."""
        return self.block.add(Step(Op.MUL, self, other))

    def twice(self) -> "Value":
        return self + self

    def thrice(self) -> "Value":
        return self.twice() + self

    def shifted(self, scan: Op = Op.ADD) -> "Value":
        """Twice a string of bits, whose top one drops out. A scan looks at the new top one."""
        return self.block.add(Step(scan, self, self, wraps=True))


@dataclass(eq=False)
class Step:
    """One operation. It follows the steps that make its operands, and those in `after`."""

    op: Op
    a: Value | None
    b: Value | None
    wraps: bool = False
    """Whether the result is a string of bits, and no number."""
    entries: Sequence[str] = ()
    """The table of a look-up."""
    comment: str = ""
    after: list["Step"] = field(default_factory=list)

    @property
    def inputs(self) -> list["Step"]:
        return [each.source for each in (self.a, self.b) if each and isinstance(each.source, Step)]


class Block:
    """The steps in the order in which they were written, and the registers that they leave results in."""

    def __init__(self) -> None:
        self.stores: dict[Step, str] = {}
        self.promises: list[tuple[Value, int]] = []
        """Values that must be from 0 to below a limit."""
        self._steps: list[Step] = []
        self._copies: dict[Value, Value] = {}
        self._setter: list[Step] = []
        self._choosers: list[Step] = []
        self._check: list[Step] = []

    def __getitem__(self, name: str) -> Value:
        return Value(self, name)

    def __setitem__(self, register: str, value: Value) -> None:
        if isinstance(value.source, str) or value.source in self.stores:
            value = self.add(Step(Op.MOVE, None, value))
        assert isinstance(value.source, Step)
        self.stores[value.source] = register

    def load(self, *names: str) -> list[Value]:
        return [self[name] for name in names]

    def store(self, registers: Sequence[str], values: Sequence[Value]) -> None:
        for register, value in zip(registers, values, strict=True):
            self[register] = value

    def zero(self) -> Value:
        return self.add(Step(Op.CLEAR, None, None))

    # ---- Choices ----

    def by_flag(self, pairs: Pairs) -> list[Value]:
        """Of each pair the first if the flag is set, else the second."""
        return [self.add(Step(Op.SELECT, first, second)) for first, second in pairs]

    def if_less(self, a: Value, b: Value, pairs: Pairs) -> list[Value]:
        """Of each pair the first if a < b, else the second."""
        self.add(Step(Op.LESS, a, b))
        return self.by_flag(pairs)

    def if_odd(self, a: Value, pairs: Pairs) -> list[Value]:
        self.add(Step(Op.ODD, None, a))
        return self.by_flag(pairs)

    def less_if_it_fits(self, a: Value, b: Value) -> Value:
        """a - b, unless that is negative."""
        return self.if_less(a, b, [(a, a - b)])[0]

    def look_up(self, entries: Sequence[str], *, signed: bool = False) -> Value:
        """The entry that the digit picks; if `signed`, negated unless the flag is set."""
        return self.add(
            Step(Op.LOOK_UP_PM if signed else Op.LOOK_UP, None, self[entries[0]], entries=entries)
        )

    # ---- Checks ----

    def refuse(self, a: Value, b: Value, why: str) -> None:
        """The status is bad-operand if a < b."""
        self.add(Step(Op.REFUSE, a, b, comment=why))

    def fault(self, a: Value, b: Value, why: str) -> None:
        """The status is fault if a < b."""
        self.add(Step(Op.FAULT, a, b, comment=why))

    def promise(self, value: Value, limit: int) -> Value:
        """The value, which the assembler must be able to show is from 0 to `limit` - 1."""
        self.promises.append((value, limit))
        return value

    # ---- Steps ----

    def add(self, step: Step) -> Value:
        """Steps keep their order where they share the flag, the digit or the status."""
        if step.a and step.b and step.a.is_constant:  # Only operand b can be a constant.
            commutes = step.op in (Op.ADD, Op.MUL) and not step.b.is_constant
            step.a, step.b = (step.b, step.a) if commutes else (self._copy(step.a), step.b)
        if step.op in SETTERS:
            step.after, self._setter, self._choosers = self._setter + self._choosers, [step], []
        elif step.op in CHOOSERS:
            step.after = self._setter
            self._choosers.append(step)
        elif step.op in CHECKS:
            step.after, self._check = self._check, [step]
        self._steps.append(step)
        return Value(self, step)

    @property
    def steps(self) -> list[Step]:
        """Those that matter: a formula may compute more than its user stores."""
        needed = {*self.stores, *(step for step in self._steps if step.op in (*SETTERS, *CHECKS))}
        for step in reversed(self._steps):
            if step in needed:
                needed.update(step.inputs, step.after)
        return [step for step in self._steps if step in needed]

    def _copy(self, constant: Value) -> Value:
        if constant not in self._copies:
            self._copies[constant] = self.add(Step(Op.MOVE, None, constant))
        return self._copies[constant]
