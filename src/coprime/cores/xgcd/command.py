# SPDX-License-Identifier: Apache-2.0
"""The one command of every extended-GCD architecture: its frames, its checks and its corner cases."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import gcd
from random import Random
from typing import TypeVar

from coprime.cores.xgcd.plan import Plan
from coprime.errors import InputError
from coprime.model.commands import Command, PortCase
from coprime.model.frames import Frame, Layout, Operands, Outcome, Quantity, Slot, Status, whole_bytes

MAX_BITS = 16384

PlanT = TypeVar("PlanT", bound=Plan, covariant=True)


class Gcd(Command[PlanT]):
    """The extended GCD or, under `--op inverse`, the inverse."""

    name = "xgcd"

    @abstractmethod
    def bezout(self, a: int, b: int) -> tuple[int, int, int]:
        """The gcd, and the very x and y that this architecture returns out of the many that are right."""

    @cached_property
    def input_layout(self) -> Layout:
        word, count, limit = self.plan.word, self.plan.operand_words, f"below 2^{self.plan.bits}"
        slots = (
            Slot(operand.name, i * count, word, count, meaning=f"{operand.meaning}, {limit}")
            for i, operand in enumerate(self.operands)
        )
        return Layout(whole_bytes(word), tuple(slots))

    @cached_property
    def output_layout(self) -> Layout:
        word = self.plan.word
        count = self.plan.operand_words if self.plan.op == "inverse" else self.plan.result_words
        slots = (
            Slot(result.name, i * count, word, count, "signed" if i else "unsigned", meaning=result.meaning)
            for i, result in enumerate(self.results)
        )
        return Layout(whole_bytes(word), tuple(slots))

    @property
    def constant_time(self) -> bool:
        return self.plan.constant_time

    @property
    def operands(self) -> Sequence[Quantity]:
        if self.plan.op == "inverse":
            return Quantity("a", "The value to invert"), Quantity("b", "The modulus")
        return Quantity("a", "The first operand"), Quantity("b", "The second operand")

    @property
    def results(self) -> Sequence[Quantity]:
        if self.plan.op == "inverse":
            return (Quantity("r", "1/a mod b"),)
        return (
            Quantity("gcd", "The greatest common divisor of a and b"),
            Quantity("x", "The coefficient of a in ax + by = gcd"),
            Quantity("y", "The coefficient of b in ax + by = gcd"),
        )

    def validate_operands(self, operands: Operands) -> Operands:
        for name, value in operands.items():
            if value < 0:
                raise InputError(f"operand {name} is negative; give a value in [0, 2^{self.plan.bits})")
        name = max(operands, key=operands.__getitem__)
        needed = operands[name].bit_length()
        if needed > self.plan.bits:
            fix = f"use --bits {needed}" if needed <= MAX_BITS else f"no core takes more than {MAX_BITS}"
            raise InputError(f"operand {name} needs {needed} bits but the core has {self.plan.bits}; {fix}")
        return operands

    def reference(self, operands: Operands) -> Outcome:
        a, b = operands["a"], operands["b"]
        common = gcd(a, b)
        if self.plan.op == "inverse":
            exists = b and common == 1
            return Outcome(Status.OK, {"r": pow(a, -1, b)}) if exists else Outcome(Status.NO_INVERSE)
        if b == 0:
            return Outcome(Status.OK, {"gcd": a, "x": 1, "y": 0})
        x = pow(a // common, -1, b // common)
        return Outcome(Status.OK, {"gcd": common, "x": x, "y": (common - a * x) // b})

    def check(self, operands: Operands, outcome: Outcome) -> str | None:
        if self.plan.op == "inverse":
            return super().check(operands, outcome)
        if outcome.status != Status.OK:
            return f"the status is {outcome.status.label}, not ok"
        a, b = operands["a"], operands["b"]
        common, x, y = (outcome.values[name] for name in ("gcd", "x", "y"))
        if common != gcd(a, b):  # The identity alone also holds for a multiple of the gcd.
            return "gcd differs from plain arithmetic"
        if a * x + b * y != common:
            return "a*x + b*y is not gcd"
        if max(abs(x), abs(y)) >> (self.plan.bits + 1):
            return f"|x| or |y| is not below 2^{self.plan.bits + 1}"
        return None

    @property
    def claim(self) -> str:
        if self.plan.op == "inverse":
            return "a*r = 1 mod b, and r is in [0, b)"
        return "gcd by plain arithmetic, and the Bezout identity a*x + b*y = gcd"

    def unmet_expectations(self, operands: Operands, expected: Operands, values: Operands) -> list[str]:
        """A record's x and y need not be the core's: any that satisfy the identity agree with it."""
        wrong = super().unmet_expectations(operands, expected, values)
        if "gcd" not in values:
            return wrong
        factors = {"x": operands["a"], "y": operands["b"]}
        rest = values["gcd"] - sum(factor * expected.get(name, 0) for name, factor in factors.items())
        free = sum(factor for name, factor in factors.items() if name not in expected)
        solvable = (rest % free if free else rest) == 0
        return [name for name in wrong if name not in factors or not solvable]

    def predict(self, operands: Operands) -> Frame:
        if self.plan.op == "inverse":
            return super().predict(operands)
        common, x, y = self.bezout(operands["a"], operands["b"])
        return Frame(Status.OK, self.output_layout.pack({"gcd": common, "x": x, "y": y}))

    def corner_cases(self) -> Iterator[Operands]:
        ones, top, half = (1 << self.plan.bits) - 1, 1 << (self.plan.bits - 1), 1 << (self.plan.bits // 2)
        fibonacci = (1, 2)
        while sum(fibonacci) <= ones:
            fibonacci = (fibonacci[1], sum(fibonacci))
        pairs = [
            (1, ones),  # The longest run of the plus-minus method
            (ones - 1, ones - 3),  # Both even
            (top + 3, ones - 2),  # As long as the first
            (ones, ones - 1),  # An even modulus
            (0, 0),
            (3 * (half - 1), 5 * (half // 4 - 1)),
            (top - 1, top + 1),
            (ones, ones),
            (0, ones),
            (top, 0),
            (top, top),  # The most common factors of two
            (top, ones),
            (ones, top),
            (ones, 1),
            (1, top),
            (ones - 1, ones),
            (ones, top + 1),
            (3 * (half // 2), 5 * (half // 2)),
            (3 * (half + 1), half + 1),  # A gcd that is 1 in its low words
            fibonacci,
            fibonacci[::-1],
            (ones // 3, ones // 3 * 2),
            (1, 1),
            (0, 1),
            (1, 0),
            (0, top),
            (2, 2),
            (ones, 2),
            (ones, 3),
        ]
        return ({"a": a, "b": b} for a, b in pairs)

    def random_operands(self, rng: Random) -> Operands:
        """Half are plain full-width pairs. The rest have a common factor, common twos or a short operand."""
        kind, spare = rng.randrange(6), rng.randrange(1, self.plan.bits)
        factor = {0: rng.getrandbits(spare) | 1, 1: 1 << spare}.get(kind, 1)
        pair = [factor * rng.randint(0, ((1 << self.plan.bits) - 1) // factor) for _ in range(2)]
        if kind == 2:
            pair[rng.randrange(2)] >>= spare
        return {"a": pair[0], "b": pair[1]}

    def port_cases(self) -> Iterator[PortCase]:
        operands = {"a": (1 << self.plan.bits) - 3, "b": (1 << self.plan.bits) - 1}
        if self.plan.word % 8:
            padding = (1 << self.input_layout.data_bits) - (1 << self.plan.word)
            yield PortCase([beat | padding for beat in self.encode(operands)], operands)
        if self.plan.bits % self.plan.word:
            for bit in sorted({self.plan.bits, self.plan.operand_words * self.plan.word - 1}):
                for name, value in operands.items():
                    yield PortCase(self.encode(operands | {name: value | 1 << bit}))
