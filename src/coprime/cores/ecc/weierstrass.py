# SPDX-License-Identifier: Apache-2.0
"""The program for a short Weierstrass curve: `base`, `mul`, `sign` and `verify`.

(x, y, z) is the running point, in Montgomery's form, and (px, py) a plain affine one. Nothing branches:
after a failed check the program runs on, and the status blanks its result.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise

from coprime.cores.ecc.assembler import Assembler, Firmware
from coprime.cores.ecc.block import Block, Value
from coprime.cores.ecc.domain import Domain
from coprime.cores.ecc.formulas import Projective, add, double
from coprime.cores.ecc.isa import COMB_BITS, SCALARS, VALID_WORD, WINDOW_BITS, Flow
from coprime.cores.ecc.plan import Plan
from coprime.cores.ecc.routines import ring_constants, write_ring_routines, write_wipe
from coprime.model.frames import ceil_div

ZERO, ONE = "comb_z0", "comb_z1"
"""The comb's column of Z holds 0, and then 1 in Montgomery's form."""


def firmware(domain: Domain, plan: Plan, entries: Mapping[int, str]) -> Firmware:
    """`entries` gives each command's name by its code."""
    title = f"ECDSA and scalar multiplication modulo a prime of {domain.p.bit_length()} bits."
    title += f"\n#{ZERO} serves as 0, and #{ONE} as 1 in Montgomery's form."
    asm = Assembler(plan, title, _constants(domain, plan), {0: "wipe", **entries})
    write_wipe(asm, ZERO)
    write_ring_routines(asm, plan.field, "p", ONE)
    write_ring_routines(asm, plan.scalars, "n", "one_n")
    for write in (_add_first, _times_point, _times_base, _enter, _leave, _base, _mul, _sign):
        write(asm, domain)
    _verify(asm, "verify", "1")
    _verify(asm, "verify-wide", "valid")
    _check(asm)
    return asm.firmware()


def _comb_span(domain: Domain) -> int:
    """The distance between the teeth of the comb, in bits."""
    return ceil_div(domain.order.bit_length(), COMB_BITS)


def _spare_bits(plan: Plan) -> int:
    """How much longer than the order an operand can be."""
    return 32 * plan.words - plan.order.bit_length()


def _constants(domain: Domain, plan: Plan) -> dict[str, int]:
    """Entry i of the comb is the sum of 2^(j span) G over the bits j of i."""
    teeth = [domain.multiply(1 << j * _comb_span(domain), domain.base) for j in range(COMB_BITS)]
    sums = [domain.multiply(0, domain.base)]
    for tooth in teeth:
        sums += [domain.add(each, tooth) for each in sums]
    # On a tiny curve a later entry may be infinity too, but only a scalar past the order would pick it.
    comb = [(*(point or (0, 1)), int(i > 0)) for i, point in enumerate(sums)]
    form = plan.field.montgomery
    return {
        **{f"comb_{axis}{i}": form(entry[j]) for j, axis in enumerate("xyz") for i, entry in enumerate(comb)},
        "1": 1,
        "p": domain.p,
        "n": domain.order,
        "big_z": domain.order << _spare_bits(plan),
        "a": form(domain.a),
        "valid": VALID_WORD,
        "3b": form(3 * domain.b),
        "one_n": plan.scalars.montgomery(1),
        **ring_constants(plan, plan.field, "p"),
        **ring_constants(plan, plan.scalars, "n"),
    }


# ---- Points ----


def _load(b: Block, entry: int | str = "") -> Projective:
    return b.load(f"x{entry}"), b.load(f"y{entry}"), b.load(f"z{entry}")


def _store(b: Block, point: Projective, entry: int | str = "") -> None:
    for axis, value in zip("xyz", point, strict=True):
        b.store(f"{axis}{entry}", value)


def _infinity(b: Block) -> Projective:
    return b.constant(ZERO), b.constant(ONE), b.constant(ZERO)


