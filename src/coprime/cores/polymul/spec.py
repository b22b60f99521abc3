# SPDX-License-Identifier: Apache-2.0
"""What every polynomial multiplier shares: the ring, and how its coefficients fill a beat."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, cast

from pydantic import Field

from coprime.cores.family import Family
from coprime.cores.polymul.command import Product
from coprime.model.frames import Operands, Slot, ceil_div, whole_bytes
from coprime.model.options import Count, PowerSum
from coprime.model.queues import booked_queue_depth

SCOPE_MAX_N = 1024
SCOPE_MAX_Q = 1 << 23
"""The schoolbook architectures take any ring up to these. The transform has limits of its own."""


class Polymul(Family):
    """r = a * b in Z_q[x]/(x^n + 1) or Z_q[x]/(x^n - 1). Calling this class picks an architecture."""

    core: ClassVar[str] = "polymul"
    summary: ClassVar[str] = "Polynomial multiplication modulo q and x^n+1 or x^n-1"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "falcon512": {"n": 512, "q": 12289, "ring": "negacyclic"},
        "falcon1024": {"n": 1024, "q": 12289, "ring": "negacyclic"},
        "ntru-hrss701": {"n": 701, "q": 8192, "ring": "cyclic"},
        "ntru-hps4096821": {"n": 821, "q": 4096, "ring": "cyclic"},
        "ntru-hps2048509": {"n": 509, "q": 2048, "ring": "cyclic"},
        "saber": {"n": 256, "q": 8192, "ring": "negacyclic"},
        "ml-kem": {"n": 256, "q": 3329, "ring": "negacyclic"},
        "ml-dsa": {"n": 256, "q": 8380417, "ring": "negacyclic"},
    }

    n: Count = Field(default=256, ge=4, le=SCOPE_MAX_N, description="Coefficients in a polynomial")
    q: PowerSum = Field(default=12289, ge=2, le=SCOPE_MAX_Q, description="Modulus of the coefficients")
    ring: Literal["negacyclic", "cyclic"] = Field(
        default="negacyclic", description="Reduce by x^n+1 (negacyclic) or by x^n-1 (cyclic)"
    )

    def __init__(self, /, **options: Any) -> None:
        super().__init__(**options)

    # ---- The ring ----

    @property
    def negacyclic(self) -> bool:
        """Whether x^n is -1, as against +1."""
        return self.ring == "negacyclic"

    @property
    def coefficient_bits(self) -> int:
        """Bits in q - 1."""
        return (self.q - 1).bit_length()

    @property
    def q_is_power_of_two(self) -> bool:
        """Whether reduction is only a matter of dropping bits."""
        return self.q == 1 << self.coefficient_bits

    # ---- Frames: what an architecture may override ----

    @property
    def field_bits(self) -> int:
        """The bits of tdata that one coefficient takes. All of them count towards its value."""
        return whole_bytes(self.coefficient_bits)

    @property
    def per_beat(self) -> int:
        """Coefficients in a beat, in both directions."""
        return 1

    @property
    def reduces_at_port(self) -> bool:
        """Whether an input field at or above q is reduced. If not, it gets bad-operand."""
        return False

    @property
    def polynomial_beats(self) -> int:
        """The beats that one polynomial takes."""
        return ceil_div(self.n, self.per_beat)

    @property
    def port_limits(self) -> str:
        """The datasheet's sentence on the range of a coefficient."""
        field = f"Each coefficient is an unsigned {self.field_bits}-bit field."
        if self.reduces_at_port:
            signed = ", so two's complement values work too" if self.q_is_power_of_two else ""
            return f"{field} It is taken modulo q = {self.q}{signed}."
        return f"{field} If one is at or above q = {self.q}, the frame gets bad-operand."

    # ---- Wiping ----

    @property
    def cycles_to_queue(self) -> int:
        """From booking a beat's place in the output queue until it arrives there."""
        raise NotImplementedError

    def wiping_operands(self) -> Operands:
        return {name: [0] * self.n for name in "ab"}

    def polynomial_slots(self, name: str, first_beat: int, meaning: str) -> tuple[Slot, ...]:
        """Where the coefficients of one polynomial travel."""
        return cast(Product, self.command()).polynomial_slots(name, first_beat, meaning)

    @property
    def wiping_repeats(self) -> int:
        """More than one only where a result is shorter than the output queue."""
        return ceil_div(booked_queue_depth(self.cycles_to_queue), self.polynomial_beats)
