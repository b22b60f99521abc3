# SPDX-License-Identifier: Apache-2.0
"""The one command of the RNS architectures: its operands and its plain answers."""

from collections.abc import Iterator, Sequence
from math import gcd
from random import Random
from typing import TypeVar

from coprime.cores.rns import corners
from coprime.cores.rns.plan import Plan
from coprime.errors import InputError
from coprime.model.commands import Command
from coprime.model.frames import Operands, Outcome, Quantity, Status

PlanT = TypeVar("PlanT", bound=Plan)


class Modular(Command[PlanT]):
    """The product or the power that `--op` names."""

    name = "compute"

    @property
    def operands(self) -> Sequence[Quantity]:
        n = Quantity(
            "n", f"the modulus: from 2 to 2^{self.plan.bits} - 1, with no factor in common with base A"
        )
        if self.plan.op == "exp":
            return (
                n,
                Quantity("x", "the base, below n"),
                Quantity("e", f"the exponent, below 2^{self.plan.bits}"),
            )
        return n, Quantity("a", "a factor, below n"), Quantity("b", "a factor, below n")

    @property
    def results(self) -> Sequence[Quantity]:
        meaning = {"montmul": "a*b/A mod n", "mul": "a*b mod n", "exp": "x^e mod n"}[self.plan.op]
        return (Quantity("r", meaning),)

    def validate_operands(self, operands: Operands) -> Operands:
        """Any operand may be a secret, so no message shows one."""
        n = operands["n"]
        for name, value in operands.items():
            if value < 0:
                raise InputError(f"operand {name} is negative; give a value from 0 up")
            if name in ("n", "e") and value.bit_length() > self.plan.bits:
                raise InputError(f"operand {name} has more than {self.plan.bits} bits; raise --bits")
        if n < 2:
            raise InputError("operand n must be at least 2")
        for name in self.plan.factors:
            if operands.get(name, 0) >= n:
                raise InputError(f"operand {name} must be below n; reduce it first")
        if gcd(n, self.plan.bases.a.product) != 1:
            modulus = next(modulus for modulus in self.plan.bases.a.moduli if gcd(n, modulus) != 1)
            raise InputError(
                f"operand n shares a factor with {modulus}, a modulus of base A, so A has no inverse "
                "mod n; split that factor off n, or use the modmul core"
            )
        return operands

    def reference(self, operands: Operands) -> Outcome:
        n = operands["n"]
        if self.plan.op == "exp":
            return Outcome(Status.OK, {"r": pow(operands["x"], operands["e"], n)})
        factor = pow(self.plan.bases.a.product, -1, n) if self.plan.op == "montmul" else 1
        return Outcome(Status.OK, {"r": operands["a"] * operands["b"] * factor % n})

    def random_operands(self, rng: Random) -> Operands:
        bits = self.plan.bits if rng.random() < 0.75 else rng.randint(2, self.plan.bits)
        n = self.plan.bases.usable_modulus(rng.randrange(1 << (bits - 1), 1 << bits))
        return self._named(
            n, rng.randrange(n), rng.randrange(1 << self.plan.bits if self.plan.op == "exp" else n)
        )

    def corner_cases(self) -> Iterator[Operands]:
        make = corners.exponentiations if self.plan.op == "exp" else corners.multiplications
        return (self._named(*triple) for triple in dict.fromkeys(make(self.plan.bases, self.plan.bits)))

    def _named(self, *values: int) -> Operands:
        return {quantity.name: value for quantity, value in zip(self.operands, values, strict=True)}

    @property
    def constant_time(self) -> bool:
        return self.plan.constant_time
