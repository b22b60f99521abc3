# SPDX-License-Identifier: Apache-2.0
"""The shape of the multiplier and of the registers, and the bounds that make them large enough."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from coprime.cores.ecc.isa import COMB_BITS, WINDOW_BITS
from coprime.model.devices import Dsp, dsp_ports
from coprime.model.frames import ceil_div

OPERAND_WEIGHT = 16
"""The most that an operand of a product may weigh. A value of weight w is at most w `Ring.unit` in size."""
HELD_WEIGHT = OPERAND_WEIGHT // 4
"""The most that a value may weigh between blocks. Reducing one doubles a bound that is up to twice that."""


@dataclass(frozen=True)
class Ring:
    """Montgomery arithmetic modulo the field's prime or the group's order, as `cp_ecc_multiplier` does it."""

    modulus: int
    digit_bits: int
    lag: int
    operand_bits: int
    """The length of the longer of the prime and the order."""

    @cached_property
    def fold(self) -> int:
        return pow(2, -self.digit_bits * self.lag, self.modulus)

    @cached_property
    def multiple(self) -> int:
        """The multiple of the modulus that a product adds Q / R times, and so less than once."""
        return (self.fold << self.digit_bits * self.lag) - 1

    @cached_property
    def unit(self) -> int:
        """No product, constant or checked operand is larger in size."""
        return self.multiple + max(self.multiple, 2 << self.operand_bits)

    @cached_property
    def lift(self) -> int:
        """A multiple of the modulus that no operand of a product exceeds in size."""
        return ceil_div(OPERAND_WEIGHT * self.unit, self.modulus) * self.modulus

    @cached_property
    def digits(self) -> int:
        """Enough that |a b| / R + `multiple` is at most `unit`."""
        least_r = ceil_div(self.lift**2, self.unit - self.multiple)
        return ceil_div(least_r.bit_length(), self.digit_bits)

    @property
    def r(self) -> int:
        """Montgomery's factor."""
        return 1 << self.digits * self.digit_bits

    @cached_property
    def excess_bits(self) -> int:
        """The least j for which modulus 2^j exceeds any held value."""
        return (HELD_WEIGHT * self.unit // self.modulus).bit_length()

    @property
    def unshift(self) -> int:
        """A product with this divides by 2^(`excess_bits` + 1)."""
        return self.r >> self.excess_bits + 1

    def montgomery(self, value: int) -> int:
        """`value` in Montgomery's form."""
        return value * self.r % self.modulus


@dataclass(frozen=True)
class Plan:
    """The hardware for some moduli, with `passes` cycles to each row of a product."""

    p: int
    order: int
    """p again where there is no arithmetic modulo an order."""
    dsp: Dsp
    passes: int

    @classmethod
    def within(cls, p: int, order: int, dsp: Dsp, lanes: int) -> "Plan":
        """The fastest plan with at most `lanes` multipliers, which must be 2 or more."""
        plans = (cls(p, order, dsp, passes) for passes in count(1))
        return next(plan for plan in plans if plan.multipliers <= lanes)

    @cached_property
    def bits(self) -> int:
        return max(self.p, self.order).bit_length()

    @property
    def words(self) -> int:
        """The beats of an operand."""
        return ceil_div(self.bits, 32)

    # ---- The multiplier ----

    @cached_property
    def digit_bits(self) -> int:
        """Both ports lose a bit to the sign, and a limb must be the longer. Small curves gain by less."""
        wide, narrow = dsp_ports(self.dsp)
        return min(narrow - 1, wide - 2, self.bits // 2 + 2)

    @cached_property
    def field(self) -> Ring:
        return self._ring(self.p)

    @cached_property
    def scalars(self) -> Ring:
        return self._ring(self.order)

    def _ring(self, modulus: int) -> Ring:
        return Ring(modulus, self.digit_bits, 2 if self.passes == 1 else 1, self.bits)

    @cached_property
    def value_bits(self) -> int:
        """The bits, sign included, of an operand of a product."""
        return max(max(ring.lift, ring.unshift) for ring in (self.field, self.scalars)).bit_length() + 1

    @cached_property
    def limb_bits(self) -> int:
        return min(dsp_ports(self.dsp)[0], self.value_bits) - 1

    @cached_property
    def cells(self) -> int:
        return ceil_div(self.value_bits - 1, self.limb_bits * self.passes)

    @property
    def multipliers(self) -> int:
        """Two in each cell, but one in a cell that lies above every bit of the moduli."""
        return self.cells + min(self.cells, ceil_div(self.bits, self.limb_bits))

    def period(self, ring: Ring) -> int:
        """The least cycles between two products: their rows, or the time that one must stand to be taken."""
        return max(self._row_cycles(ring), self.chunks + self.passes - 1)

    def latency(self, ring: Ring) -> int:
        """The cycles from the instruction that starts a product to the first that may take it."""
        return self.chunks + 4 + self._row_cycles(ring)

    def _row_cycles(self, ring: Ring) -> int:
        return self.passes * (ring.digits + ring.lag)

    # ---- The registers ----

    @cached_property
    def scalar_bit(self) -> int:
        """The length to which scalars and exponents are padded: whole windows, and a whole comb."""
        return max(ceil_div(self.bits, step) * step for step in (WINDOW_BITS, COMB_BITS))

    @cached_property
    def chunk_bits(self) -> int:
        """Wide enough that about four instructions pass during a product."""
        return 64 if self.passes == 1 and self.words > 1 else 32

    @cached_property
    def chunks(self) -> int:
        """Room for the sum of two operands of a product or of a frame, and for `seen`, with a sign."""
        bits = max(self.value_bits + 1, 32 * self.words + 2, self.bits + self.bits.bit_length() + 1)
        return max(4, ceil_div(bits, self.chunk_bits))
