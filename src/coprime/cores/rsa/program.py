# SPDX-License-Identifier: Apache-2.0
"""The program: every command from its header to the wipe that follows it.

No register is cleared before use: the wipe has left them all zero.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from coprime.cores.rsa.instructions import LEGEND, OPERATIONS, WORD, Length, Need, When
from coprime.cores.rsa.registers import FULL_TABLE, HALF_TABLE
from coprime.cores.rsa.shape import Size
from coprime.model.frames import ceil_div
from coprime.model.microcode import Program, Value

CHECK_WINDOW_BITS = 2
"""The window for the check of `private`, whose e is nearly always one word long."""


@dataclass(frozen=True)
class Ring:
    """The integers modulo the register `modulus`. The register k holds R R', where R' is the full size's R.

    A full-size product with k therefore brings any number into Montgomery form, whichever the ring.
    """

    modulus: str
    size: Size
    full: Size
    length: Length

    @property
    def squarings(self) -> int:
        """How many of the last steps towards k are squarings. The rest of the way is doubled."""

        def cycles(squarings: int) -> int:
            return (
                self.full.r_bits >> squarings
            ) * self.size.sum_cycles + squarings * self.size.product_cycles

        return min(range(1, self.full.r_bits.bit_length()), key=cycles)

    @property
    def doublings(self) -> int:
        """From the ceiling to the power of two that is first squared."""
        ceiling = self.size.word * (self.size.top + 1)
        return self.size.r_bits - ceiling + (self.full.r_bits >> self.squarings)


class _Writer:
    """Emits instructions at the size of one ring."""

    def __init__(self, program: Program, ring: Ring) -> None:
        self.program, self.ring = program, ring

    def __call__(
        self, mnemonic: str, comment: str = "", *, to: str = "", times: int = 1, **fields: Value
    ) -> None:
        if self.ring.length != Length.FULL:
            fields["size"] = self.ring.length
        if to:
            fields |= {"stores": True, "target": to}
        if times > 1:
            fields["count"] = times - 1
        if times:
            self.program.emit(mnemonic, comment, **fields)

    def call(self, routine: str, comment: str = "") -> None:
        self.program.emit("call", comment, next=f"{routine}_{self.ring.modulus}")

    def routine(self, name: str) -> None:
        self.program.routine(f"{name}_{self.ring.modulus}")

    def enter(self, source: str, to: str, comment: str = "") -> None:
        """Bring a number of any size into Montgomery form."""
        self.program.emit("load", source=source)
        self.program.emit("multiply", comment, source="k", stores=True, target=to)


def assemble(full: Size, half: Size | None) -> Program:
    """The program of a build, which has no `half` if it is public only."""
    program = Program(WORD, OPERATIONS, f"The program of the RSA core.\n{LEGEND}")
    mod_n = _Writer(program, Ring("n", full, full, Length.FULL))
    _frame(program, has_secrets=half is not None)
    _public(mod_n)
    _check_operands(mod_n)
    _prepare(mod_n)
    _leave(mod_n)
    if half:
        mod_prime = _Writer(program, Ring("prime", half, full, Length.HALF))
        _exp(mod_n)
        _private(mod_n, mod_prime)
        _power_mod_prime(mod_prime)
        _prepare(mod_prime)
        _leave(mod_prime)
    return program


def _frame(program: Program, has_secrets: bool) -> None:
    program.routine("start")
    program.emit("wipe", "after a reset, and after every frame")
    program.emit("header")
    program.emit("jump", "an unknown command or size", test=When.BAD_FRAME, next="refuse")
    program.emit("input", target="n")
    program.emit("input", target="x")
    if has_secrets:
        program.emit("jump", test=When.PRIVATE, next="private")
        program.emit("jump", test=When.EXP, next="exp")
    program.emit("goto", next="public")
    program.label("refuse")
    program.emit("finish")
    program.label("answer")
    program.emit("output", source="work")
    program.emit("goto", next="start")


def _end_frame(program: Program, sized: bool) -> None:
    program.emit("input", target="e", exponent=True, sized=sized)
    program.emit("finish")
    program.emit("jump", test=When.BAD_FRAME, next="answer")
    program.emit("call", next="check_operands")


def _check_modulus(do: _Writer, verdict: str) -> None:
    do("load", source=do.ring.modulus)
    do.program.emit(verdict, need=Need.ODD)
    do("one_less", source=do.ring.modulus)
    do.program.emit(verdict, "the modulus is odd and at least 3", need=Need.NEGATIVE)


def _check_operands(do: _Writer) -> None:
    do.program.routine("check_operands")
    _check_modulus(do, "require")
    do("load", source="x")
    do("subtract", source="n")
    do.program.emit("require", "x is below n", need=Need.NEGATIVE)
    do.program.emit("return")


def _prepare(do: _Writer) -> None:
    """Derive m and k from the modulus, of whatever length it is."""
    ring, size = do.ring, do.ring.size
    do.routine("prepare")
    do("one")
    do("halve", "m = 1 / 2^DIGIT", source=ring.modulus, times=size.digit, to_m=True)
    do("load", source=ring.modulus)
    do("word_up", times=size.top)
    do("bit_up", "a multiple of the modulus that fills the top word", times=size.word - 1, to="work")
    do("ceiling_less", source="work")
    do("divide", "doubling modulo that multiple, without restoring", source="work", times=ring.doublings)
    do("add", f"2^{ring.full.r_bits >> ring.squarings} in Montgomery form", source="work", to="k")
    run = 0
    for bit in reversed(range(ring.squarings)):
        run += 1
        power = ring.full.r_bits >> bit
        if power & 1 or not bit:
            do("multiply", f"2^{power & ~1}", source="k", times=run, to="k")
            do("double", f"2^{power}", times=power & 1, to="k")
            run = 0
    do.program.emit("return")


def _leave(do: _Writer) -> None:
    """Take `work` out of Montgomery form, and reduce it fully."""
    modulus = do.ring.modulus
    do.routine("leave")
    do("radix")
    do("multiply", "the plain value times 2^WORD, below 2^DIGIT times the modulus", source="work")
    do("halve", "the plain value, below twice the modulus", source=modulus, times=do.ring.size.word)
    do("subtract", source=modulus)
    do("restore", source=modulus, to="work")
    do.program.emit("return")


def _public(do: _Writer) -> None:
    """Square and multiply from e's top set bit down."""
    program = do.program
    program.routine("public")
    _end_frame(program, sized=True)
    do.call("prepare")
    do("multiply", "the accumulator held k", source="x", to="x")
    program.emit("point", sized=True)
    program.label("skip_zero")
    program.emit("fetch", source="e")
    program.emit("jump", test=When.BIT_SET, next="top_bit")
    program.emit("jump", test=When.MORE, next="skip_zero")
    do("one", "e is 0")
    do("multiply", source="k", to="x")
    program.label("top_bit")
    do("load", source="x", to="work")
    program.emit("goto", next="any_more")
    program.label("next_bit")
    program.emit("fetch", source="e")
    do("multiply", source="work", to="work")
    program.emit("jump", test=When.BIT_CLEAR, next="any_more")
    do("multiply", source="x", to="work")
    program.label("any_more")
    program.emit("jump", test=When.MORE, next="next_bit")
    do.call("leave")
    program.emit("goto", next="answer")


