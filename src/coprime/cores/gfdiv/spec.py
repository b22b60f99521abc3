"""The options, frames and operand rules of the GF(2^m) divider."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, PlainSerializer

from coprime.cores.common.design import Bits, Datasheet, Design
from coprime.cores.common.frames import Layout, Operands, Outcome, Quantity, Slot, Status, whole_bytes
from coprime.cores.common.numbers import to_hex
from coprime.cores.common.options import Count
from coprime.cores.common.spec import PortCase, Spec
from coprime.cores.gfdiv import polynomials
from coprime.cores.gfdiv.notation import brief, field_polynomial
from coprime.errors import InputError

FieldPolynomial = Annotated[int, BeforeValidator(field_polynomial), PlainSerializer(to_hex)]


class Gfdiv(Spec):
    """r = a / b in GF(2^m), polynomial basis."""

    core: ClassVar[str] = "gfdiv"
    summary: ClassVar[str] = "Division in GF(2^m), in constant time"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "b163": {"poly": "163,7,6,3,0"},
        "aes": {"poly": "8,4,3,1,0"},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = ({"poly": "5,2,0"}, {"poly": "8,4,3,1,0"})

    poly: FieldPolynomial = Field(
        1 << 163 | 0xC9, description="The irreducible field polynomial, of degree m from 2 to 571"
    )
    digit: Count = Field(1, ge=1, le=1, description="Steps of the algorithm in each cycle")

    @property
    def degree(self) -> int:
        """m, the number of bits in a field element."""
        return polynomials.degree(self.poly)

    def design(self) -> Design:
        return Design("cp_gfdiv", {"M": self.degree, "POLY": Bits(self.degree + 1, self.poly)})

    def datasheet(self) -> Datasheet:
        return Datasheet(
            method=f"Binary division modulo {brief(self.poly)}.",
            timing=f"{2 * self.degree + 1} cycles.",
            limits=f"a and b have degree below {self.degree}.",
        )

    @cached_property
    def input_layout(self) -> Layout:
        m = self.degree
        slots = (Slot("a", 0, m, meaning="dividend"), Slot("b", 1, m, meaning="divisor"))
        return Layout(whole_bytes(m), slots)

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(whole_bytes(self.degree), (Slot("r", 0, self.degree, meaning="a / b"),))

    @property
    def cycle_limit(self) -> int:
        return 2 * self.degree + 8

    @property
    def operands(self) -> Sequence[Quantity]:
        return Quantity("a", "dividend"), Quantity("b", "divisor")

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "a / b"),)

    def validate_operands(self, operands: Operands) -> Operands:
        for name in "ab":
            if operands[name] >> self.degree:
                raise InputError(f"operand {name} must be from 0 to 2^{self.degree}-1")
        return operands

    def reference(self, operands: Operands) -> Outcome:
        if operands["b"] == 0:
            return Outcome(Status.DIVIDE_BY_ZERO)
        product = polynomials.multiply(operands["a"], polynomials.invert(operands["b"], self.poly))
        return Outcome(Status.OK, {"r": polynomials.remainder(product, self.poly)})

    def corner_cases(self) -> Iterator[Operands]:
        ones = (1 << self.degree) - 1
        for a in (ones, 1, 0):
            for b in (1, 1 << self.degree - 1, ones, 0):
                yield {"a": a, "b": b}

    def random_operands(self, rng: Random) -> Operands:
        return {"a": rng.getrandbits(self.degree), "b": rng.getrandbits(self.degree)}

    def port_cases(self) -> Iterator[PortCase]:
        for bit in range(self.degree, whole_bytes(self.degree)):
            yield PortCase([1 | 1 << bit, 1])
            yield PortCase([1, 1 | 1 << bit])
