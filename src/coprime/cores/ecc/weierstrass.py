# SPDX-License-Identifier: Apache-2.0
"""The program for a short Weierstrass curve: `base`, `mul`, `sign`, `verify`, `verify-wide` and `check`.

(x, y, z) is the running point, in Montgomery's form, and (px, py) a plain affine one. Nothing branches:
after a failed check the program runs on with 0 for the bad operand, and the status blanks its result.
"""

from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.block import Block, Value
from coprime.cores.ecc.multiples import OTHER, RUNNING, write_multiples
from coprime.cores.ecc.routines import invalid_if_less, reduce_each, write_power, write_ring

_HALF = ("x3", "y3", "z3")
"""One half of `verify`'s sum, while the other is computed."""


def write(asm: Assembler) -> None:
    domain, field = asm.part.curve.domain, asm.part.field
    assert domain
    for name, value in (("a", domain.a), ("b", domain.b), ("3b", 3 * domain.b)):
        asm.define({name: field.montgomery(value)})
    for ring, suffix in ((field, "p"), (asm.part.scalars, "n")):
        write_ring(asm, ring, suffix)
        write_power(asm, f"invert_{suffix}", ring, ring.modulus - 2, asm.table("tx", 8))
    write_multiples(asm, domain)
    for routine in (_enter, _enter_operand, _leave, _judge, _base, _mul, _sign, _verify, _check):
        routine(asm)


def _below(b: Block, register: str, limit: str) -> Value:
    """An operand, or 0 if it is not below the limit."""
    return b.if_less(b[register], b[limit], [(b[register], b["#0"])])[0]


def _secret(b: Block, register: str, name: str) -> Value:
    secret = _below(b, register, "#n")
    b.refuse(secret, b["#1"], f"{name} is 0, or not below the order")
    return secret


# ---- Points ----


def _enter(asm: Assembler) -> None:
    """Make (px, py) the running Jacobian point. v becomes a multiple of p if it is on the curve."""
    with asm.routine("enter"), asm.block(asm.part.field) as b:
        x, y = b["px"] * b["#rr_p"], b["py"] * b["#rr_p"]
        b.store(RUNNING, (x, y.twice(), b["#one_p"]))
        b["v"] = y * y - b["#b"] - (x * x + b["#a"]) * x


def _enter_operand(asm: Assembler) -> None:
    """`enter` for any (px, py). v becomes 0 if both are below p and on the curve, and else positive."""
    with asm.routine("enter_operand"):
        with asm.block() as b:
            x, y = _below(b, "px", "#p"), _below(b, "py", "#p")
            b["px"], b["py"], b["u"] = x, y, (b["px"] - x) + (b["py"] - y)
        asm.call("enter", "reduce_p")
        with asm.block() as b:
            b["v"] = b["v"] + b["u"]


def _take_point(asm: Assembler, x: str, y: str) -> None:
    with asm.block() as b:
        b["px"], b["py"] = b.load(x, y)
    asm.call("enter_operand")
    with asm.block() as b:
        b.refuse(b["#0"], b["v"], "the point is off the curve, or a coordinate is not below p")


def _leave(asm: Assembler) -> None:
    """Make the running projective point (px, py), and check those very numbers, inversion and all."""
    with asm.routine("leave"):
        with asm.block() as b:
            b["v"] = b["z"]
        asm.call("invert_p")
        with asm.block(asm.part.field) as b:
            plain_inverse = b["v"] * b["#1"]
            b["px"], b["py"] = b["x"] * plain_inverse, b["y"] * plain_inverse
        reduce_each(asm, "p", "px", "py")
        asm.call("enter", "reduce_p")
        with asm.block() as b:
            b.fault(b["#0"], b["v"], "the computed point is off the curve")


def _give_point(asm: Assembler) -> None:
    asm.call("leave")
    with asm.block() as b:
        b["io0"], b["io1"] = b.load("px", "py")


# ---- Commands ----


def _base(asm: Assembler) -> None:
    """k."""
    with asm.command("base"):
        with asm.block() as b:
            b["k0"] = _secret(b, "io0", "k")
        asm.call("times_base")
        _give_point(asm)


