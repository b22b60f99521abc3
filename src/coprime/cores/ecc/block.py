# SPDX-License-Identifier: Apache-2.0
"""Straight-line code written as formulas, with the size of every value checked as it is written.

    x, y = block.load("x"), block.load("y")
    block.store("x", (x + y) * (x - y))

A load gives what the register held when the block began, and a store takes effect by its end.
"""

from dataclasses import dataclass, field

from coprime.cores.ecc.isa import Op
from coprime.cores.ecc.plan import HELD_WEIGHT, OPERAND_WEIGHT


@dataclass(eq=False)
class Value:
    """A register's or a constant's value, or the result of a step."""

    block: "Block"
    weight: int
    """It is at most this many `Ring.unit` in size. 0 for an integer whose size the program answers for."""
    source: "str | Step"
    is_constant: bool = False

    def __add__(self, other: "Value") -> "Value":
        return self.block.step(Op.ADD, self, other, self.weight + other.weight)

    def __sub__(self, other: "Value") -> "Value":
        return self.block.step(Op.SUB, self, other, self.weight + other.weight)

    def __mul__(self, other: "Value") -> "Value":
        """The Montgomery product."""
        if max(self.weight, other.weight) > OPERAND_WEIGHT:
            raise ValueError("an operand of a product may be too large")
        return self.block.step(Op.MUL, self, other, 1)

    def twice(self) -> "Value":
        return self + self

    def thrice(self) -> "Value":
        return self.twice() + self


@dataclass(eq=False)
class Step:
    """One operation. It follows the steps that make its operands, and those in `after`."""

    op: Op
    a: Value | None
    b: Value
    indexed: bool = False
    comment: str = ""
    after: list["Step"] = field(default_factory=list)


class Block:
    """The steps in the order in which they were written, and the registers that they leave results in."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.stores: dict[Step, str] = {}
        self._copies: dict[str, Value] = {}
        self._last_use: dict[str, Step] = {}

    def load(self, register: str, weight: int = HELD_WEIGHT) -> Value:
        return Value(self, weight, register)

    def integer(self, register: str) -> Value:
        """A scalar, a counter or an operand. If it is out of range, its result must be thrown away."""
        return Value(self, 0, register)

    def constant(self, name: str, weight: int = 1) -> Value:
        return Value(self, weight, f"#{name}", is_constant=True)

    def store(self, register: str, value: Value) -> None:
        if value.weight > HELD_WEIGHT:
            raise ValueError(f"{register} may be too large to keep")
        if isinstance(value.source, str) or value.source in self.stores:
            value = self.step(Op.MOVE, None, value, value.weight)
        assert isinstance(value.source, Step)
        self.stores[value.source] = register

    def choose(self, a: Value, b: Value, if_less: list[tuple[Value, Value]]) -> list[Value]:
        """Of each pair the first if a < b, else the second."""
        self.step(Op.LESS, a, b, 0, using="flag")
        return [
            self.step(Op.SELECT, first, second, max(first.weight, second.weight), using="flag")
            for first, second in if_less
        ]

    def shift(self, scalar: Value) -> Value:
        """Twice the scalar. Its next bit from the top enters the digit."""
        return self.step(Op.SHIFT, scalar, scalar, 0, using="digit")

    def look_up(self, table: Value) -> Value:
        """The entry that the digit picks from the table whose first entry is given."""
        return self.step(Op.MOVE, None, table, table.weight, using="digit", indexed=True)

    def refuse(self, a: Value, b: Value, why: str) -> None:
        """The status is bad-operand if a < b."""
        self.step(Op.REFUSE, a, b, 0, using="status", comment=why)

    def fault(self, a: Value, b: Value, why: str) -> None:
        """The status is fault if a < b."""
        self.step(Op.FAULT, a, b, 0, using="status", comment=why)

    def step(
        self,
        op: Op,
        a: Value | None,
        b: Value,
        weight: int,
        *,
        using: str = "",
        indexed: bool = False,
        comment: str = "",
    ) -> Value:
        """Add a step. Those `using` the same piece of the ALU's state keep their order."""
        if a is not None and a.is_constant:  # Only operand b can be a constant.
            a, b = (b, a) if op in (Op.ADD, Op.MUL) and not b.is_constant else (self._copy(a), b)
        step = Step(op, a, b, indexed, comment)
        if using in self._last_use:
            step.after.append(self._last_use[using])
        if using:
            self._last_use[using] = step
        self.steps.append(step)
        return Value(self, weight, step)

    def _copy(self, constant: Value) -> Value:
        name = str(constant.source)
        if name not in self._copies:
            self._copies[name] = self.step(Op.MOVE, None, constant, constant.weight)
        return self._copies[name]
