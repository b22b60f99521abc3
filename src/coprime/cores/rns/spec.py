"""What the RNS architectures share: the operations, their operands and their plain answers."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from math import gcd
from random import Random
from typing import Any, Literal

from pydantic import Field

from coprime.cores.common.frames import Operands, Outcome, Quantity, Status
from coprime.cores.common.numbers import to_hex
from coprime.cores.common.options import Count
from coprime.cores.common.spec import Spec
from coprime.cores.rns import corners
from coprime.cores.rns.bases import BasePair
from coprime.errors import InputError


class Rns(Spec):
    """Montgomery arithmetic in a residue number system, modulo an n that comes with each operation."""

    core = "rns"
    summary = "Modular multiplication and exponentiation in a residue number system, for any n at run time"

    bits: Count = Field(
        default=1024, ge=8, le=4096, description="The most bits that n and the exponent may have"
    )
    op: Literal["montmul", "mul", "exp"] = Field(
        default="mul",
        description="montmul: a*b/A mod n, A being the first base's product; mul: a*b mod n; exp: x^e mod n",
    )
    timing: Literal["constant", "variable"] = Field(
        default="constant",
        description="For exp: the same cycles for every exponent, or fewer for public ones",
    )
    extension: Literal["osbe", "kbe"] = Field(
        default="osbe", description="Base extension: operand scaling, or Kawamura's with a Cox unit"
    )
    moduli: Literal["generic", "pseudo-mersenne"] = Field(
        default="generic", description="The family of the bases' moduli; pseudo-mersenne reaches 507 bits"
    )

    def __init__(self, /, **options: Any) -> None:
        super().__init__(**options)

    @property
    @abstractmethod
    def bases(self) -> BasePair:
        """The two bases. n must be coprime to the first, whose product is the Montgomery factor A."""

    def derived_values(self) -> Mapping[str, Any]:
        a, b = self.bases.a, self.bases.b
        return {
            "A": to_hex(a.product),
            "B": to_hex(b.product),
            "channels": self.bases.channels,
            "base_a": list(a.moduli),
            "base_b": list(b.moduli),
        }

    @property
    def constant_time(self) -> bool:
        return self.op != "exp" or self.timing == "constant"

    @property
    def operands(self) -> Sequence[Quantity]:
        n = Quantity("n", f"the modulus: from 2 to 2^{self.bits} - 1, with no factor in common with base A")
        if self.op == "exp":
            return n, Quantity("x", "the base, below n"), Quantity("e", f"the exponent, below 2^{self.bits}")
        return n, Quantity("a", "a factor, below n"), Quantity("b", "a factor, below n")

    @property
    def results(self) -> Sequence[Quantity]:
        meaning = {"montmul": "a*b/A mod n", "mul": "a*b mod n", "exp": "x^e mod n"}[self.op]
        return (Quantity("r", meaning),)

    def validate_operands(self, operands: Operands) -> Operands:
        """Any operand may be a secret, so no message shows one."""
        n = operands["n"]
        for name, value in operands.items():
            if value < 0:
                raise InputError(f"operand {name} is negative; give a value from 0 up")
            if name in ("n", "e") and value.bit_length() > self.bits:
                raise InputError(f"operand {name} has more than {self.bits} bits; raise --bits")
        if n < 2:
            raise InputError("operand n must be at least 2")
        for name in ("a", "b", "x"):
            if operands.get(name, 0) >= n:
                raise InputError(f"operand {name} must be below n; reduce it first")
        if gcd(n, self.bases.a.product) != 1:
            modulus = next(modulus for modulus in self.bases.a.moduli if gcd(n, modulus) != 1)
            raise InputError(
                f"operand n shares a factor with {modulus}, a modulus of base A, so A has no inverse "
                "mod n; split that factor off n, or use the modmul core"
            )
        return operands

    def reference(self, operands: Operands) -> Outcome:
        n = operands["n"]
        if self.op == "exp":
            return Outcome(Status.OK, {"r": pow(operands["x"], operands["e"], n)})
        factor = pow(self.bases.a.product, -1, n) if self.op == "montmul" else 1
        return Outcome(Status.OK, {"r": operands["a"] * operands["b"] * factor % n})

    def random_operands(self, rng: Random) -> Operands:
        bits = self.bits if rng.random() < 0.75 else rng.randint(2, self.bits)
        n = self.bases.usable_modulus(rng.randrange(1 << (bits - 1), 1 << bits))
        return self._named(n, rng.randrange(n), rng.randrange(1 << self.bits if self.op == "exp" else n))

    def corner_cases(self) -> Iterator[Operands]:
        make = corners.exponentiations if self.op == "exp" else corners.multiplications
        return (self._named(*triple) for triple in dict.fromkeys(make(self.bases, self.bits)))

    def _named(self, *values: int) -> Operands:
        return {quantity.name: value for quantity, value in zip(self.operands, values, strict=True)}
