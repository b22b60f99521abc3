# SPDX-License-Identifier: Apache-2.0
"""Proof that no value of a program outgrows the hardware, whatever a frame holds.

The program is run on ranges in place of numbers. No register has a declared size, so nothing is taken on
trust: an operand starts as any number that its beats can carry, and a comparison narrows what it guards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from coprime.cores.ecc.block import Block, Step, Value
from coprime.cores.ecc.isa import CALL_DEPTH, CHECKS, SETTERS, Op
from coprime.cores.ecc.plan import OPERAND_WEIGHT, Part, Ring


@dataclass(frozen=True)
class Straight:
    block: Block
    ring: Ring | None


@dataclass(frozen=True)
class Loop:
    turns: int
    body: Sequence["Piece"]


Piece = Straight | Loop | str
"""A string calls the routine of that name."""

_ANY_ZEROS = 1 << 16


@dataclass(frozen=True)
class Range:
    """The multiples of 2^`zeros` from `low` to `high`."""

    low: int
    high: int
    zeros: int = 0

    @classmethod
    def of(cls, number: int) -> "Range":
        return cls(number, number, (number & -number).bit_length() - 1 if number else _ANY_ZEROS)

    def __or__(self, other: "Range") -> "Range":
        return Range(min(self.low, other.low), max(self.high, other.high), min(self.zeros, other.zeros))

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high, min(self.zeros, other.zeros))

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low, self.zeros)

    @property
    def size(self) -> int:
        return max(self.high, -self.low)


class Prover:
    """Each method raises `ValueError` for a program that may go wrong."""

    def __init__(self, part: Part, routines: Mapping[str, Sequence[Piece]], constants: Mapping[str, int]):
        self._part, self._routines = part, routines
        self._constants = {name: Range.of(value) for name, value in constants.items()}
        self._held: dict[str, Range] = {}
        half = 1 << part.register_bits - 1
        self._any = Range(-half, half - 1)

    def prove(self, routine: str, operands: Sequence[str], results: Sequence[str]) -> None:
        """Run a command from wiped registers. Its results must fit their beats."""
        frame = Range(0, (1 << 32 * self._part.curve.words) - 1)
        self._held = self._constants | dict.fromkeys(operands, frame)
        self._run(self._routines[routine], [routine], looping=False)
        for register in results:
            if (self._read(register) | frame) != frame:
                raise ValueError(f"{routine}: the result in {register} may not fit its beats")

    def _read(self, name: str) -> Range:
        return self._held[name] if name.startswith("#") else self._held.get(name, Range.of(0))

    def _run(self, pieces: Sequence[Piece], stack: list[str], *, looping: bool) -> None:
        for piece in pieces:
            if isinstance(piece, str):
                if len(stack) > CALL_DEPTH:
                    raise ValueError(f"calls nest too deep: {', '.join([*stack, piece])}")
                self._run(self._routines[piece], [*stack, piece], looping=looping)
            elif isinstance(piece, Loop):
                if looping:
                    raise ValueError(f"{stack[-1]}: a loop lies within another")
                for _ in range(piece.turns):
                    before = dict(self._held)
                    self._run(piece.body, stack, looping=True)
                    if self._held == before:
                        break
            else:
                try:
                    self._straight(piece.block, piece.ring)
                except ValueError as error:
                    raise ValueError(f"{stack[-1]}: {error}") from None

    def _straight(self, block: Block, ring: Ring | None) -> None:
        found: dict[Step, Range] = {}

        def of(value: Value | None) -> Range:
            if value is None:
                return Range.of(0)
            return self._read(value.source) if isinstance(value.source, str) else found[value.source]

        for step in block.steps:
            a, b = of(step.a), of(step.b)
            if step.wraps:
                found[step] = self._any
            elif step.op == Op.MUL:
                found[step] = _product(ring, a, b)
            elif step.op == Op.SELECT:
                test = step.after[0] if step.after else None
                if test and test.op == Op.LESS:
                    a, b = _narrowed(step, test, a, b, of(test.b))
                found[step] = a | b
            elif step.entries:
                entry = reduce(Range.__or__, map(self._read, step.entries))
                found[step] = entry | -entry if step.op == Op.LOOK_UP_PM else entry
            elif step.op == Op.ADD and step.a == step.b:
                found[step] = replace(a + a, zeros=min(a.zeros + 1, _ANY_ZEROS))
            elif step.op in (Op.SUB, Op.LESS, *CHECKS):
                found[step] = a + -b
            else:
                found[step] = a + b
            if (found[step] | self._any) != self._any:
                kind = "comparison" if step.op in (*SETTERS, *CHECKS) else "sum"
                raise ValueError(f"a {kind} may overflow a register")
        for value, limit in block.promises:
            if not 0 <= of(value).low <= of(value).high < limit:
                raise ValueError("a value may be outside the range that it is promised")
        self._held.update({register: found[step] for step, register in block.stores.items()})


def _product(ring: Ring | None, a: Range, b: Range) -> Range:
    """`Ring.digits` derives the bound. Where R divides a b the product is exact, and b may be longer."""
    if ring is None:
        raise ValueError("a product has no modulus")
    most, exact = OPERAND_WEIGHT * ring.unit, a.zeros + b.zeros >= ring.digits * ring.digit_bits
    exact &= min(a.low, b.low) >= 0
    if a.size > most or b.size > (max(most, ring.unshift) if exact else most):
        raise ValueError("an operand of a product may be too large")
    return (
        Range(a.low * b.low // ring.r, a.high * b.high // ring.r) if exact else Range(-ring.unit, ring.unit)
    )


def _narrowed(select: Step, test: Step, first: Range, second: Range, limit: Range) -> tuple[Range, Range]:
    """The choices of a select by x < limit: x itself is less if it is first, and x - limit not negative."""
    if select.a == test.a:
        first = replace(first, high=min(first.high, limit.high - 1))
    other = select.b.source if select.b else None
    if isinstance(other, Step) and (other.op, other.a, other.b) == (Op.SUB, test.a, test.b):
        second = replace(second, low=max(second.low, 0))
    return first, second
