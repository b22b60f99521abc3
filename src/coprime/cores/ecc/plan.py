# SPDX-License-Identifier: Apache-2.0
"""The shape of the multiplier and of the registers, and the bounds that make them large enough."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from coprime.cores.ecc.curves import Curve
from coprime.model.devices import Dsp, dsp_ports
from coprime.model.frames import ceil_div, split_words

OPERAND_WEIGHT = 16
"""An operand of a product is at most this many `Ring.unit` in size."""
REDUCIBLE_WEIGHT = OPERAND_WEIGHT // 4
"""A value to be reduced is at most this many. Reducing doubles a bound that is up to twice that."""
NO_FOLD = 255
"""The source of a cell whose limbs of FOLD are all zero."""


@dataclass(frozen=True)
class Ring:
    """Montgomery arithmetic modulo the field's prime or the group's order, as `cp_ecc_multiplier` does it."""

    modulus: int
    digit_bits: int
    lag: int
    operand_bits: int
    """`unit` is at least twice 2 to this power."""

    @cached_property
    def fold(self) -> int:
        return pow(2, -self.digit_bits * self.lag, self.modulus)

    @cached_property
    def multiple(self) -> int:
        """The multiple of the modulus that a product adds Q / R times, and so less than once."""
        return (self.fold << self.digit_bits * self.lag) - 1

    @cached_property
    def unit(self) -> int:
        """No product is larger in size."""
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
        """The least j for which modulus 2^j exceeds any value that may be reduced."""
        return (REDUCIBLE_WEIGHT * self.unit // self.modulus).bit_length()

    @property
    def unshift(self) -> int:
        """A product with this divides by 2^(`excess_bits` + 1)."""
        return self.r >> self.excess_bits + 1

    def montgomery(self, value: int) -> int:
        """`value` in Montgomery's form."""
        return value * self.r % self.modulus


@dataclass(frozen=True)
class Plan:
    """The hardware for some curves, with `passes` cycles to each row of a product."""

    curves: tuple[Curve, ...]
    dsp: Dsp
    passes: int

    @classmethod
    def within(cls, curves: tuple[Curve, ...], dsp: Dsp, lanes: int) -> "Plan":
        """The fastest plan with at most `lanes` multipliers, which must be 2 or more."""
        plans = (cls(curves, dsp, passes) for passes in count(1))
        return next(plan for plan in plans if plan.multipliers <= lanes)

    @cached_property
    def parts(self) -> dict[str, "Part"]:
        """Each curve's use of the hardware, by its name."""
        return {curve.name: Part(self, curve) for curve in self.curves}

    @cached_property
    def longest(self) -> "Part":
        return max(self.parts.values(), key=lambda part: (part.chunks, part.curve.bits))

    @cached_property
    def rings(self) -> list[tuple["Part", Ring]]:
        """In the order of the hardware's table. The first is the longest curve's field, for the wipe."""
        parts = dict.fromkeys([self.longest, *self.parts.values()])
        return [(part, ring) for part in parts for ring in dict.fromkeys((part.field, part.scalars))]

    @cached_property
    def bits(self) -> int:
        return max(curve.bits for curve in self.curves)

    @cached_property
    def chunk_bits(self) -> int:
        """Of the adder and the memories. Wide enough that about four instructions pass during a product."""
        return 64 if self.passes == 1 and self.bits > 32 else 32

    @cached_property
    def digit_bits(self) -> int:
        """Both ports lose a bit to the sign, and a limb must be the longer. Small curves gain by less."""
        wide, narrow = dsp_ports(self.dsp)
        return min(narrow - 1, wide - 2, self.bits // 2 + 2)

    @cached_property
    def value_bits(self) -> int:
        return max(part.value_bits for part in self.parts.values())

    @cached_property
    def limb_bits(self) -> int:
        return min(dsp_ports(self.dsp)[0], self.value_bits) - 1

    @cached_property
    def cells(self) -> int:
        return ceil_div(self.value_bits - 1, self.limb_bits * self.passes)

    @property
    def multipliers(self) -> int:
        """Two in each cell, but one in a cell that lies above every bit of the moduli. Some may be shared."""
        return self.cells + min(self.cells, ceil_div(self.bits, self.limb_bits))

    @cached_property
    def fold_sources(self) -> tuple[list[int], list[bool]]:
        """SOURCES and APART of `cp_ecc_folds`, which says what they are for."""
        limbs = [split_words(ring.fold, self.limb_bits, self.passes * self.cells) for _, ring in self.rings]
        sources, apart = list(range(self.cells)), [False] * self.cells
        alike: dict[tuple[int, ...], list[int]] = {}
        for cell in range(self.cells):
            own = tuple(limb for each in limbs for limb in each[cell :: self.cells])
            if not any(own):
                sources[cell] = NO_FOLD
            elif self.passes == 1:
                alike.setdefault(own, []).append(cell)
        for cells in alike.values():
            if sum(1 << self.limb_bits * cell for cell in cells) % 3 == 0:
                apart[cells.pop()] = True
            for cell in cells:
                sources[cell] = cells[0]
        return sources, apart


@dataclass(frozen=True)
class Part:
    """One curve on a plan's hardware. Its products have its own rows, and its values its own chunks."""

    plan: Plan
    curve: Curve

    @cached_property
    def field(self) -> Ring:
        return self._ring(self.curve.p, self.curve.bits)

    @cached_property
    def scalars(self) -> Ring:
        """Its unit is so large that any hash that a frame can carry may be multiplied as it is."""
        return self._ring(self.curve.order, max(self.curve.bits, 32 * self.curve.words - 3))

    def _ring(self, modulus: int, operand_bits: int) -> Ring:
        return Ring(modulus, self.plan.digit_bits, 2 if self.plan.passes == 1 else 1, operand_bits)

    @cached_property
    def value_bits(self) -> int:
        """The bits, sign included, of an operand of a product."""
        return max(max(ring.lift, ring.unshift) for ring in (self.field, self.scalars)).bit_length() + 1

    @cached_property
    def chunks(self) -> int:
        """Room for the sum of two operands of a product, and for a scalar padded to whole digits."""
        return max(4, ceil_div(max(self.value_bits + 1, self.curve.bits + 8), self.plan.chunk_bits))

    @property
    def register_bits(self) -> int:
        return self.chunks * self.plan.chunk_bits

    def period(self, ring: Ring) -> int:
        """The least cycles between two products: their rows, or the time that one must stand to be taken."""
        return max(self._row_cycles(ring), self.chunks + self.plan.passes - 1)

    def latency(self, ring: Ring) -> int:
        """The cycles from the instruction that starts a product to the first that may take it."""
        return self.chunks + 4 + self._row_cycles(ring)

    def _row_cycles(self, ring: Ring) -> int:
        return self.plan.passes * (ring.digits + ring.lag)
