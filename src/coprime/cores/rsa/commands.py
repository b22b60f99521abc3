# SPDX-License-Identifier: Apache-2.0
"""The three commands: their frames, their right answers and their cases."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, ClassVar, Self

from coprime.cores.rsa import corners, timing
from coprime.cores.rsa.keys import drawn_key
from coprime.cores.rsa.program import CHECK_WINDOW_BITS
from coprime.cores.rsa.registers import WINDOW_BITS
from coprime.cores.rsa.shape import BEAT_BITS, beats_of
from coprime.errors import InputError
from coprime.model.commands import COMMAND_SLOT, Command, PortCase
from coprime.model.frames import Layout, Operands, Outcome, Quantity, Slot, Status

if TYPE_CHECKING:
    from coprime.cores.rsa.spec import Rsa

E_WORDS = Slot("e_words", 0, 16, lsb=16, meaning="The beats of e, from 1 to those of n")

_CRT = {
    "p": "one prime",
    "q": "the other prime",
    "dp": "d mod (p - 1)",
    "dq": "d mod (q - 1)",
    "qinv": "1/q mod p",
}


class Power(Command):
    """What the commands share. A frame is the header, n, x, any parts of a private key, and e."""

    spec: "Rsa"
    wipes_itself = True
    key_parts: ClassVar[Mapping[str, str]] = {}
    e_meaning: ClassVar[str] = "the public exponent"
    sizes_e: ClassVar[bool] = True
    """Whether the header gives e's length."""

    def __init__(self, spec: "Rsa", e_words: int | None = None) -> None:
        super().__init__(spec)
        self.e_words = e_words or beats_of(spec.bits)

    @property
    def operands(self) -> Sequence[Quantity]:
        return (
            Quantity("n", "the modulus, odd and at least 3"),
            Quantity("e", self.e_meaning),
            *(Quantity(name, meaning) for name, meaning in self.key_parts.items()),
            Quantity("x", "the base, below n"),
        )

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "x^e mod n"),)

    def _most_bits(self, name: str) -> int:
        return self.spec.prime_bits if name in self.key_parts else self.spec.bits

    def validate_operands(self, operands: Operands) -> Operands:
        for name in (quantity.name for quantity in self.operands):
            if operands[name] < 0:
                raise InputError(f"operand {name} is negative")
            most = self._most_bits(name)
            if operands[name] >> BEAT_BITS * beats_of(most):
                advice = "use a larger --bits" + (", or the command exp" if name in self.key_parts else "")
                raise InputError(f"operand {name} is longer than this core's {most} bits; {advice}")
        return operands

    def agrees_with(self, name: str, values: Operands) -> bool:
        """The private parts of the key to which n and e belong. e may be either of its exponents."""
        if name not in _CRT or (prime := values.get({"dq": "q", "q": "q"}.get(name, "p"), 0)) < 2:
            return False
        if name == "qinv":
            return bool(values[name] * values.get("q", 0) % prime == 1)
        if name in ("dp", "dq"):
            part, e = values[name], values["e"]
            return bool((part * e - 1) % (prime - 1) == 0 or (part - e) % (prime - 1) == 0)
        return bool(values["n"] % prime == 0)

    # ---- Frames and time ----

    def sized(self, operands: Operands) -> Self:
        return type(self)(self.spec, beats_of(operands["e"].bit_length() or 1)) if self.sizes_e else self

    @property
    def header(self) -> Mapping[str, int]:
        return {**super().header, **({E_WORDS.name: self.e_words} if self.sizes_e else {})}

    @cached_property
    def input_layout(self) -> Layout:
        meanings = {each.name: each.meaning[0].upper() + each.meaning[1:] for each in self.operands}
        meanings |= {name: self.key_parts[name] for name in self.key_parts if name.startswith("d")}
        slots = [COMMAND_SLOT, E_WORDS] if self.sizes_e else [COMMAND_SLOT]
        beat = 1
        for name in ("n", "x", *self.key_parts):
            slots.append(Slot(name, beat, BEAT_BITS, beats_of(self._most_bits(name)), meaning=meanings[name]))
            beat += slots[-1].beats
        per = (E_WORDS.name,) if self.sizes_e else ()
        return Layout(
            BEAT_BITS, (*slots, Slot("e", beat, BEAT_BITS, self.e_words, meaning=meanings["e"], per=per))
        )

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(BEAT_BITS, (Slot("r", 0, BEAT_BITS, beats_of(self.spec.bits), meaning="The result"),))

    def _limit(self, window: int) -> int:
        """The time to wipe, to read and write the frames, and to raise to e modulo n."""
        full = self.spec.full
        return (
            self.spec.settling_cycles
            + timing.ports(self.input_layout.beats + self.output_layout.beats)
            + timing.modulus(full, full)
            + timing.power(full, BEAT_BITS * self.e_words, window)
        )

    # ---- Right answers ----

    def reference(self, operands: Operands) -> Outcome:
        n = operands["n"]
        too_long = any(operands[each.name] >> self._most_bits(each.name) for each in self.operands)
        if too_long or n < 3 or n % 2 == 0 or operands["x"] >= n:
            return Outcome(Status.BAD_OPERAND)
        return self._outcome(operands)

    def _outcome(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"r": pow(operands["x"], operands["e"], operands["n"])})

    # ---- Cases ----

    @abstractmethod
    def _extremes(self) -> Iterator[Operands]:
        """The corner cases whose operands are no longer than the core takes."""

    def corner_cases(self) -> Iterator[Operands]:
        yield from self._extremes()
        plain = next(self._extremes())
        for name in plain:
            if (bits := self._most_bits(name)) % BEAT_BITS:
                yield {**plain, name: plain[name] | 1 << bits}

    def port_cases(self) -> Iterator[PortCase]:
        plain = next(self._extremes())
        header, *rest = self.sized(plain).encode(plain)
        ignored = 0xFF00 if self.sizes_e else 0xFFFF_FF00
        yield PortCase([header | ignored, *rest], same_as=plain)

    def refused_headers(self) -> Iterator[int]:
        if self.sizes_e and self.code is not None:
            most = beats_of(self.spec.bits)
            for e_words in (0, most + 1, 0x8001):
                yield e_words << E_WORDS.lsb | self.code

    def _random_base(self, rng: Random) -> dict[str, int]:
        bits = rng.choice((self.spec.bits, self.spec.bits, rng.randint(2, self.spec.bits)))
        n = rng.getrandbits(bits) | 1 << bits - 1 | 1
        return {"n": n, "x": rng.randrange(n)}

    def _random_public_exponent(self, rng: Random) -> int:
        """Odd and short, as real ones are."""
        return rng.choice((65537, 3, rng.getrandbits(40) | 1)) & (1 << self.spec.bits) - 1


