"""What every polynomial multiplier shares: the ring, its operands and the shape of the frames."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from coprime.cores.common.frames import Layout, Operands, Outcome, Quantity, Slot, Status, whole_bytes
from coprime.cores.common.options import Count, PowerSum
from coprime.cores.common.spec import PortCase, Spec
from coprime.cores.polymul.ring import ring_product
from coprime.errors import InputError


class Polymul(Spec):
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

    n: Count = Field(default=256, ge=4, le=1024, description="Coefficients in a polynomial")
    q: PowerSum = Field(default=12289, ge=2, le=1 << 23, description="Modulus of the coefficients")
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

    def polynomial_slots(self, name: str, first_beat: int, meaning: str) -> tuple[Slot, ...]:
        """Where the coefficients of one polynomial travel: by default in order, low degree first."""
        return (Slot(name, first_beat, self.field_bits, self.n, "list", self.per_beat, meaning=meaning),)

    @property
    def polynomial_beats(self) -> int:
        """The beats that one polynomial takes."""
        return self.output_layout.beats

    @property
    def input_layout(self) -> Layout:
        limit = "taken modulo q" if self.reduces_at_port else "each below q"
        a = self.polynomial_slots("a", 0, f"Coefficients of a, {limit}")
        b = self.polynomial_slots("b", self.polynomial_beats, f"Coefficients of b, {limit}")
        return Layout(self.per_beat * self.field_bits, a + b)

    @property
    def output_layout(self) -> Layout:
        slots = self.polynomial_slots("r", 0, "Coefficients of a * b, each in [0, q)")
        return Layout(self.per_beat * self.field_bits, slots)

    @property
    def port_limits(self) -> str:
        """The datasheet's sentence on the range of a coefficient."""
        field = f"Each coefficient is an unsigned {self.field_bits}-bit field."
        if self.reduces_at_port:
            signed = ", so two's complement values work too" if self.q_is_power_of_two else ""
            return f"{field} It is taken modulo q = {self.q}{signed}."
        return f"{field} If one is at or above q = {self.q}, the frame gets bad-operand."

    # ---- Operations ----

    @property
    def operands(self) -> Sequence[Quantity]:
        meaning = f"{self.n} coefficients, low degree first, of any sign; taken modulo {self.q}"
        return [Quantity(name, meaning, "polynomial") for name in "ab"]

    @property
    def results(self) -> Sequence[Quantity]:
        modulus = f"x^{self.n}{'+' if self.negacyclic else '-'}1"
        return [Quantity("r", f"a * b modulo {modulus}, coefficients in [0, {self.q})", "polynomial")]

    def validate_operands(self, operands: Operands) -> Operands:
        for name in "ab":
            if len(operands[name]) != self.n:
                raise InputError(
                    f"operand {name} has {len(operands[name])} coefficients, but n is {self.n}; "
                    f"give exactly {self.n}, zeros included, or change --n"
                )
        return {name: [coefficient % self.q for coefficient in operands[name]] for name in "ab"}

    def reference(self, operands: Operands) -> Outcome:
        product = ring_product(operands["a"], operands["b"], self.q, negacyclic=self.negacyclic)
        return Outcome(Status.OK, {"r": product})

    def corner_cases(self) -> Iterator[Operands]:
        n, top = self.n, self.q - 1
        zero, largest = [0] * n, [top] * n
        noise = self.random_operands(Random(n * self.q))
        ones_below_top = (1 << (self.coefficient_bits - 1)) - 1
        pairs = [
            (largest, largest),
            (noise["a"], noise["b"]),
            (self._monomial(n - 1), self._monomial(n - 1)),
            # A sum that is exactly q, which a reduction by "> q" leaves unreduced.
            ([1, 1, *zero[2:]], [1, top, *zero[2:]]),
            (zero, largest),
            (largest, zero),
            (largest, [1] * n),
            ([1] * n, largest),
            (self._monomial(n - 1), noise["b"]),
            (noise["a"], self._monomial(n - 1, top)),
            (self._monomial(0), noise["b"]),
            (noise["a"], self._monomial(0)),
            ([ones_below_top] * n, largest),
            ([self.q // 2] * n, [self.q // 2] * n),
            ([top * (i % 2) for i in range(n)], [top * (1 - i % 2) for i in range(n)]),
            ([top * (2 * i < n) for i in range(n)], [top * (2 * i >= n) for i in range(n)]),
            ([top * (2 * i >= n) for i in range(n)], largest),
            (zero, zero),
        ]
        for a, b in pairs:
            yield {"a": list(a), "b": list(b)}

    def random_operands(self, rng: Random) -> Operands:
        return {name: [rng.randrange(self.q) for _ in range(self.n)] for name in "ab"}

    def port_cases(self) -> Iterator[PortCase]:
        full = (1 << self.field_bits) - 1
        too_large = sorted(value for value in {self.q, 1 << self.coefficient_bits, full} if value <= full)
        clean = self.random_operands(Random(self.n + self.q))
        for name in "ab":
            for turn, position in enumerate((0, 1, self.n - 2, self.n - 1) if too_large else ()):
                operands = {key: list(values) for key, values in clean.items()}
                operands[name][position] = too_large[turn % len(too_large)]
                reduced = self.validate_operands(operands) if self.reduces_at_port else None
                yield PortCase(self.input_layout.pack(operands), reduced)

    def _monomial(self, degree: int, coefficient: int = 1) -> list[int]:
        return [coefficient * (i == degree) for i in range(self.n)]
