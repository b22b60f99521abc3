# SPDX-License-Identifier: Apache-2.0
"""The options that the RNS architectures share."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from coprime.cores.family import Family
from coprime.cores.rns.bases import BasePair
from coprime.cores.rns.driver import driver_of
from coprime.cores.rns.plan import Plan
from coprime.model.calls import Driver
from coprime.model.frames import Operands
from coprime.model.numbers import to_hex
from coprime.model.options import Count


class Rns(Family):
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
    def plan(self) -> Plan:
        """What the options come to."""
        raise NotImplementedError

    @property
    def _is_constant_time(self) -> bool:
        return self.op != "exp" or self.timing == "constant"

    @property
    def bases(self) -> BasePair:
        """The two bases. n must be coprime to the first, whose product is the Montgomery factor A."""
        return self.plan.bases

    def driver(self) -> Driver:
        return driver_of(self.command(), self.bits, self.derived_values())

    def derived_values(self) -> Mapping[str, Any]:
        a, b = self.bases.a, self.bases.b
        return {
            "A": to_hex(a.product),
            "B": to_hex(b.product),
            "channels": self.bases.channels,
            "base_a": list(a.moduli),
            "base_b": list(b.moduli),
        }

    def key_constants(self, n: int) -> dict[str, list[int]]:
        """What a host supplies with the modulus n: the slots that depend on it alone, by name."""
        self.command().validate_operands({"n": n})
        return self.plan.key_constants(n)

    def wiping_operands(self) -> Operands:
        """Every frame runs through all the memories, and in variable time a zero exponent does too."""
        return {**super().wiping_operands(), "n": self.bases.usable_modulus((1 << self.bits) - 1)}

    @property
    def constant_time(self) -> bool:
        """Whether the time is the same for all operands."""
        return self.command().constant_time