class Public(Power):
    """r = x^e mod n, as fast as n and e allow."""

    name = "public"
    code = 1
    summary = "x^e mod n for a public e. The time shows e and the length of n"

    @property
    def cycle_limit(self) -> int:
        return self._limit(window=1)

    @property
    def constant_time(self) -> bool:
        return False

    def _extremes(self) -> Iterator[Operands]:
        return corners.powers(self.spec.full, long_exponents=False)

    def random_operands(self, rng: Random) -> Operands:
        return {**self._random_base(rng), "e": self._random_public_exponent(rng) ^ rng.getrandbits(1)}


class Private(Power):
    """r = x^d mod n by the Chinese remainder theorem, checked against e."""

    name = "private"
    code = 2
    summary = (
        "x^d mod n by the Chinese remainder theorem, in constant time, checked against e before it leaves"
    )
    key_parts: ClassVar[Mapping[str, str]] = _CRT

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "x^d mod n, so that r^e mod n = x"),)

    @property
    def cycle_limit(self) -> int:
        half = self.spec.half
        one_prime = timing.modulus(half, self.spec.full) + timing.power(half, half.bits, WINDOW_BITS)
        return self._limit(CHECK_WINDOW_BITS) + 2 * one_prime

    def _outcome(self, operands: Operands) -> Outcome:
        n, p, q, x = (operands[name] for name in "npqx")
        if min(p, q) < 3 or p * q % 2 == 0:
            return Outcome(Status.FAULT)
        m1, m2 = pow(x, operands["dp"], p), pow(x, operands["dq"], q)
        r = (m2 + (m1 - m2) * operands["qinv"] % p * q) % n
        return Outcome(Status.OK, {"r": r}) if pow(r, operands["e"], n) == x else Outcome(Status.FAULT)

    def _extremes(self) -> Iterator[Operands]:
        return corners.private_keys(self.spec.bits, self.spec.prime_bits)

    def random_operands(self, rng: Random) -> Operands:
        bits = self.spec.bits
        longest = min(self.spec.prime_bits, bits - 4)
        p_bits = rng.randint(bits - longest, longest)
        key = drawn_key(rng, p_bits, bits - p_bits, self._random_public_exponent(rng))
        return {**key, "x": rng.randrange(key["n"])}


class Exp(Power):
    """r = x^e mod n for a secret e."""

    name = "exp"
    code = 3
    summary = "x^e mod n for a secret e, in constant time"
    e_meaning = "the exponent, which is kept secret"
    sizes_e = False

    @property
    def cycle_limit(self) -> int:
        return self._limit(WINDOW_BITS)

    def _extremes(self) -> Iterator[Operands]:
        return corners.powers(self.spec.full, long_exponents=True)

    def random_operands(self, rng: Random) -> Operands:
        return {**self._random_base(rng), "e": rng.getrandbits(self.spec.bits)}
