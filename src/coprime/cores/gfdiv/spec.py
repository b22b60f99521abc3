"""The options, frames and operand rules of the GF(2^m) divider."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from coprime.cores.common.design import Bits, Datasheet, Design
from coprime.cores.common.frames import (
    Layout,
    Operands,
    Outcome,
    Quantity,
    Slot,
    Status,
    ceil_div,
    whole_bytes,
)
from coprime.cores.common.numbers import to_hex
from coprime.cores.common.options import Count
from coprime.cores.common.spec import PortCase, Spec
from coprime.cores.gfdiv import polynomials
from coprime.cores.gfdiv.corners import corner_pairs, sibling_fields
from coprime.cores.gfdiv.notation import MAX_DEGREE, brief, field_polynomial, parse_polynomial
from coprime.errors import InputError

FieldPolynomial = Annotated[int, BeforeValidator(field_polynomial), PlainSerializer(to_hex)]

_B163 = "163,7,6,3,0"
_AES = "8,4,3,1,0"


class Gfdiv(Spec):
    """r = a / b in GF(2^m). Bit i of a number is the coefficient of x^i."""

    core: ClassVar[str] = "gfdiv"
    summary: ClassVar[str] = "Division in GF(2^m), 1 to 16 steps a cycle, in constant time"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "b163": {"poly": _B163},
        "b163-fast": {"poly": _B163, "digit": 8},
        "sect193": {"poly": "193,15,0"},
        "b233": {"poly": "233,74,0"},
        "b283": {"poly": "283,12,7,5,0"},
        "b409": {"poly": "409,87,0"},
        "b571": {"poly": "571,10,5,2,0"},
        "aes": {"poly": _AES},
        "ghash": {"poly": "128,7,2,1,0"},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"poly": "5,2,0"},
        {"poly": _AES, "digit": 2, "runtime_terms": 8},
        {"poly": "13,4,3,1,0", "digit": 3, "runtime_terms": 6},
        {"poly": "23,5,0", "digit": 4},
    )

    poly: FieldPolynomial = Field(
        default=parse_polynomial(_B163),
        description="The field's irreducible polynomial, of degree m from 2 to 571: "
        "hex, 163,7,6,3,0 or x^163+x^7+x^6+x^3+1",
    )
    digit: Count = Field(
        default=1, ge=1, le=16, description="How many of the 2m-1 steps are taken in each cycle"
    )
    runtime_terms: Count = Field(
        default=0,
        ge=0,
        le=MAX_DEGREE,
        description="How many low coefficients of the polynomial come with each operation, up to m",
    )

    @model_validator(mode="after")
    def _terms_fit(self) -> Self:
        if self.runtime_terms > self.degree:
            raise InputError(
                f"--runtime-terms must be at most the polynomial's degree, {self.degree}, "
                f"not {self.runtime_terms}"
            )
        return self

    @property
    def degree(self) -> int:
        """m, the number of bits in a field element."""
        return polynomials.degree(self.poly)

    @property
    def latency(self) -> int:
        """The cycles from b to r: one for each digit of steps, one of look-ahead and two at the port."""
        return ceil_div(2 * self.degree - 1, self.digit) + 3

    # ---- The hardware ----

    def design(self) -> Design:
        return Design(
            "cp_gfdiv",
            {
                "M": self.degree,
                "POLY": Bits(self.degree + 1, self.poly),
                "DIGIT": self.digit,
                "RUNTIME_TERMS": self.runtime_terms,
            },
        )

    def derived_values(self) -> Mapping[str, Any]:
        return {"degree": self.degree}

    def datasheet(self) -> Datasheet:
        m, terms = self.degree, self.runtime_terms
        limits = (
            f"a and b have degree below {m}; a higher bit of their beats gives bad-operand. "
            "b = 0 gives divide-by-zero."
        )
        if terms:
            limits += (
                f" The low {terms} coefficients of the polynomial come from the frame, and the other bits of "
                "that beat are ignored. The sender must see that the polynomial is irreducible. The core "
                "answers bad-operand if its constant term is 0 or if it shares a factor with a non-zero b; "
                "otherwise r b = a holds modulo whatever was loaded."
            )
        return Datasheet(
            method=f"r = a / b in GF(2^{m}), modulo {brief(self.poly)}. Bit i of a number is the coefficient "
            "of x^i. The method is the binary algorithm of Meurice de Dormale and Quisquater, *Novel "
            f"iterative digit-serial modular division over GF(2^m)*, with its {2 * m - 1} steps taken "
            f"{self.digit} at a time.",
            timing=f"The result can be accepted {self.latency} cycles after b, whatever the operands and the "
            "status. The next frame is accepted from the cycle in which the result first stands on the port.",
            limits=limits,
        )

    @cached_property
    def input_layout(self) -> Layout:
        beats = [("a", self.degree, "The dividend"), ("b", self.degree, "The divisor")]
        if self.runtime_terms:
            beats.insert(0, ("poly", self.runtime_terms, "The low coefficients of the field's polynomial"))
        slots = (
            Slot(name, beat, width, meaning=meaning) for beat, (name, width, meaning) in enumerate(beats)
        )
        return Layout(whole_bytes(self.degree), tuple(slots))

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(whole_bytes(self.degree), (Slot("r", 0, self.degree, meaning="The quotient a / b"),))

    @property
    def cycle_limit(self) -> int:
        return self.latency + self.input_layout.beats

    # ---- Operations ----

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
            if operands[name] >> self.degree:
                raise InputError(
                    f"operand {name} has degree {polynomials.degree(operands[name])}; "
                    f"elements of this field have degree below {self.degree}"
                )
        poly = operands.get("poly", self.poly)
        if poly != self.poly:
            self._check_loadable(poly)
        return {**operands, "poly": poly}

    def _check_loadable(self, poly: int) -> None:
        try:
            field_polynomial(poly)
        except InputError as error:
            raise InputError(f"operand poly: {error}") from None
        if polynomials.degree(poly) != self.degree:
            raise InputError(
                f"operand poly has degree {polynomials.degree(poly)}, and this core's field {self.degree}; "
                "choose the field with --poly or --preset"
            )
        if (needed := (poly ^ self.poly).bit_length()) > self.runtime_terms:
            raise InputError(
                f"operand poly differs from the core's {brief(self.poly)} at x^{needed - 1}; "
                f"give it as --poly, or use --runtime-terms {needed} or more"
            )

    def reference(self, operands: Operands) -> Outcome:
        if operands["b"] == 0:
            return Outcome(Status.DIVIDE_BY_ZERO)
        poly = operands.get("poly", self.poly)
        product = polynomials.multiply(operands["a"], polynomials.invert(operands["b"], poly))
        return Outcome(Status.OK, {"r": polynomials.remainder(product, poly)})

    @cached_property
    def _fields(self) -> list[int]:
        """The polynomials that `verify` tries, the core's own first."""
        return [self.poly, *sibling_fields(self.poly, self.runtime_terms, count=3)]

    def corner_cases(self) -> Iterator[Operands]:
        pairs = {poly: corner_pairs(poly, self.digit) for poly in self._fields}
        for i in range(len(pairs[self.poly])):
            poly = self._fields[i % len(self._fields)]
            a, b = pairs[poly][i % len(pairs[poly])]
            yield {"a": a, "b": b, "poly": poly}

    def random_operands(self, rng: Random) -> Operands:
        a, b = rng.getrandbits(self.degree), rng.getrandbits(self.degree)
        return {"a": a, "b": b, "poly": rng.choice(self._fields)}

    def port_cases(self) -> Iterator[PortCase]:
        plain = {"a": 1, "b": 3, "poly": self.poly}
        *head, a, b = self.encode(plain)
        data_bits = self.input_layout.data_bits
        for bit in range(self.degree, data_bits):
            yield PortCase([*head, a | 1 << bit, b])
            yield PortCase([*head, a, b | 1 << bit])
        if self.runtime_terms:
            yield PortCase([head[0] | (1 << data_bits) - (1 << self.runtime_terms), a, b], same_as=plain)
            yield PortCase([head[0] ^ 1, a, b])
        if self.runtime_terms > 1:
            # An irreducible polynomial has an odd number of terms. With one changed, b = x+1 divides it.
            yield PortCase([head[0] ^ 2, a, b])
