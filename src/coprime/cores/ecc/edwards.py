# SPDX-License-Identifier: Apache-2.0
"""The program for Ed25519: `ed25519-base`, `ed25519-response` and `ed25519-verify`.

The running point is (x, y, z, t), with t = x y / z, as in Hisil, Wong, Carter and Dawson, *Twisted Edwards
curves revisited*. A point to be added is *cached* as (y + x, y - x, 2 d t, 2 z). The formulas have no
exception on this curve, so points of small order need no care.
"""

from collections.abc import Callable, Sequence

from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.block import Block, Value
from coprime.cores.ecc.plan import Part
from coprime.cores.ecc.routines import invalid_if_less, reduce_each, write_power, write_ring
from coprime.cores.ecc.scalars import Digits, combs, make_odd
from coprime.schemes import eddsa

Point = Sequence[Value]

WINDOW = Digits(eddsa.ORDER.bit_length(), 4, is_comb=False)
_RUNNING = ("x", "y", "z", "t")
_CACHED = ("plus", "minus", "dt", "zz")


def comb_of(part: Part) -> Digits:
    return combs(part, columns=3)[0]


def write(asm: Assembler) -> None:
    field, scalars, form = asm.part.field, asm.part.scalars, asm.part.field.montgomery
    asm.define({"d": form(eddsa.D), "2d": form(2 * eddsa.D), "i": form(eddsa.ROOT_OF_MINUS_ONE)})
    asm.define({"2^255": 1 << 255, "2^256_n": scalars.montgomery(1 << 256)})
    write_ring(asm, field, "p")
    write_ring(asm, scalars, "n")
    write_power(asm, "power", field, (eddsa.P - 5) // 8, _table(asm)[0])
    with asm.routine("add"), asm.block(field) as b:
        b.store(_RUNNING, _add(b.load(*_RUNNING), b.load(*_CACHED)))
    with asm.routine("extend"), asm.block(field) as b:  # The loops leave t out.
        x, y, z = b.load(*_RUNNING[:3])
        b.store(_RUNNING, (x * z, y * z, z * z, x * y))
    for routine in (_times_base, _times_point, _decode, _encode, _base, _response, _verify):
        routine(asm)


# ---- Formulas ----


def _double(point: Point) -> Point:
    """7 products, and one more if t is used. It does not read t."""
    x, y, z = point[:3]
    xx, yy, e = x * x, y * y, x * y.twice()
    g, h = yy - xx, yy + xx
    f = z * z.twice() - g
    return e * f, g * h, f * g, e * h


def _add(point: Point, cached: Point) -> Point:
    """7 products, one more if t is used, and one fewer if the cached point has z = 1 and leaves it out."""
    (x, y, z, t), (plus, minus, dt) = point, cached[:3]
    more, less, c = (y + x) * plus, (y - x) * minus, t * dt
    d = z * cached[3] if cached[3:] else z.twice()
    e, f, g, h = more - less, d - c, d + c, more + less
    return e * f, g * h, f * g, e * h


def _cached(point: Point) -> Point:
    x, y, z, t = point
    return y + x, y - x, t * t.block["#2d"], z.twice()


# ---- Scalar multiplication ----


def _table(asm: Assembler) -> list[list[str]]:
    return [asm.table(column, len(WINDOW.entries)) for column in _CACHED]


def _turns(asm: Assembler, digits: Digits, columns: Sequence[Sequence[str]]) -> None:
    """The odd scalar in k0 times the point whose cached multiples are in `columns`."""
    digits.begin(asm)
    with asm.block() as b:
        b.store(_RUNNING[:3], (b.zero(), b["#one_p"], b["#one_p"]))
    with asm.loop(digits.turns, asm.part.field) as b:
        point: Point = b.load(*_RUNNING[:3])
        for _ in range(1 if digits.is_comb else digits.bits):
            point = _double(point)
        digits.next_digit(b)
        plus, minus, *rest = (b.look_up(column, signed=i == 2) for i, column in enumerate(columns))
        b.store(_RUNNING[:3], _add(point, [*b.by_flag([(plus, minus), (minus, plus)]), *rest])[:3])


def _times_base(asm: Assembler) -> None:
    """k0 times the base point, for a k0 below the order, by the comb of Lim and Lee. It leaves t out."""
    comb, form = comb_of(asm.part), asm.part.field.montgomery
    points = [eddsa.multiply(k, eddsa.BASE) for k in comb.entries]
    cached = zip(*((form(y + x), form(y - x), form(2 * eddsa.D * x * y)) for x, y in points), strict=True)
    columns = [asm.constant_table(f"comb_{name}", each) for name, each in zip(_CACHED, cached, strict=False)]
    with asm.routine("times_base"):
        make_odd(asm)
        _turns(asm, comb, columns)


def _times_point(asm: Assembler) -> None:
    """k0 times the running point, for a k0 below the order, by windows over its odd multiples.

    The point's own order may be even, so an even k0 becomes k0 + 1, and the point is taken off at the end.
    """
    ring, table = asm.part.field, _table(asm)
    with asm.routine("times_point"):
        with asm.block(ring) as b:
            b.store(_CACHED, _cached(_double(b.load(*_RUNNING))))
            b["u"], [b["k0"]] = b["k0"], b.if_odd(b["k0"], [(b["k0"], b["k0"] + b["#1"])])
        for i, entry in enumerate(zip(*table, strict=True)):
            if i:
                asm.call("add")
            with asm.block(ring) as b:
                b.store(entry, _cached(b.load(*_RUNNING)))
        _turns(asm, WINDOW, table)
        with asm.block() as b:
            plus, minus, dt, zz = b.load(*(column[0] for column in table))
            zero, one = b.zero(), b["#one_p"]
            b.store(
                _CACHED, b.if_odd(b["u"], [(one, minus), (one, plus), (zero, zero - dt), (one + one, zz)])
            )
        asm.call("extend", "add")


# ---- Points as strings ----


def _decode(asm: Assembler) -> None:
    """Make the running point the negative of the one that io0 encodes, or clear `valid` if there is none.

    x^2 = u / w, with u = y^2 - 1 and w = d y^2 + 1. If it has a root, u (u w)^((p - 5) / 8) is one, or is
    one when multiplied by i, the root of -1.
    """
    ring = asm.part.field
    with asm.routine("decode"):
        with asm.block(ring) as b:
            plain = b.less_if_it_fits(b["io0"], b["#2^255"])
            b["valid"] = invalid_if_less(b, b["valid"], (b["#p"] - plain, b["#1"]))
            b["y"] = y = plain * b["#rr_p"]
            yy = y * y
            b["u"], b["t"] = u, w = yy - b["#one_p"], yy * b["#d"] + b["#one_p"]
            b["v"] = u * w
        asm.call("power")
        with asm.block(ring) as b:
            b["x"] = x = b["u"] * b["v"]
            b["v"] = x * x * b["t"] - b["u"]
        asm.call("reduce_p")
        with asm.block(ring) as b:
            [x] = b.if_less(b["v"], b["#1"], [(b["x"], b["x"] * b["#i"])])
            b["x"], b["u"] = x * b["#1"], x * x * b["t"] - b["u"]
        reduce_each(asm, "p", "x", "u")
        with asm.block(ring) as b:
            x, zero = b["x"], b.zero()
            [sign] = b.if_less(b["io0"], b["#2^255"], [(zero, b["#1"])])
            b["valid"] = invalid_if_less(b, b["valid"], (zero, b["u"]), (x, sign))  # 0 has no odd form.
            [negated] = b.if_odd(x + sign, [(x, zero - x)])
            x = negated * b["#rr_p"]
            b["x"], b["z"], b["t"] = x, b["#one_p"], x * b["y"]


def _encode(asm: Assembler) -> None:
    """Make (x, y) the plain coordinates of the running point, and u its encoding."""
    ring = asm.part.field
    with asm.routine("encode"):
        with asm.block() as b:
            b["v"] = b["z"]
        asm.call("power")
        with asm.block(ring) as b:
            v, z = b.load("v", "z")
            for _ in range(3):
                v = v * v
            plain_inverse = v * (z * z * (z * b["#1"]))  # p - 2 = 8 (p - 5) / 8 + 3
            b["x"], b["y"] = b["x"] * plain_inverse, b["y"] * plain_inverse
        reduce_each(asm, "p", "x", "y")
        with asm.block() as b:
            [b["u"]] = b.if_odd(b["x"], [(b["y"] + b["#2^255"], b["y"])])


# ---- Commands ----


def _long(b: Block, low: str, high: str) -> Value:
    """A number of 64 bytes, modulo the order."""
    return b[low] * b["#one_n"] + b[high] * b["#2^256_n"]


def _take_scalar(asm: Assembler, scalar: Callable[[Block], Value], register: str) -> None:
    with asm.block(asm.part.scalars) as b:
        b["v"] = scalar(b)
    asm.call("reduce_n")
    with asm.block() as b:
        b[register] = b["v"]


def _base(asm: Assembler) -> None:
    """k, in two registers."""
    with asm.command("ed25519-base"):
        _take_scalar(asm, lambda b: _long(b, "io0", "io1"), "k0")
        asm.call("times_base", "encode")
        with asm.block(asm.part.field) as b:
            x, y = b["x"] * b["#rr_p"], b["y"] * b["#rr_p"]
            xx, yy = x * x, y * y
            b["v"] = yy - xx - b["#one_p"] - xx * yy * b["#d"]
        asm.call("reduce_p")
        with asm.block() as b:
            b.fault(b["#0"], b["v"], "the computed point is off the curve")
            b["io0"] = b["u"]


def _response(asm: Assembler) -> None:
    """a; r and k, in two registers each."""
    with asm.command("ed25519-response"):
        _take_scalar(
            asm, lambda b: _long(b, "io1", "io2") + _long(b, "io3", "io4") * (b["io0"] * b["#rr_n"]), "io0"
        )


def _verify(asm: Assembler) -> None:
    """The key A, R, S, and k in two registers: valid if R is the encoding of S B - k A."""
    with asm.command("ed25519-verify"):
        with asm.block() as b:
            [b["io2"], b["valid"]] = b.if_less(
                b["io2"], b["#n"], [(b["io2"], b["#0"]), (b["#valid"], b["#0"])]
            )
        _take_scalar(asm, lambda b: _long(b, "io3", "io4"), "k0")
        asm.call("decode", "times_point")
        with asm.block(asm.part.field) as b:
            b.store((*_CACHED, "k0"), (*_cached(b.load(*_RUNNING)), b["io2"]))
        asm.call("times_base", "extend", "add", "encode")
        with asm.block() as b:
            b["io0"] = invalid_if_less(b, b["valid"], (b["u"], b["io1"]), (b["io1"], b["u"]))