def _mul(asm: Assembler) -> None:
    """k, x, y."""
    with asm.command("mul"):
        with asm.block() as b:
            b["k0"] = _secret(b, "io0", "k")
        _take_point(asm, "io1", "io2")
        asm.call("times_point")
        _give_point(asm)


def _sign(asm: Assembler) -> None:
    """d, k, z: r is the x of k G modulo the order, and s = (z + r d) / k.

    s is checked as well as the point: a wrong s and a right one for the same nonce can give away the key.
    """
    ring = asm.part.scalars
    with asm.command("sign"):
        with asm.block() as b:
            b["io0"] = _secret(b, "io0", "d")
            b["io1"] = b["k0"] = _secret(b, "io1", "k")
        asm.call("times_base", "leave")
        with asm.block(ring) as b:
            b["px"] = r = b.less_if_it_fits(b["px"], b["#n"])
            b.refuse(r, b["#1"], "r is 0")
            b["u"] = b["io2"] + r * (b["io0"] * b["#rr_n"])
            b["v"] = b["io1"] * b["#rr_n"]
        asm.call("invert_n")
        with asm.block(ring) as b:
            b["v"] = b["u"] * b["v"]
        asm.call("reduce_n")
        with asm.block(ring) as b:
            d, k, z, r, s = b.load("io0", "io1", "io2", "px", "v")
            b["py"], b["v"] = s, s * k - r * d - z * b["#1"]
        asm.call("reduce_n")
        with asm.block() as b:
            b.fault(b["#0"], b["v"], "s k is not z + r d")
            b.refuse(b["py"], b["#1"], "s is 0")
            b["io0"], b["io1"] = b.load("px", "py")


def _judge(asm: Assembler) -> None:
    """x, y, z, r, s: clear `valid` unless (z / s) G + (r / s) (x, y) is finite and has x = r mod the order.

    That x is r or r + order, whichever are below p, so X - x Z can be tested with no second inversion.
    """
    with asm.routine("judge"):
        with asm.block(asm.part.scalars) as b:
            b["io3"] = r = _below(b, "io3", "#n")
            s = _below(b, "io4", "#n")
            b["valid"] = invalid_if_less(b, b["valid"], *((each, b["#1"]) for each in (r, s, b["#p"] - r)))
            b["v"] = s * b["#rr_n"]
        asm.call("invert_n")
        with asm.block(asm.part.scalars) as b:
            b["io2"], b["k0"] = b["io2"] * b["v"], b["io3"] * b["v"]
        reduce_each(asm, "n", "io2", "k0")
        _take_point(asm, "io0", "io1")
        asm.call("times_point")
        with asm.block() as b:
            b.store((*_HALF, "k0"), b.load(*RUNNING, "io2"))
        asm.call("times_base")
        with asm.block() as b:
            b.store(OTHER, b.load(*_HALF))
        asm.call("add_any")
        with asm.block(asm.part.field) as b:
            r, x, z = b.load("io3", "x", "z")
            wrapped = r + b["#n"]
            [other] = b.if_less(wrapped, b["#p"], [(wrapped, r)])
            first, second = (x - each * b["#rr_p"] * z for each in (r, other))
            b["u"] = first * second
        reduce_each(asm, "p", "z", "u")
        with asm.block() as b:
            b["io0"] = invalid_if_less(b, b["valid"], (b["z"], b["#1"]), (b["#0"], b["u"]))


def _verify(asm: Assembler) -> None:
    for name, good in (("verify", "#1"), ("verify-wide", "#valid")):
        with asm.command(name):
            with asm.block() as b:
                b["valid"] = b[good]
            asm.call("judge")


def _check(asm: Assembler) -> None:
    """x, y. On a curve of prime order every point but infinity, which has no coordinates, is a good key."""
    with asm.command("check"):
        with asm.block() as b:
            b["px"], b["py"] = b.load("io0", "io1")
        asm.call("enter_operand")
        with asm.block() as b:
            b["io0"] = invalid_if_less(b, b["#valid"], (b["#0"], b["v"]))