def _add_first(asm: Assembler, domain: Domain) -> None:
    """Add entry 1 of the table to the running point."""
    with asm.routine("add_first"), asm.block(asm.plan.field) as b:
        _store(b, add(domain, _load(b), _load(b, 1)))


def _begin_sum(asm: Assembler, length: int) -> None:
    """Start from infinity, with the top of k0's `length` bits next in line for the digit."""
    with asm.block() as b:
        _store(b, _infinity(b))
        b.store("seen", b.shift(b.constant(ZERO)))
    with asm.loop(asm.plan.scalar_bit - length) as b:
        b.store("k0", b.integer("k0").twice())


def _double_and_add(b: Block, domain: Domain, doublings: int, table: Callable[[str], Value]) -> None:
    """One turn of a scalar multiplication, after its digit has been shifted in.

    The running point is m P for some m from 0 to the scalar, which is below the order. So it is at
    infinity exactly while every digit so far was zero, and that is while `seen` is not negative.
    """
    x, y, z = _load(b)
    for _ in range(doublings):
        x, y, z = double(domain, (x, y, z))
    seen = b.integer("seen")
    [y] = b.choose(seen, b.constant(ZERO), [(y, b.constant(ONE))])
    b.store("seen", seen - b.look_up(b.constant("comb_z0")))
    _store(b, add(domain, (x, y, z), (b.look_up(table("x")), b.look_up(table("y")), b.look_up(table("z")))))


def _times_point(asm: Assembler, domain: Domain) -> None:
    """k0 times the running point, by fixed windows over a table of its first multiples."""
    windows = ceil_div(domain.order.bit_length(), WINDOW_BITS)
    with asm.routine("times_point"):
        with asm.block() as b:
            _store(b, _infinity(b), 0)
            _store(b, _load(b), 1)
        for entry in range(2, 1 << WINDOW_BITS):
            asm.call("add_first")
            with asm.block() as b:
                _store(b, _load(b), entry)
        _begin_sum(asm, windows * WINDOW_BITS)
        with asm.loop(windows, asm.plan.field) as b:
            scalar = b.integer("k0")
            for _ in range(WINDOW_BITS):
                scalar = b.shift(scalar)
            b.store("k0", scalar)
            _double_and_add(b, domain, WINDOW_BITS, lambda axis: b.load(f"{axis}0"))


def _times_base(asm: Assembler, domain: Domain) -> None:
    """k0 times the base point, by the comb of Lim and Lee: each turn takes a bit from each quarter of k0."""
    span = _comb_span(domain)
    with asm.routine("times_base"):
        _begin_sum(asm, span * COMB_BITS)
        for upper, lower in pairwise(SCALARS):
            with asm.block() as b:
                b.store(lower, b.integer(upper))
            with asm.loop(span) as b:
                b.store(lower, b.integer(lower).twice())
        with asm.loop(span, asm.plan.field) as b:
            for scalar in SCALARS:
                b.store(scalar, b.shift(b.integer(scalar)))
            _double_and_add(b, domain, 1, lambda axis: b.constant(f"comb_{axis}0"))


def _enter(asm: Assembler, domain: Domain) -> None:
    """Make (px, py) the running point. v becomes 0 if it is on the curve, and positive if not."""
    with asm.routine("enter"):
        with asm.block(asm.plan.field) as b:
            x, y = (b.integer(name) * b.constant("rr_p") for name in ("px", "py"))
            _store(b, (x, y, b.constant(ONE)))
            b.store("v", y * y.thrice() - b.constant("3b") - (x * x + b.constant("a")) * x.thrice())
        asm.call("reduce_p")


def _leave(asm: Assembler, domain: Domain) -> None:
    """Make the running point (px, py). Infinity gives (0, 0), which is on no curve of odd order."""
    with asm.routine("leave"):
        with asm.block() as b:
            b.store("v", b.load("z"))
        asm.call("invert_p")
        with asm.block(asm.plan.field) as b:
            plain_inverse = b.load("v") * b.constant("1")
            b.store("v", b.load("x") * plain_inverse)
            b.store("py", b.load("y") * plain_inverse)
        asm.call("reduce_p")
        with asm.block() as b:
            b.store("px", b.load("v"))
            b.store("v", b.load("py"))
        asm.call("reduce_p")
        with asm.block() as b:
            b.store("py", b.load("v"))


