# SPDX-License-Identifier: Apache-2.0
"""The commands: their frames, their right answers and their cases."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import ClassVar, Self

from coprime.cores.rsa import corners, timing
from coprime.cores.rsa.keys import drawn_key
from coprime.cores.rsa.plan import Plan
from coprime.cores.rsa.registers import FULL_WINDOW_BITS, HALF_WINDOW_BITS
from coprime.cores.rsa.shape import BEAT_BITS, beats_of
from coprime.errors import InputError
from coprime.model.commands import COMMAND_SLOT, Command, PortCase
from coprime.model.faults import FaultPromise
from coprime.model.frames import Layout, Operands, Outcome, Quantity, Slot, Status

E_WORDS = Slot("e_words", 0, 16, lsb=16, meaning="The beats of e, from 1 to those of n")

_SQUARINGS_AT_ONCE = 1 << 16
"""The reference takes no more in one power, whose exponent has as many bits."""

_CRT = {
    "p": "one prime",
    "q": "the other prime",
    "dp": "d mod (p - 1)",
    "dq": "d mod (q - 1)",
    "qinv": "1/q mod p",
}


class Power(Command[Plan]):
    """What the commands share. A frame is the header, n, x, any parts of a private key, and the exponent."""

    wipes_itself = True
    key_parts: ClassVar[Mapping[str, str]] = {}
    exponent: ClassVar = Quantity("e", "the public exponent")
    sizes_e: ClassVar[bool] = True
    """Whether the header gives e's length."""

    def __init__(self, plan: Plan, e_words: int | None = None) -> None:
        super().__init__(plan)
        self.e_words = e_words or beats_of(plan.bits)

    @property
    def operands(self) -> Sequence[Quantity]:
        return (
            Quantity("n", "the modulus, odd and at least 3"),
            self.exponent,
            *(Quantity(name, meaning) for name, meaning in self.key_parts.items()),
            Quantity("x", "the base, below n"),
        )

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "x^e mod n"),)

    def _most_bits(self, name: str) -> int:
        return self.plan.prime_bits if name in self.key_parts else self.plan.bits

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
            part, e = values[name], values.get("e")
            return e is not None and bool((part * e - 1) % (prime - 1) == 0 or (part - e) % (prime - 1) == 0)
        return bool(values["n"] % prime == 0)

    # ---- Frames and time ----

    def sized(self, operands: Operands) -> Self:
        return type(self)(self.plan, beats_of(operands["e"].bit_length() or 1)) if self.sizes_e else self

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
        name = self.exponent.name
        last = Slot(name, beat, BEAT_BITS, self.e_words, meaning=meanings[name], per=per)
        return Layout(BEAT_BITS, (*slots, last))

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(BEAT_BITS, (Slot("r", 0, BEAT_BITS, beats_of(self.plan.bits), meaning="The result"),))

    def _limit(self, window: int | None) -> int:
        """The time to wipe, to read and write the frames, and with a `window` to raise to e modulo n."""
        full = self.plan.full
        return (
            self.plan.wipe_cycles
            + timing.ports(self.input_layout.beats + self.output_layout.beats)
            + timing.modulus(full, full)
            + (timing.power(full, BEAT_BITS * self.e_words, window) if window else 0)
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
            most = beats_of(self.plan.bits)
            for e_words in (0, most + 1, 0x8001):
                yield e_words << E_WORDS.lsb | self.code

    def _random_base(self, rng: Random) -> dict[str, int]:
        bits = rng.choice((self.plan.bits, self.plan.bits, rng.randint(2, self.plan.bits)))
        n = rng.getrandbits(bits) | 1 << bits - 1 | 1
        return {"n": n, "x": rng.randrange(n)}

    def _random_public_exponent(self, rng: Random) -> int:
        """Odd and short, as real ones are."""
        return rng.choice((65537, 3, rng.getrandbits(40) | 1)) & (1 << self.plan.bits) - 1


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
        return corners.powers(self.plan, long_exponents=False)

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
        half = self.plan.half
        one_prime = timing.modulus(half, self.plan.full) + timing.power(half, half.bits, HALF_WINDOW_BITS)
        return self._limit(FULL_WINDOW_BITS) + 2 * one_prime

    @property
    def fault_promise(self) -> FaultPromise:
        """The last beat is stored a bit a cycle at worst. r is last checked two sums before it is sent."""
        leaving = 2 * self.plan.full.sum_cycles + 2 * BEAT_BITS
        return FaultPromise(BEAT_BITS + 4, leaving)

    def _outcome(self, operands: Operands) -> Outcome:
        n, p, q, x = (operands[name] for name in "npqx")
        if min(p, q) < 3 or p * q % 2 == 0:
            return Outcome(Status.FAULT)
        m1, m2 = pow(x, operands["dp"], p), pow(x, operands["dq"], q)
        r = (m2 + (m1 - m2) * operands["qinv"] % p * q) % n
        return Outcome(Status.OK, {"r": r}) if pow(r, operands["e"], n) == x else Outcome(Status.FAULT)

    def _extremes(self) -> Iterator[Operands]:
        return corners.private_keys(self.plan.bits, self.plan.prime_bits)

    def random_operands(self, rng: Random) -> Operands:
        bits = self.plan.bits
        longest = min(self.plan.prime_bits, bits - 4)
        p_bits = rng.randint(bits - longest, longest)
        key = drawn_key(rng, p_bits, bits - p_bits, self._random_public_exponent(rng))
        return {**key, "x": rng.randrange(key["n"])}


class Exp(Power):
    """r = x^e mod n for a secret e."""

    name = "exp"
    code = 3
    summary = "x^e mod n for a secret e, in constant time"
    exponent = Quantity("e", "the exponent, which is kept secret")
    sizes_e = False

    @property
    def cycle_limit(self) -> int:
        return self._limit(FULL_WINDOW_BITS)

    def _extremes(self) -> Iterator[Operands]:
        return corners.powers(self.plan, long_exponents=True)

    def random_operands(self, rng: Random) -> Operands:
        return {**self._random_base(rng), "e": rng.getrandbits(self.plan.bits)}


class Square(Power):
    """r = x^(2^t) mod n, by t squarings."""

    name = "square"
    code = 4
    summary = "x^(2^t) mod n, as a time-lock puzzle needs. The time shows t and the length of n"
    exponent = Quantity("t", "the number of squarings, below 2^32")
    sizes_e = False

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, e_words=1)

    @property
    def results(self) -> Sequence[Quantity]:
        return (Quantity("r", "x^(2^t) mod n"),)

    def _most_bits(self, name: str) -> int:
        return BEAT_BITS if name == "t" else super()._most_bits(name)

    def validate_operands(self, operands: Operands) -> Operands:
        if operands["t"] >> BEAT_BITS > 0:
            raise InputError("operand t is past 2^32 - 1; square the result again for the rest")
        return super().validate_operands(operands)

    @property
    def cycle_limit(self) -> int:
        return self._limit(window=None)

    @property
    def cycles_each(self) -> Mapping[str, int]:
        return {"t": timing.product(self.plan.full)}

    @property
    def constant_time(self) -> bool:
        return False

    def _outcome(self, operands: Operands) -> Outcome:
        r, t = operands["x"], operands["t"]
        for done in range(0, t, _SQUARINGS_AT_ONCE):
            r = pow(r, 1 << min(t - done, _SQUARINGS_AT_ONCE), operands["n"])
        return Outcome(Status.OK, {"r": r})

    def _extremes(self) -> Iterator[Operands]:
        return corners.squarings(self.plan)

    def random_operands(self, rng: Random) -> Operands:
        return {**self._random_base(rng), "t": rng.randrange(20)}
