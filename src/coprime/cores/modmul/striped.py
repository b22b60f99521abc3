# SPDX-License-Identifier: Apache-2.0
"""The shape of `cp_modmul_karatsuba` with striped leaves: its multipliers, its latency and its LUTs."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from coprime.cores.modmul.multiplier import MAX_LIMB, level_adder_bits, level_cycles, part_widths, sum_cycles
from coprime.model.devices import Dsp, dsp_ports
from coprime.model.frames import ceil_div

MAX_WIDTH = 51
"""The widest leaf."""
AMD = ("25x18", "27x18")
"""The blocks with one wider port, which also hold the adders of a stripe."""

_SHIFT_CYCLES = 3  # A delay of this many cycles or more is a LUT for each bit, and a shorter one is free.


def stripe_bits(dsp: Dsp) -> int:
    """The wider port without its sign."""
    return dsp_ports(dsp)[0] - 1


def most_stripes(width: int) -> int:
    """So many stripes leave no leaf short, since none has a use for more than three."""
    return 3 if width <= MAX_WIDTH else 3 * most_stripes(part_widths(width)[2])


@dataclass(frozen=True)
class Leaf:
    """One `cp_modmul_striped_leaf`."""

    width: int
    dsp: Dsp
    stripes: int

    @property
    def limbs(self) -> int:
        """The multipliers in each stripe."""
        return ceil_div(self.width, MAX_LIMB[self.dsp])

    @property
    def rows(self) -> int:
        """The rows of LUTs for the bits that the stripes leave."""
        left = self.width - self.stripes * stripe_bits(self.dsp)
        return 0 if left <= 0 else (left - (self.stripes > 0)) // 2 + 1

    @property
    def sizes(self) -> list[int]:
        """The wider operand's width, for each hardware multiplier."""
        stripe, limb = stripe_bits(self.dsp), ceil_div(self.width, self.limbs)
        xs = [min(stripe, self.width - t * stripe) for t in range(self.stripes)]
        if xs and self.rows:
            xs[-1] += 1
        return [max(x, min(limb, self.width - i * limb)) for x in xs for i in range(self.limbs)]

    @cached_property
    def term_cycles(self) -> list[int]:
        """For each stripe, and for the rows, the least latency of the leaf that it allows."""
        own = [self.limbs + 2] * self.stripes + [self.rows] * (self.rows > 0)
        adding = sum_cycles(2 * self.width, len(own)) if len(own) > 1 else 0
        return [cycles + adding - max(0, t - 1) for t, cycles in enumerate(own)]

    def luts(self, cycles: int) -> int:
        """An estimate, where the leaf is given this latency."""
        terms = len(self.term_cycles)
        adders = sum(2 * self.width - t * stripe_bits(self.dsp) for t in range(1, terms))
        chains = (
            0
            if self.dsp in AMD
            else self.stripes * (self.limbs - 1) * (stripe_bits(self.dsp) + self.width // 2)
        )
        waits = sum(
            3 * self.width // 2 for own in self.term_cycles if cycles - own + self.limbs >= _SHIFT_CYCLES + 1
        )
        return self.rows * (self.width + 6) + adders + chains + waits


@dataclass(frozen=True)
class Tree:
    """The leaves, each with how often it occurs, and what the levels above them add."""

    leaves: Counter[Leaf]
    cycles: int
    levels: int
    adder_bits: int

    @cached_property
    def sizes(self) -> list[int]:
        """The wider operand's width, for each hardware multiplier."""
        return [size for leaf, count in self.leaves.items() for size in leaf.sizes * count]

    @cached_property
    def luts(self) -> int:
        """An estimate. All leaves wait for the slowest."""
        slowest = max(max(leaf.term_cycles) for leaf in self.leaves)
        return self.adder_bits + sum(count * leaf.luts(slowest) for leaf, count in self.leaves.items())


@lru_cache(maxsize=4096)
def tree(width: int, dsp: Dsp, max_stripes: int) -> Tree:
    """The multiplier for two numbers of `width` bits."""
    if width <= MAX_WIDTH:
        stripe = stripe_bits(dsp)
        worth = max(1, ceil_div(width - 1 - stripe // 2, stripe))
        leaf = Leaf(width, dsp, min(max_stripes, worth))
        return Tree(Counter([leaf]), max(leaf.term_cycles), 0, 0)
    parts = [tree(part, dsp, (max_stripes + i) // 3) for i, part in enumerate(part_widths(width))]
    return Tree(
        sum((part.leaves for part in parts), Counter()),
        level_cycles(width) + max(part.cycles for part in parts),
        1 + max(part.levels for part in parts),
        level_adder_bits(width) + sum(part.adder_bits for part in parts),
    )