# ---- Operands and checks ----


def _check_secret(b: Block, register: str, name: str) -> None:
    b.refuse(b.integer(register), b.constant("1"), f"{name} is 0")
    b.refuse(b.constant("n") - b.integer(register), b.constant("1"), f"{name} is not below the order")


def _shorten_hash(asm: Assembler) -> None:
    """Where a frame can carry a z that is longer than the order, reduce it by long division."""
    if not _spare_bits(asm.plan):
        return
    with asm.block() as b:
        b.store("v", b.integer("io2"))
        b.store("u", b.constant(ZERO))
    with asm.loop(_spare_bits(asm.plan) + 1) as b:
        rest, multiple, big = b.integer("v"), b.integer("u").twice(), b.constant("big_z", 0)
        rest, multiple = b.choose(rest, big, [(rest, rest - big), (multiple, multiple + b.constant("n"))])
        b.store("v", rest.twice())
        b.store("u", multiple)
    with asm.block() as b:
        b.store("io2", b.integer("io2") - b.integer("u"))


def _enter_operand(asm: Assembler, x: str, y: str) -> None:
    with asm.block() as b:
        for name, register in (("x", x), ("y", y)):
            b.refuse(b.constant("p") - b.integer(register), b.constant("1"), f"{name} is not below p")
            b.store(f"p{name}", b.integer(register))
    asm.call("enter")
    with asm.block() as b:
        b.refuse(b.constant(ZERO), b.integer("v"), "the point is off the curve")


def _leave_checked(asm: Assembler) -> None:
    """The check is of the reduced affine coordinates, so it covers the inversion too."""
    asm.call("leave")
    asm.call("enter")
    with asm.block() as b:
        b.fault(b.constant(ZERO), b.integer("v"), "the computed point is off the curve")


def _invalid_if_less(b: Block, *pairs: tuple[Value, Value]) -> None:
    valid = b.integer("valid")
    for first, second in pairs:
        [valid] = b.choose(first, second, [(b.constant(ZERO), valid)])
    b.store("valid", valid)


# ---- Commands ----


def _base(asm: Assembler, domain: Domain) -> None:
    """k."""
    with asm.routine("base", Flow.STOP):
        _take_scalar(asm)
        asm.call("times_base")
        _give_point(asm)


def _mul(asm: Assembler, domain: Domain) -> None:
    """k, x, y."""
    with asm.routine("mul", Flow.STOP):
        _take_scalar(asm)
        _enter_operand(asm, "io1", "io2")
        asm.call("times_point")
        _give_point(asm)


def _take_scalar(asm: Assembler) -> None:
    with asm.block() as b:
        _check_secret(b, "io0", "k")
        b.store("k0", b.integer("io0"))


def _give_point(asm: Assembler) -> None:
    _leave_checked(asm)
    with asm.block() as b:
        b.store("io0", b.integer("px"))
        b.store("io1", b.integer("py"))