def _power(do: _Writer, name: str, base: str, exponent: str, table: Sequence[str], bits: int | None) -> None:
    """work = base^exponent, reduced, by a fixed window. Without `bits`, the header has its length."""
    program, window = do.program, len(table).bit_length() - 1

    def first_power(entry: str, comment: str) -> None:
        is_half = do.ring.length == Length.HALF  # A full-size product would not fit the entry.
        program.emit("multiply", comment, source="k", stores=True, target="work" if is_half else entry)
        do("load", source="work", to=entry, times=is_half)

    program.emit("one")
    first_power(table[0], "the table of powers, in Montgomery form")
    program.emit("load", source=base)
    first_power(table[1], "")
    for entry in table[2:]:
        do("multiply", source=table[1], to=entry)
    if bits is None:
        program.emit("point", sized=True)
    else:
        program.emit("point", count=window * ceil_div(bits, window) - 1)
    program.emit("fetch", source=exponent, fresh=True)
    program.emit("fetch", source=exponent, count=window - 2)
    do("load", source=table[0], indexed=True, to="work")
    program.label(name)
    for bit in range(window):  # Each fetch is hidden in the wait for a product.
        program.emit("fetch", source=exponent, fresh=bit == 0)
        do("multiply", source="work", to="work")
    do("multiply", source=table[0], indexed=True, to="work")
    program.emit("jump", test=When.MORE, next=name)
    do.call("leave")


def _exp(do: _Writer) -> None:
    do.program.routine("exp")
    _end_frame(do.program, sized=False)
    do.call("prepare")
    _power(do, "exp_window", "x", "e", FULL_TABLE, do.ring.size.bits)
    do.program.emit("goto", next="answer")


def _power_mod_prime(do: _Writer) -> None:
    """work = x^dq modulo `prime`."""
    do.routine("power")
    _check_modulus(do, "confirm")
    do.call("prepare")
    _power(do, "prime_window", "x", "dq", HALF_TABLE, do.ring.size.bits)
    do.program.emit("return")


def _private(mod_n: _Writer, mod_prime: _Writer) -> None:
    """Garner's form of the Chinese remainder theorem, as RFC 8017 has it, and then the check."""
    program = mod_n.program
    program.routine("private")
    for name in ("p", "q", "dp", "dq", "qinv"):
        program.emit("input", size=Length.HALF, target=name, exponent=name in ("dp", "dq"))
    _end_frame(program, sized=True)

    mod_prime("load", source="q", to="prime")
    mod_prime.call("power")
    mod_prime("load", "m2 = x^dq mod q", source="work", to="m2")
    mod_n("load", source="dp", to="dq")
    mod_prime("load", source="p", to="prime")
    mod_prime.call("power")
    mod_prime("load", "m1 = x^dp mod p", source="work", to="r")

    mod_prime.enter("m2", to="work")
    mod_prime.call("leave", "m2 mod p, for q may be much the larger")
    mod_prime("load", source="r")
    mod_prime("subtract", source="work")
    mod_prime("restore", source="prime", to="work")
    mod_prime.enter("work", to="work")
    mod_prime.enter("qinv", to="r")
    mod_prime("multiply", source="work", to="work")
    mod_prime.call("leave")
    mod_prime("load", "h = (m1 - m2) qinv mod p", source="work", to="r")

    mod_n.call("prepare")
    mod_n("multiply", "the accumulator held k", source="r")
    mod_n("multiply", source="q")
    mod_n("add", source="m2")
    mod_n("multiply", source="k", to="work")
    mod_n.call("leave")
    mod_n("load", "r = (m2 + h q) mod n", source="work", to="r")

    _power(mod_n, "check_window", "r", "e", FULL_TABLE[: 1 << CHECK_WINDOW_BITS], None)
    mod_n("subtract", source="x")
    program.emit("confirm", "r^e = x", need=Need.ZERO)
    program.emit("output", "from the very words that were checked", source="r")
    program.emit("goto", next="start")
