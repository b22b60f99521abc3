# SPDX-License-Identifier: Apache-2.0
"""Routines that every curve needs: reducing, inverting and wiping.

Each name ends in `_p` or `_n`, for the prime or the order. A routine takes and leaves its value in `v`.
"""

from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.isa import REGISTERS, WINDOW_BITS, Flow
from coprime.cores.ecc.plan import Plan, Ring
from coprime.model.frames import ceil_div


def ring_constants(plan: Plan, ring: Ring, suffix: str) -> dict[str, int]:
    """What `write_ring_routines` needs, but for `one`, and R^2 for entering Montgomery's form."""
    padding = plan.scalar_bit - WINDOW_BITS * _windows(ring)
    return {
        f"rr_{suffix}": ring.montgomery(ring.r),
        f"big_{suffix}": ring.modulus << ring.excess_bits,
        f"unshift_{suffix}": ring.unshift,
        f"fermat_{suffix}": ring.modulus - 2 << padding,
    }


def write_ring_routines(asm: Assembler, ring: Ring, suffix: str, one: str) -> None:
    """`one` names the constant that is 1 in Montgomery's form."""
    _reduce(asm, ring, suffix)
    _invert(asm, ring, suffix, one)


def _reduce(asm: Assembler, ring: Ring, suffix: str) -> None:
    """v modulo M, from 0 to M - 1.

    With big = M 2^j above |v|, v + big is in [0, 2 big), and stays there under "subtract big if it
    fits, then double". j + 1 turns leave (v mod M) 2^(j+1), which the multiplier divides exactly.
    """
    with asm.routine(f"reduce_{suffix}"):
        with asm.block() as b:
            b.store("v", b.integer("v") + b.constant(f"big_{suffix}", 0))
        with asm.loop(ring.excess_bits + 1) as b:
            v, big = b.integer("v"), b.constant(f"big_{suffix}", 0)
            [rest] = b.choose(v, big, [(v, v - big)])
            b.store("v", rest.twice())
        with asm.block(ring) as b:
            b.store("v", b.integer("v") * b.constant(f"unshift_{suffix}", 0))


def _invert(asm: Assembler, ring: Ring, suffix: str, one: str) -> None:
    """v^(M-2), which is 1 / v by Fermat, or 0 for 0. It overwrites the table x0 to x7."""
    with asm.routine(f"invert_{suffix}"):
        with asm.block(ring) as b:
            powers = [b.constant(one), b.load("v")]
            for i in range(2, 1 << WINDOW_BITS):
                powers.append(powers[i // 2] * powers[i - i // 2])
            for i, power in enumerate(powers):
                b.store(f"x{i}", power)
            b.store("v", b.constant(one))
            b.store("exponent", b.constant(f"fermat_{suffix}", 0))
        with asm.loop(_windows(ring), ring) as b:
            v, exponent = b.load("v"), b.integer("exponent")
            for _ in range(WINDOW_BITS):
                v, exponent = v * v, b.shift(exponent)
            b.store("v", v * b.look_up(b.load("x0")))
            b.store("exponent", exponent)


def _windows(ring: Ring) -> int:
    return ceil_div(ring.modulus.bit_length(), WINDOW_BITS)


def write_wipe(asm: Assembler, zero: str) -> None:
    """Zeros into every register, then through the multiplier. Its start clears the flag and the digit."""
    with asm.routine("wipe", Flow.STOP):
        with asm.block() as b:
            for register in REGISTERS:
                b.store(register, b.constant(zero))
        with asm.block(asm.plan.field) as b:
            b.store("v", b.load("v") * b.load("v"))