def _sign(asm: Assembler, domain: Domain) -> None:
    """d, k, z: r is the x of k G modulo the order, and s = (z + r d) / k.

    s is checked as well as the point: a wrong s and a right one for the same nonce can give away the key.
    """
    with asm.routine("sign", Flow.STOP):
        _shorten_hash(asm)
        with asm.block() as b:
            _check_secret(b, "io0", "d")
            _check_secret(b, "io1", "k")
            b.store("k0", b.integer("io1"))
        asm.call("times_base")
        _leave_checked(asm)
        with asm.block(asm.plan.scalars) as b:
            x, n, rr = b.integer("px"), b.constant("n"), b.constant("rr_n")
            [r] = b.choose(x, n, [(x, x - n)])
            b.refuse(r, b.constant("1"), "r is 0")
            b.store("px", r)
            b.store("u", b.integer("io2") + r * (b.integer("io0") * rr))
            b.store("v", b.integer("io1") * rr)
        asm.call("invert_n")
        with asm.block(asm.plan.scalars) as b:
            b.store("v", b.load("u") * b.load("v"))
        asm.call("reduce_n")
        with asm.block(asm.plan.scalars) as b:
            d, k, z, r, s = (b.integer(name) for name in ("io0", "io1", "io2", "px", "v"))
            b.store("py", s)
            b.store("v", s * k - r * d - z * b.constant("1"))
        asm.call("reduce_n")
        with asm.block() as b:
            b.fault(b.constant(ZERO), b.integer("v"), "s k is not z + r d")
            b.refuse(b.integer("py"), b.constant("1"), "s is 0")
            b.store("io0", b.integer("px"))
            b.store("io1", b.integer("py"))


def _check(asm: Assembler) -> None:
    """x, y: valid if both are below p, and the point is on the curve."""
    with asm.routine("check", Flow.STOP):
        with asm.block() as b:
            p, zero = b.constant("p"), b.constant(ZERO)
            for name, given in (("px", b.integer("io0")), ("py", b.integer("io1"))):
                b.store(name, *b.choose(given, p, [(given, zero)]))
            b.store("valid", b.constant("valid"))
        asm.call("enter")
        with asm.block() as b:
            p, one = b.constant("p"), b.constant("1")
            _invalid_if_less(b, (p - b.integer("io0"), one), (p - b.integer("io1"), one))
        with asm.block() as b:
            pair = (b.integer("valid"), b.constant(ZERO))
            b.store("io0", *b.choose(b.integer("v"), b.constant("1"), [pair]))


def _verify(asm: Assembler, name: str, good: str) -> None:
    """x, y, z, r, s: valid if (z / s) G + (r / s) (x, y) is finite and its x is r modulo the order.

    That x is r or r + order, whichever are below p, so X - x Z can be tested with no second inversion.
    """
    with asm.routine(name, Flow.STOP):
        _shorten_hash(asm)
        with asm.block(asm.plan.scalars) as b:
            b.store("valid", b.constant(good))
            b.store("v", b.integer("io4") * b.constant("rr_n"))
        asm.call("invert_n")
        with asm.block(asm.plan.scalars) as b:
            r, s, n, p = b.integer("io3"), b.integer("io4"), b.constant("n"), b.constant("p")
            _invalid_if_less(b, *((each, b.constant("1")) for each in (r, s, n - r, n - s, p - r)))
            b.store("u", b.integer("io2") * b.load("v"))
            b.store("v", r * b.load("v"))
        asm.call("reduce_n")
        with asm.block() as b:
            b.store("k0", b.integer("v"))
            b.store("v", b.load("u"))
        asm.call("reduce_n")
        with asm.block() as b:
            b.store("u", b.integer("v"))
        _enter_operand(asm, "io0", "io1")
        asm.call("times_point")
        with asm.block() as b:
            _store(b, _load(b), 1)
            b.store("k0", b.integer("u"))
        asm.call("times_base")
        asm.call("add_first")
        with asm.block(asm.plan.field) as b:
            r, x, z = b.integer("io3"), b.load("x"), b.load("z")
            wrapped = r + b.constant("n")
            [other] = b.choose(wrapped, b.constant("p"), [(wrapped, r)])
            first, second = (x - each * b.constant("rr_p") * z for each in (r, other))
            b.store("u", first * second)
            b.store("v", z)
        asm.call("reduce_p")
        with asm.block() as b:
            _invalid_if_less(b, (b.integer("v"), b.constant("1")))
            b.store("v", b.load("u"))
        asm.call("reduce_p")
        with asm.block() as b:
            b.store(
                "io0", *b.choose(b.integer("v"), b.constant("1"), [(b.integer("valid"), b.constant(ZERO))])
            )
