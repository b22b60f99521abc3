# SPDX-License-Identifier: Apache-2.0
"""The options and the hardware of the GF(2^m) divider."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from coprime.cores.gfdiv.command import Divide
from coprime.cores.gfdiv.driver import driver_of
from coprime.cores.gfdiv.notation import MAX_DEGREE, brief, field_polynomial, parse_polynomial
from coprime.cores.gfdiv.plan import Plan
from coprime.errors import InputError
from coprime.model.calls import Driver
from coprime.model.design import Bits, Datasheet, Design
from coprime.model.frames import Operands
from coprime.model.numbers import to_hex
from coprime.model.options import Count
from coprime.model.spec import Spec

FieldPolynomial = Annotated[int, BeforeValidator(field_polynomial), PlainSerializer(to_hex)]

_B163 = "163,7,6,3,0"
_AES = "8,4,3,1,0"
_TRUSTED_POLYNOMIAL = (
    "The core trusts its host for the polynomial in each frame, and does not test that it is irreducible or "
    "the one that was meant. With a wrong, stale or reducible one it can answer ok with a quotient modulo "
    "that polynomial, which is not a / b in the host's field."
)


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
        if self.runtime_terms > self.plan.degree:
            raise InputError(
                f"--runtime-terms must be at most the polynomial's degree, {self.plan.degree}, "
                f"not {self.runtime_terms}"
            )
        return self

    @cached_property
    def plan(self) -> Plan:
        """What the options come to."""
        return Plan(self.poly, self.digit, self.runtime_terms)

    # ---- The hardware ----

    def build_commands(self) -> Sequence[Divide]:
        return [Divide(self.plan)]

    def design(self) -> Design:
        return Design(
            "cp_gfdiv",
            {
                "M": self.plan.degree,
                "POLY": Bits(self.plan.degree + 1, self.poly),
                "DIGIT": self.digit,
                "RUNTIME_TERMS": self.runtime_terms,
            },
        )

    def derived_values(self) -> Mapping[str, Any]:
        return {"degree": self.plan.degree}

    def wiping_operands(self) -> Operands:
        return {"a": 0, "b": 1}

    def driver(self) -> Driver:
        return driver_of(self.command(), self.plan)

    def datasheet(self) -> Datasheet:
        m, terms = self.plan.degree, self.runtime_terms
        limits = (
            f"a and b have degree below {m}; a higher bit of their beats gives bad-operand. "
            "b = 0 gives divide-by-zero."
        )
        if terms:
            limits += (
                f" The low {terms} coefficients of the polynomial come from the frame, and the other bits of "
                "that beat are ignored. The core "
                "answers bad-operand if its constant term is 0 or if it shares a factor with a non-zero b; "
                "otherwise r b = a holds modulo whatever was loaded."
            )
        return Datasheet(
            method=f"r = a / b in GF(2^{m}), modulo {brief(self.poly)}. Bit i of a number is the coefficient "
            "of x^i. The method is the binary algorithm of Meurice de Dormale and Quisquater, *Novel "
            f"iterative digit-serial modular division over GF(2^m)*, with its {2 * m - 1} steps taken "
            f"{self.digit} at a time.",
            timing=f"The result can be accepted {self.plan.latency} cycles after b, whatever the operands "
            "and the status. The next frame is accepted from the cycle in which the result first stands on "
            "the port.",
            limits=limits,
            warning=_TRUSTED_POLYNOMIAL if terms else "",
        )
