# SPDX-License-Identifier: Apache-2.0
"""Scalars as signed odd digits, for windows and for combs.

An odd k with |k| < 2^L is the sum of +-2^i over all i below L: the sign is + where bit i + 1 of
k + 2^L - 1 is set. So any group of those bits is an odd digit, and never zero. Its first bit gives its sign,
and the others, each compared with the first, the entry of a table that holds only the positive digits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.block import Block
from coprime.cores.ecc.isa import INDEX_BITS, Op
from coprime.cores.ecc.plan import Part
from coprime.model.frames import ceil_div

_ROM_BITS = 32768
"""Two block RAMs of 18 kbit, without their parity bits."""
_OTHER_CONSTANTS = 24


@dataclass(frozen=True)
class Digits:
    """A scalar of up to `length` bits, taken `bits` at a time: neighbours, or in a comb `turns` apart."""

    length: int
    bits: int
    is_comb: bool

    @property
    def turns(self) -> int:
        return ceil_div(self.length, self.bits)

    @property
    def registers(self) -> list[str]:
        """Where each bit of a digit comes from, the top one first."""
        return [f"k{i if self.is_comb else 0}" for i in range(self.bits)]

    @property
    def entries(self) -> list[int]:
        """The positive digits, in the order of their table. The last is the largest."""
        step = self.turns if self.is_comb else 1
        size = 1 << self.bits - 1
        return [
            sum((2 * (i >> j & 1) - 1) << j * step for j in range(self.bits)) for i in range(size, 2 * size)
        ]

    def begin(self, asm: Assembler) -> None:
        """Line up the odd scalar in k0 for `next_digit`."""
        padded = self.bits * self.turns
        asm.define({f"2^{padded}-1": (1 << padded) - 1})
        with asm.block() as b:
            b["k0"] = b["k0"] + b[f"#2^{padded}-1"]
        shift_left(asm, "k0", asm.part.register_bits - 2 - padded)
        for upper, lower in pairwise(dict.fromkeys(self.registers)):
            with asm.block() as b:
                b[lower] = b[upper].shifted()
            shift_left(asm, lower, self.turns - 1)

    def next_digit(self, b: Block) -> None:
        """Set the flag if the digit is positive, and make the ALU's digit its entry."""
        rest = {name: b[name] for name in self.registers}
        for i, name in enumerate(self.registers):
            rest[name] = rest[name].shifted(Op.SCAN_DIGIT if i else Op.SCAN_SIGN)
        b.store(list(rest), list(rest.values()))


def shift_left(asm: Assembler, register: str, bits: int) -> None:
    with asm.loop(bits) as b:
        b[register] = b[register].shifted()


def make_odd(asm: Assembler) -> None:
    """k0 or k0 - order, whichever is odd. From 0 to the order, it stays at most the order in size."""
    with asm.block() as b:
        [b["k0"]] = b.if_odd(b["k0"], [(b["k0"], b["k0"] - b["#n"])])


def combs(part: Part, columns: int) -> Sequence[Digits]:
    """The combs whose table of `columns` constants an entry fits the curve's share of the ROM, widest first.

    A build of several curves has twice the ROM, which those with a comb share.
    """
    sharers = sum(curve.order != curve.p for curve in part.plan.curves)
    room = _ROM_BITS * min(sharers, 2) // max(sharers, 1) // part.register_bits - _OTHER_CONSTANTS
    length = part.curve.order.bit_length()
    widths = (bits for bits in range(INDEX_BITS + 1, 0, -1) if columns << bits - 1 <= room or bits <= 4)
    return [Digits(length, bits, is_comb=True) for bits in widths]
