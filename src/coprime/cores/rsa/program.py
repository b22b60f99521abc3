# SPDX-License-Identifier: Apache-2.0
"""The program: every command from its header to the wipe that follows it.

All arithmetic is modulo the register `modulus`, at the present size. No register is cleared before use:
the wipe has left them all zero.
"""

from collections.abc import Sequence

from coprime.cores.rsa.constants import ascent
from coprime.cores.rsa.instructions import LEGEND, MOST_REPEATS, OPERATIONS, WORD, Length, Need, Span, When
from coprime.cores.rsa.plan import Plan
from coprime.cores.rsa.registers import FULL_TABLE, FULL_WINDOW_BITS, HALF_TABLE, HALF_WINDOW_BITS
from coprime.cores.rsa.shape import Size
from coprime.model.frames import ceil_div
from coprime.model.microcode import Program, Value


class _Writer(Program):
    """Calling it emits an instruction."""

    def __call__(
        self, mnemonic: str, comment: str = "", *, to: str = "", times: int = 1, **fields: Value
    ) -> None:
        stores: dict[str, Value] = {"stores": True, "target": to} if to else {}
        for done in range(0, times, MOST_REPEATS):
            repeats = min(times - done, MOST_REPEATS) - 1
            self.emit(mnemonic, comment, **fields, **stores, **({"count": repeats} if repeats else {}))

    def enter(self, source: str, comment: str = "", to: str = "") -> None:
        """Bring a number of any size into Montgomery form. k is R R', where R' is the full size's R."""
        self("load", span=Span.FULL, source=source)
        self("multiply", comment, span=Span.FULL, source="k", to=to)


def assemble(plan: Plan) -> Program:
    """The program of a build."""
    do = _Writer(WORD, OPERATIONS, f"The program of the RSA core.\n{LEGEND}", parity="parity")
    _frame(do, plan)
    _open(do, plan)
    _public(do)
    _square(do)
    _check_operands(do)
    _prepare(do, plan)
    do.routine("constants")
    _constants(do, plan.full, plan.full, keeps_one=not plan.public_only)
    do("return")
    _leave(do, plan)
    if not plan.public_only:
        _exp(do, plan)
        _private(do)
        _power_mod_prime(do, plan)
        do.routine("power")
        _power(do, "power", FULL_TABLE, FULL_WINDOW_BITS)
    return do


def _frame(do: _Writer, plan: Plan) -> None:
    do.routine("start")
    do("wipe", "after a reset, and after every frame")
    do("header")
    do("jump", "an unknown command or size", test=When.BAD_FRAME, next="check_operands")
    do("input", target="modulus")
    do("input", target="x")
    if not plan.public_only:
        do("jump", test=When.PRIVATE, next="private")
        do("jump", test=When.EXP, next="exp")


def _open(do: _Writer, plan: Plan) -> None:
    """What `public` and `square` share. They work at the smallest size that holds n."""
    do.routine("open")
    do("input", "or t", target="e", exponent=True, sized=True)
    do("call", next="check_operands")
    for length in plan.short_lengths:
        do("jump", test=When[length.name], next=length.name.lower())
    do("call", next="constants")
    for length in plan.short_lengths:
        do("goto", next="enter_x")
        do.label(length.name.lower())
        do("resize", count=length)
        _constants(do, plan.sizes[length], plan.sizes[length], keeps_one=False)
    do.label("enter_x")
    do("multiply", "from now on k is x in Montgomery form", source="x", to="k")
    do("jump", test=When.SQUARE, next="square")


def _public(do: _Writer) -> None:
    """Square and multiply from e's top set bit down."""
    do.routine("public")
    do("point", source="e", sized=True)
    do.label("skip_zero")
    do("jump", test=When.NO_MORE, next="e_is_zero")
    do("fetch")
    do("jump", test=When.BIT_CLEAR, next="skip_zero")
    do("jump", "e is 1, which is 2^0", test=When.NO_MORE, next="e_is_one")
    do("multiply", source="k", to="work")
    do.label("next_bit")
    do("fetch")
    do("jump", test=When.BIT_CLEAR, next="any_more")
    do("jump", test=When.NO_MORE, next="last_product")
    do("multiply", source="k", to="work")
    do.label("any_more")
    do("jump", test=When.NO_MORE, next="leave_and_answer")
    do("multiply", source="work", to="work")
    do("goto", next="next_bit")
    do.label("last_product")
    do("multiply", "by the plain x, which also leaves Montgomery form", source="x_up")
    do("call", next="reduce")
    do.label("answer")
    do("output", source="work")
    do("goto", next="start")
    do.label("e_is_zero")
    do("one", to="work")
    do("goto", next="answer")
    do.label("e_is_one")
    do("load", source="x", to="work")
    do("goto", next="answer")


