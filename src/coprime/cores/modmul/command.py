# SPDX-License-Identifier: Apache-2.0
"""The multiplier's one command: its frames, its operand rules and its corner cases."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from coprime.cores.modmul.corners import corner_pairs
from coprime.cores.modmul.plan import Plan
from coprime.errors import InputError
from coprime.model.commands import Command, PortCase
from coprime.model.frames import Layout, Operands, Outcome, Quantity, Slot, Status, whole_bytes

MAX_BITS = 3072


class Multiply(Command[Plan]):
    """r = a * b mod the modulus."""

    name = "multiply"

    @cached_property
    def input_layout(self) -> Layout:
        field = whole_bytes(self.plan.bits)
        a = Slot("a", 0, self.plan.bits, meaning="The first factor")
        b = Slot("b", 0, self.plan.bits, lsb=field, meaning="The second factor")
        return Layout(2 * field, (a, b))

    @cached_property
    def output_layout(self) -> Layout:
        n = self.plan.modulus.bit_length()
        return Layout(whole_bytes(n), (Slot("r", 0, n, meaning="a * b mod the modulus"),))

    @property
    def cycle_limit(self) -> int:
        return self.plan.latency + 1

    @property
    def operands(self) -> Sequence[Quantity]:
        return Quantity("a", "the first factor"), Quantity("b", "the second factor")

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "a * b mod the modulus"),)

    def validate_operands(self, operands: Operands) -> Operands:
        for name, value in operands.items():
            if value < 0:
                raise InputError(f"operand {name} is negative; reduce it modulo the modulus first")
            if value >> self.plan.bits:
                length = value.bit_length()
                fix = f"give --bits {length}" if length <= MAX_BITS else "reduce it modulo the modulus first"
                raise InputError(
                    f"operand {name} has {length} bits and the core takes {self.plan.bits}; {fix}"
                )
        return operands

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"r": operands["a"] * operands["b"] % self.plan.modulus})

    def corner_cases(self) -> Iterator[Operands]:
        return ({"a": a, "b": b} for a, b in corner_pairs(self.plan))

    def random_operands(self, rng: Random) -> Operands:
        return {"a": rng.getrandbits(self.plan.bits), "b": rng.getrandbits(self.plan.bits)}

    def port_cases(self) -> Iterator[PortCase]:
        field = whole_bytes(self.plan.bits)
        (beat,) = self.encode({"a": 3, "b": 5})
        for bit in range(self.plan.bits, field):
            yield PortCase([beat | 1 << bit])
            yield PortCase([beat | 1 << (field + bit)])
