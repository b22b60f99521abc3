# SPDX-License-Identifier: Apache-2.0
"""Scalar multiplication on a short Weierstrass curve: the routines `times_point` and `times_base`.

Both take a scalar from 0 to the order n in k0, and leave a projective point in (x, y, z). They run in
Jacobian form, whose addition fails for equal or opposite points. Those cannot meet before the last turn:

    With i turns left after it, a turn adds an odd digit d to an even multiple, and gets m. So m and m - 2 d
    are odd, and not 0. If both are less than n in size, the terms were neither opposite nor equal, and the
    sum is finite. The scalar is at most n in size. So for windows of w bits |m| < n / 2^(w i) + 1, and for a
    comb whose largest digit is E, |m| < n / 2^i + E. `window_of` and `comb_of` suit every i >= 1.

The last turn uses the complete addition, which also gives infinity for the scalar 0.
"""

from collections.abc import Callable

from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.block import Block
from coprime.cores.ecc.domain import Domain
from coprime.cores.ecc.formulas import Point, add_any, add_distinct, double, projective
from coprime.cores.ecc.plan import Part
from coprime.cores.ecc.scalars import Digits, combs, make_odd

RUNNING = ("x", "y", "z")
OTHER = ("x2", "y2", "z2")
_WIDEST_WINDOW = 4


def window_of(domain: Domain) -> Digits:
    n = domain.order
    bits = next(w for w in range(_WIDEST_WINDOW, 0, -1) if n // 2**w + 1 + 2 * (2**w - 1) < n)
    return Digits(n.bit_length(), bits, is_comb=False)


def comb_of(part: Part) -> Digits:
    return next(comb for comb in combs(part, columns=2) if 6 * comb.entries[-1] < part.curve.order)


def write_multiples(asm: Assembler, domain: Domain) -> None:
    """Also `add_any`, which adds the projective point (x2, y2, z2) to the running one."""
    ring = asm.part.field
    with asm.routine("double"), asm.block(ring) as b:
        b.store(RUNNING, double(domain, b.load(*RUNNING)))
    with asm.routine("add_distinct"), asm.block(ring) as b:
        b.store(RUNNING, add_distinct(b.load(*RUNNING), b.load(*OTHER)))
    with asm.routine("project_both"), asm.block(ring) as b:
        for point in (RUNNING, OTHER):
            b.store(point, projective(b.load(*point)))
    with asm.routine("add_any"), asm.block(ring) as b:
        b.store(RUNNING, add_any(domain, b.load(*RUNNING), b.load(*OTHER)))
    _times_point(asm, domain)
    _times_base(asm, domain)


def _times_point(asm: Assembler, domain: Domain) -> None:
    """k0 times the running Jacobian point, by windows over a table of its odd multiples."""
    window = window_of(domain)
    xs, ys, zs = (asm.table(f"t{axis}", 1 << _WIDEST_WINDOW - 1) for axis in RUNNING)
    size = len(window.entries)

    def entry(b: Block) -> Point:
        window.next_digit(b)
        return b.look_up(xs[:size]), b.look_up(ys[:size], signed=True), b.look_up(zs[:size])

    _write_pick(asm, "pick_multiple", entry)
    with asm.routine("times_point"):
        for i in range(size):
            if i == 1:
                asm.call("double")
                with asm.block() as b:
                    b.store((*RUNNING, *OTHER), b.load(xs[0], ys[0], zs[0], *RUNNING))
            if i:
                asm.call("add_distinct")
            with asm.block() as b:
                b.store((xs[i], ys[i], zs[i]), b.load(*RUNNING))
        _turns(asm, domain, window, "pick_multiple", entry)


def _times_base(asm: Assembler, domain: Domain) -> None:
    """k0 times the base point, by the comb of Lim and Lee over a table of constant points."""
    comb, form = comb_of(asm.part), asm.part.field.montgomery
    points = [point for k in comb.entries if (point := domain.multiply(k, domain.base))]
    xs = asm.constant_table("comb_x", [form(x) for x, _ in points])
    ys = asm.constant_table("comb_y", [form(2 * y) for _, y in points])

    def entry(b: Block) -> Point:
        comb.next_digit(b)
        return b.look_up(xs), b.look_up(ys, signed=True)

    _write_pick(asm, "pick_tooth", entry)
    with asm.routine("times_base"):
        _turns(asm, domain, comb, "pick_tooth", entry)


def _write_pick(asm: Assembler, name: str, entry: Callable[[Block], Point]) -> None:
    with asm.routine(name), asm.block() as b:
        b.store(OTHER, (*entry(b), b["#one_p"])[:3])


def _turns(
    asm: Assembler, domain: Domain, digits: Digits, pick: str, entry: Callable[[Block], Point]
) -> None:
    """`pick` names the routine that puts the next `entry` into (x2, y2, z2)."""
    ring, doublings = asm.part.field, 1 if digits.is_comb else digits.bits
    make_odd(asm)
    digits.begin(asm)
    asm.call(pick)
    with asm.block() as b:
        b.store(RUNNING, b.load(*OTHER))
    # One long block keeps the multiplier busy. Where products are slow that gains little, and calls save ROM.
    if digits.is_comb or asm.part.plan.passes == 1:
        with asm.loop(digits.turns - 2, ring) as b:
            point: Point = b.load(*RUNNING)
            for _ in range(doublings):
                point = double(domain, point)
            b.store(RUNNING, add_distinct(point, entry(b)))
    else:
        with asm.repeated(digits.turns - 2):
            asm.call(*["double"] * doublings, pick, "add_distinct")
    asm.call(*["double"] * doublings, pick, "project_both", "add_any")
