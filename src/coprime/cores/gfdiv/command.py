# SPDX-License-Identifier: Apache-2.0
"""The divider's one command: its frames, its operand rules and its corner cases."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from coprime.cores.gfdiv import polynomials
from coprime.cores.gfdiv.corners import corner_pairs, sibling_fields
from coprime.cores.gfdiv.notation import brief
from coprime.cores.gfdiv.plan import Plan
from coprime.errors import InputError
from coprime.model.commands import Command, PortCase
from coprime.model.frames import Layout, Operands, Outcome, Quantity, Slot, Status, whole_bytes


class Divide(Command[Plan]):
    """r = a / b."""

    name = "divide"

    @cached_property
    def input_layout(self) -> Layout:
        m, terms = self.plan.degree, self.plan.runtime_terms
        head = [("poly", terms, "The low coefficients of the field's polynomial")] if terms else []
        beats = enumerate([*head, ("a", m, "The dividend"), ("b", m, "The divisor")])
        slots = tuple(Slot(name, beat, width, meaning=meaning) for beat, (name, width, meaning) in beats)
        return Layout(whole_bytes(m), slots)

    @cached_property
    def output_layout(self) -> Layout:
        m = self.plan.degree
        return Layout(whole_bytes(m), (Slot("r", 0, m, meaning="The quotient a / b"),))

    @property
    def cycle_limit(self) -> int:
        return self.plan.latency + self.input_layout.beats

    @property
    def operands(self) -> Sequence[Quantity]:
        return (
            Quantity("a", "the dividend"),
            Quantity("b", "the divisor"),
            Quantity("poly", "the field's polynomial, x^m included; --poly if left out", optional=True),
        )

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "a / b"),)

    def validate_operands(self, operands: Operands) -> Operands:
        for name in ("a", "b"):
            if operands[name] < 0:
                raise InputError(f"operand {name} is negative; bit i of an operand is its coefficient of x^i")
            if operands[name] >> self.plan.degree:
                raise InputError(
                    f"operand {name} has degree {polynomials.degree(operands[name])}; "
                    f"elements of this field have degree below {self.plan.degree}"
                )
        poly = operands.get("poly", self.plan.poly)
        if poly != self.plan.poly:
            self._check_loadable(poly)
        return {**operands, "poly": poly}

    def _check_loadable(self, poly: int) -> None:
        if poly <= 0:
            raise InputError("operand poly is zero or negative; bit i of it is its coefficient of x^i")
        if (degree := polynomials.degree(poly)) != self.plan.degree:
            raise InputError(
                f"operand poly has degree {degree}, and this core's field {self.plan.degree}; "
                "choose the field with --poly or --preset"
            )
        if polynomials.find_factor(poly):
            raise InputError("operand poly is reducible; give an irreducible polynomial")
        if (needed := (poly ^ self.plan.poly).bit_length()) > self.plan.runtime_terms:
            raise InputError(
                f"operand poly differs from the core's {brief(self.plan.poly)} at x^{needed - 1}; "
                f"give it as --poly, or use --runtime-terms {needed} or more"
            )

    def reference(self, operands: Operands) -> Outcome:
        if operands["b"] == 0:
            return Outcome(Status.DIVIDE_BY_ZERO)
        poly = operands.get("poly", self.plan.poly)
        product = polynomials.multiply(operands["a"], polynomials.invert(operands["b"], poly))
        return Outcome(Status.OK, {"r": polynomials.remainder(product, poly)})

    @cached_property
    def _fields(self) -> list[int]:
        """The polynomials that `verify` tries, the core's own first."""
        return [self.plan.poly, *sibling_fields(self.plan.poly, self.plan.runtime_terms, count=3)]

    def corner_cases(self) -> Iterator[Operands]:
        pairs = {poly: corner_pairs(poly, self.plan.digit) for poly in self._fields}
        for i in range(len(pairs[self.plan.poly])):
            poly = self._fields[i % len(self._fields)]
            a, b = pairs[poly][i % len(pairs[poly])]
            yield {"a": a, "b": b, "poly": poly}

    def random_operands(self, rng: Random) -> Operands:
        a, b = rng.getrandbits(self.plan.degree), rng.getrandbits(self.plan.degree)
        return {"a": a, "b": b, "poly": rng.choice(self._fields)}

    def port_cases(self) -> Iterator[PortCase]:
        plain = {"a": 1, "b": 3, "poly": self.plan.poly}
        *head, a, b = self.encode(plain)
        data_bits = self.input_layout.data_bits
        for bit in range(self.plan.degree, data_bits):
            yield PortCase([*head, a | 1 << bit, b])
            yield PortCase([*head, a, b | 1 << bit])
        if self.plan.runtime_terms:
            yield PortCase([head[0] | (1 << data_bits) - (1 << self.plan.runtime_terms), a, b], same_as=plain)
            yield PortCase([head[0] ^ 1, a, b])
        if self.plan.runtime_terms > 1:
            # An irreducible polynomial has an odd number of terms. With one changed, b = x+1 divides it.
            yield PortCase([head[0] ^ 2, a, b])
