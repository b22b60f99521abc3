# SPDX-License-Identifier: Apache-2.0
"""The program for X25519: Montgomery's ladder, as RFC 7748 gives it.

(x : z) is the point that was doubled last and (x2 : z2) the last sum. A sum does not care about the order
of its terms, so of the RFC's swap there remains only the choice of which point to double.
"""

from collections.abc import Sequence

from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.block import Block, Value
from coprime.cores.ecc.curves import A25519
from coprime.cores.ecc.isa import Op
from coprime.cores.ecc.routines import write_power, write_ring
from coprime.cores.ecc.scalars import shift_left

_TOP_BIT = 254
_CLEARED_BITS = 3
"""Clamping sets the top bit of the scalar, and clears this many at the bottom."""
_STATE = ("k0", "x", "z", "x2", "z2")


def write(asm: Assembler) -> None:
    """The command `x25519`: k, u."""
    part, ring = asm.part, asm.part.field
    asm.define({"2^254": 1 << _TOP_BIT, "2^255": 2 << _TOP_BIT, "a24": ring.montgomery((A25519 - 2) // 4)})
    write_ring(asm, ring, "p")
    write_power(asm, "invert_p", ring, ring.modulus - 2, asm.table("power", 8))
    # The multiplier runs dry at the end of a block, which matters where products are quick.
    rungs = 4 if part.plan.passes == 1 else 1
    with asm.command("x25519"):
        with asm.block(ring) as b:
            k, u = (b.less_if_it_fits(each, b["#2^255"]) for each in b.load("io0", "io1"))
            b["u"] = u = u * b["#rr_p"]
            clamped = b.less_if_it_fits(k, b["#2^254"]) + b["#2^254"]
            b.store(_STATE, (clamped, b["#one_p"], b.zero(), u, b["#one_p"]))
        shift_left(asm, "k0", part.register_bits - 2 - _TOP_BIT)
        with asm.loop((_TOP_BIT + 1 - _CLEARED_BITS) // rungs, ring) as b:
            state: Sequence[Value] = b.load(*_STATE)
            for _ in range(rungs):
                state = _rung(b, *state)
            b.store(_STATE, state)
        with asm.loop(_CLEARED_BITS, ring) as b:
            b.store(_STATE[1:], _rung(b, b.zero(), *b.load(*_STATE[1:]))[1:])
        with asm.block() as b:
            b["v"] = b["z"]
        asm.call("invert_p")
        with asm.block(ring) as b:
            b["v"] = b["x"] * b["#1"] * b["v"]
        asm.call("reduce_p")
        with asm.block() as b:
            b["io0"] = b["v"]


def _rung(b: Block, k: Value, x: Value, z: Value, x2: Value, z2: Value) -> Sequence[Value]:
    """The next bit of k. The other point is doubled if that bit differs from the one before."""
    k = k.shifted(Op.SCAN_EDGE)
    plus1, minus1, plus2, minus2 = x + z, x - z, x2 + z2, x2 - z2
    plus, minus = b.by_flag([(plus2, plus1), (minus2, minus1)])
    aa, bb, da, cb = plus * plus, minus * minus, minus2 * plus1, plus2 * minus1
    e, total, difference = aa - bb, da + cb, da - cb
    return k, aa * bb, e * (aa + b["#a24"] * e), total * total, b["u"] * (difference * difference)