def _square(do: _Writer) -> None:
    do.routine("square")
    do("load", source="k", to="work")
    do.label("next_square")
    do("jump", test=When.TALLIED, next="leave_and_answer")
    do("multiply", source="work", to="work", tallies=True)
    do("goto", next="next_square")
    do.label("leave_and_answer")
    do("call", next="leave")
    do("goto", next="answer")


def _check_modulus(do: _Writer, verdict: str) -> None:
    """It leaves the modulus in the accumulator, as `prepare` needs."""
    do("one_less", source="modulus")
    do(verdict, need=Need.NEGATIVE)
    do("load", source="modulus")
    do(verdict, "the modulus is odd and at least 3", need=Need.ODD)


def _check_operands(do: _Writer) -> None:
    do.routine("check_operands")
    do("finish")
    do("jump", test=When.BAD_FRAME, next="answer")
    do("load", source="x")
    do("subtract", source="modulus")
    do("require", "x is below n", need=Need.NEGATIVE)
    _check_modulus(do, "require")
    do("return")


def _prepare(do: _Writer, plan: Plan) -> None:
    """The constants that are derived alike at every size. The accumulator must hold the modulus."""
    do.routine("prepare")
    do("words_up", source="modulus", to="work")
    do("bit_up", "a multiple of the modulus, just below the ceiling", times=plan.word - 1, to="work")
    do("one_half", source="modulus")
    do("halve", source="modulus", times=(plan.digit - 1) % 2)
    do("quarter", source="modulus", times=(plan.digit - 1) // 2)
    do("restore", "m = 1 / 2^DIGIT", source="modulus", to_m=True)
    do("ceiling_less", source="work")
    do("return")


def _constants(do: _Writer, size: Size, entering: Size, keeps_one: bool) -> None:
    """m, and k = R R', where R' is the R of the size at which numbers will enter Montgomery form."""
    way, to_r = ascent(size, entering.r_bits), size.r_bits - size.ceiling_bits
    do("call", next="prepare")
    if keeps_one:
        do("divide", source="work", times=to_r)
        do("restore", "1 in Montgomery form", source="work", to="one")
    doublings = way.doublings + (0 if keeps_one else to_r)
    do("divide", "doubling modulo that multiple, without restoring", source="work", times=doublings)
    power, run = way.doublings, 0
    do("restore", f"2^{power} in Montgomery form", source="work", to="k")
    for i, correction in enumerate(way.corrections, 1):
        power, run = 2 * power + correction, run + 1
        if correction or i == len(way.corrections):
            do("multiply", f"2^{power - correction}", source="k", times=run, to="k")
            do("double", f"2^{power}", times=max(correction, 0), to="k")
            do("halve", f"2^{power}", source="modulus", times=max(-correction, 0), to="k")
            run = 0


def _leave(do: _Writer, plan: Plan) -> None:
    """`leave` takes `work` out of Montgomery form, and reduces it fully.

    `reduce` starts from a product of a factor and 2^WORD y, for some y below the modulus n. That is below
    2^WORD (n/4 + n), so once it is divided by 2^WORD it lies in (-n/3, n/4 + n + 2n/3), inside (-n, 2n).
    """
    do.routine("leave")
    do("radix")
    do("multiply", source="work")
    do.label("reduce")
    do("halve", source="modulus", times=plan.word % 2)
    do("quarter", "the plain value", source="modulus", times=plan.word // 2)
    do("approach", source="modulus")
    do("restore", source="modulus", to="work")
    do("return")


def _power(do: _Writer, name: str, table: Sequence[str], window: int) -> None:
    """work = the accumulator to the power of the exponent that is pointed at, reduced. Then it returns.

    The exponent has at least two windows. `cp_rsa_exponent.sv` says how a window becomes products.
    """

    def products(count: int, comment: str = "", **fields: Value) -> None:
        do("multiply", comment, source=table[1], windowed=True, times=count, to="work", **fields)

    do("multiply", "the base in Montgomery form", span=Span.FULL, source="k", to="work")
    do("fetch", times=window)
    do("load", source="work", to=table[0])
    do("multiply", source="work", to="work")
    do("load", source=table[0])
    do("multiply", "its odd powers", source="work", times=len(table) - 1, tabled=True, to=table[1])
    do("window", count=window - 1)
    do("fetch")
    do("load", source="one", to="work")
    products(window, "the first window need not start with a squaring", fetches=True)
    do.label(f"{name}_window")
    do("window", count=window)
    do("jump", test=When.NO_MORE, next=f"{name}_last")
    products(window + 1, fetches=True)
    do("goto", next=f"{name}_window")
    do.label(f"{name}_last")
    products(window + 1)
    do("goto", next="leave")


def windowed_bits(bits: int, window: int) -> int:
    """An exponent's length in whole windows, of which there are at least two."""
    return window * max(ceil_div(bits, window), 2)


def _exp(do: _Writer, plan: Plan) -> None:
    do.routine("exp")
    do("input", target="e", exponent=True)
    do("call", next="check_operands")
    do("call", next="constants")
    do("point", source="e", count=windowed_bits(plan.bits, FULL_WINDOW_BITS) - 1)
    do("load", source="x")
    do("call", next="power")
    do("goto", next="answer")


def _power_mod_prime(do: _Writer, plan: Plan) -> None:
    """work = x^d modulo a prime."""
    do.routine("prime")
    _check_modulus(do, "confirm")
    _constants(do, plan.half, plan.full, keeps_one=True)
    do("point", source="d", count=windowed_bits(plan.prime_bits, HALF_WINDOW_BITS) - 1)
    do("load", span=Span.FULL, source="x")
    _power(do, "prime", HALF_TABLE, HALF_WINDOW_BITS)


def _private(do: _Writer) -> None:
    """Garner's form of the Chinese remainder theorem, as RFC 8017 has it, and then the check.

    Once a part of the key is spent, its register is used again: p for m1, qinv for h, and dp for r.
    """
    do.routine("private")
    for name in ("p", "q", "dp", "d", "qinv"):
        do("input", "dq" * (name == "d"), span=Span.PRIME, target=name, exponent=name in ("dp", "d"))
    do("input", target="e", exponent=True, sized=True)
    do("call", next="check_operands")
    do("load", source="modulus", to="n")

    do("load", source="q", to="modulus")
    do("resize", count=Length.HALF)
    do("call", next="prime")
    do("load", "m2 = x^dq mod q", source="work", to="m2")
    do("load", span=Span.FULL, source="dp", to="d")
    do("load", source="p", to="modulus")
    do("call", next="prime")
    do("load", "m1 = x^dp mod p", source="work", to="p")

    do.enter("m2", to="work")
    do("call", "m2 mod p, for q may be much the larger", next="leave")
    do("load", source="p")
    do("subtract", source="work")
    do("restore", source="modulus", to="work")
    do.enter("qinv")
    do("multiply", source="work_up")
    do("call", next="reduce")
    do("load", "h = (m1 - m2) qinv mod p", source="work", to="qinv")

    do("resize", count=Length.FULL)
    do("load", source="n", to="modulus")
    do("call", next="constants")
    do("multiply", "the accumulator held k", source="qinv")
    do("multiply", source="q")
    do("add", source="m2")
    do("multiply", source="k", to="work")
    do("call", next="leave")
    do("load", "r = (m2 + h q) mod n", source="work", to="dp")

    do("point", source="e", sized=True)
    do("call", next="power")
    do("subtract", source="x")
    do("confirm", "r^e = x", need=Need.ZERO)
    do("load", source="dp")
    do("confirm", need=Need.NOT_NEGATIVE)
    do("subtract", source="n")
    do("confirm", "r is in [0, n)", need=Need.NEGATIVE)
    do("output", "from the very words that were checked", source="dp")
    do("goto", next="start")
