# SPDX-License-Identifier: Apache-2.0
"""The shape of `cp_modmul_karatsuba` at a given width: its multipliers, its latency and its adders."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from coprime.model.frames import ceil_div, split_words

MAX_LIMB: dict[str, int] = {"27x27": 26, "27x18": 17, "25x18": 17, "18x18": 17, "16x16": 15}
"""Karatsuba multiplies signed differences of limbs, so a limb is one bit short of the narrower port."""


def sum_cycles(width: int, terms: int) -> int:
    """The latency of `cp_sliced_sum`."""
    slices = max(1, ceil_div(width - 8, 64))
    return terms - 1 + (slices - 1 if slices <= 2 else 2 if slices <= 8 else 3)


def is_leaf(width: int, limb: int) -> bool:
    """Whether one leaf takes no more multipliers than another level of recursion."""
    return width <= 3 * limb or 4 * limb - 2 < width <= 5 * limb


def part_widths(width: int) -> tuple[int, int, int]:
    """The widths of the low, high and middle products of one level."""
    half = ceil_div(width, 2)
    return half, width - half, half + 1


def multipliers(width: int, limb: int) -> int:
    """The hardware multipliers in a product of two variables."""
    return len(variable_sizes(width, limb))


@cache
def cycles(width: int, limb: int) -> int:
    """The least latency."""
    if is_leaf(width, limb):
        return 4 + sum_cycles(2 * width, 3) if width > 2 * limb else 3 + sum_cycles(2 * width, 2)
    return level_cycles(width) + max(cycles(part, limb) for part in part_widths(width))


def level_cycles(width: int) -> int:
    """What one level of recursion adds to the latency of its parts."""
    half, _, middle = part_widths(width)
    return max(0, sum_cycles(middle, 2) - 2) + sum_cycles(2 * width - half, 4)


@cache
def adder_bits(width: int, limb: int) -> int:
    """Roughly, the LUTs in the adders and delay lines around the multipliers."""
    if is_leaf(width, limb):
        parts = ceil_div(width, limb)
        return width * (4 * parts - 3)
    return level_adder_bits(width) + sum(adder_bits(part, limb) for part in part_widths(width))


def level_adder_bits(width: int) -> int:
    """Roughly, the LUTs that one level of recursion adds to those of its parts."""
    return 6 * width


def sweet_spot(width: int, limb: int) -> int:
    """The greatest width below this one that takes fewer multipliers, or 0."""
    needed = multipliers(width, limb)
    return next((less for less in range(width - 1, 0, -1) if multipliers(less, limb) < needed), 0)


def widest_leaf(width: int, limb: int) -> tuple[int, int]:
    """The levels of recursion above the widest leaf, and that leaf's width."""
    levels = 0
    while not is_leaf(width, limb):
        levels, width = levels + 1, part_widths(width)[2]
    return levels, width


@cache
def variable_sizes(width: int, limb: int) -> tuple[int, ...]:
    """The operand width of each hardware multiplier in a product of two variables."""
    if not is_leaf(width, limb):
        return tuple(size for part in part_widths(width) for size in variable_sizes(part, limb))
    return tuple(size for _, _, size in _leaf_operands(width, limb, width))


def fixed_sizes(width: int, limb: int, used: int, constants: Sequence[int]) -> list[int]:
    """The wider operand's width, for each hardware multiplier in a `used`-bit variable times each constant.

    Sparse factors take no multiplier, and synthesis merges two that have the same operand and factor.
    """
    if not is_leaf(width, limb):
        half, high, middle = part_widths(width)
        lows = [constant & ((1 << half) - 1) for constant in constants]
        highs = [constant >> half for constant in constants]
        sums = [low + high for low, high in zip(lows, highs, strict=True)]
        parts = ((half, half, lows), (high, used - half, highs), (middle, middle, sums))
        return [size for part, bits, values in parts for size in fixed_sizes(part, limb, bits, values)]
    count, step = _limbs(width, limb)
    limbs = [split_words(constant, step, count) for constant in constants]
    sizes = []
    for i, j, size in _leaf_operands(width, limb, used):
        for factor in {y[i] if i == j else y[j] - y[i] for y in limbs} - {0}:
            odd = abs(factor) // (factor & -factor)
            if odd.bit_count() > 2 and (odd + 1).bit_count() > 1:
                sizes.append(max(size, odd.bit_length() + (i != j)))
    return sizes


def dsp_blocks(sizes: Iterable[int], dsp: str) -> int:
    """The DSP blocks for these multipliers. An Intel block holds two of 18 bits or three of 9."""
    sixths = (6 if dsp != "27x27" or size > 18 else 3 if size > 9 else 2 for size in sizes)
    return ceil_div(sum(sixths), 6)


def _limbs(width: int, limb: int) -> tuple[int, int]:
    """How many limbs a leaf has, and how wide they are."""
    count = ceil_div(width, limb)
    return count, ceil_div(width, count)


def _leaf_operands(width: int, limb: int, used: int) -> Iterator[tuple[int, int, int]]:
    """Each pair of limbs j <= i, with the width of the limb or the signed difference that it multiplies."""
    count, step = _limbs(width, limb)
    for i in range(count):
        yield from ((i, j, step + 1) for j in range(i))
        yield i, i, min(step, used - i * step)
