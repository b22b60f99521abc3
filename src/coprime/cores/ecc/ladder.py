# SPDX-License-Identifier: Apache-2.0
"""The program for X25519: Montgomery's ladder, as RFC 7748 gives it.

(x : z) is the point that was doubled last and (px : py) the last sum. A sum does not care about the order
of its terms, so of the RFC's swap there remains only the choice of which point to double.
"""

from collections.abc import Mapping

from coprime.cores.ecc.assembler import Assembler, Firmware
from coprime.cores.ecc.block import Block
from coprime.cores.ecc.curves import A25519
from coprime.cores.ecc.isa import COMB_BITS, Flow
from coprime.cores.ecc.plan import Plan
from coprime.cores.ecc.routines import ring_constants, write_ring_routines, write_wipe

_TOP_BIT = 254
_CLEARED_BITS = 3
"""Clamping sets the top bit of the scalar, and clears this many at the bottom."""


def firmware(plan: Plan, entries: Mapping[int, str]) -> Firmware:
    """`entries` gives the command's name by its code."""
    ring = plan.field
    constants = {
        **{f"swap{digit}": (digit ^ digit >> 1) & 1 for digit in range(1 << COMB_BITS)},
        "0": 0,
        "1": 1,
        "-1": -1,
        "2^255": 1 << 255,
        "one": ring.montgomery(1),
        "a24": ring.montgomery((A25519 - 2) // 4),
        **ring_constants(plan, ring, "p"),
    }
    asm = Assembler(plan, "X25519.", constants, {0: "wipe", **entries})
    write_wipe(asm, "0")
    write_ring_routines(asm, ring, "p", "one")
    with asm.routine("x25519", Flow.STOP):
        with asm.block(ring) as b:
            given, top = b.integer("io1"), b.constant("2^255")
            [masked] = b.choose(given, top, [(given, given - top)])
            u = masked * b.constant("rr_p")
            for register, value in (("u", u), ("px", u), ("z", b.constant("0"))):
                b.store(register, value)
            for register in ("x", "py"):
                b.store(register, b.constant("one"))
            b.store("v", b.shift(b.constant("-1")))  # The digit was 0, and takes the scalar's top bit.
        with asm.loop(plan.scalar_bit - _TOP_BIT) as b:
            b.store("io0", b.integer("io0").twice())
        with asm.loop(_TOP_BIT - _CLEARED_BITS, ring) as b:
            _rung(b)
        with asm.block() as b:
            b.store("io0", b.constant("0"))
        with asm.loop(_CLEARED_BITS + 1, ring) as b:
            _rung(b)
        with asm.block() as b:
            b.store("v", b.load("z"))
        asm.call("invert_p")
        with asm.block(ring) as b:
            b.store("v", b.load("x") * b.constant("1") * b.load("v"))
        asm.call("reduce_p")
        with asm.block() as b:
            b.store("io0", b.integer("v"))
    return asm.firmware()


def _rung(b: Block) -> None:
    """One bit, which is the digit's lowest, with the bit before it above. The next is shifted in."""
    x2, z2, x3, z3 = (b.load(name) for name in ("x", "z", "px", "py"))
    plus2, minus2, plus3, minus3 = x2 + z2, x2 - z2, x3 + z3, x3 - z3
    swap = b.look_up(b.constant("swap0"))
    plus, minus = b.choose(b.constant("0"), swap, [(plus3, plus2), (minus3, minus2)])
    b.store("io0", b.shift(b.integer("io0")))
    aa, bb, da, cb = plus * plus, minus * minus, minus3 * plus2, plus3 * minus2
    e, total, difference = aa - bb, da + cb, da - cb
    b.store("x", aa * bb)
    b.store("z", e * (aa + b.constant("a24") * e))
    b.store("px", total * total)
    b.store("py", b.load("u") * (difference * difference))
