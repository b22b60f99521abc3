"""The shape of `cp_modmul_karatsuba` at a given width: its multipliers, its latency and its adders."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from coprime.cores.common.frames import ceil_div, split_words

Dsp = Literal["27x27", "27x18", "25x18", "18x18"]

MAX_LIMB: dict[str, int] = {"27x27": 26, "27x18": 17, "25x18": 17, "18x18": 17}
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


@cache
def multipliers(width: int, limb: int) -> int:
    """The hardware multipliers in a product of two variables."""
    if is_leaf(width, limb):
        parts = ceil_div(width, limb)
        return parts * (parts + 1) // 2
    return sum(multipliers(part, limb) for part in part_widths(width))


@cache
def cycles(width: int, limb: int) -> int:
    """The least latency."""
    if is_leaf(width, limb):
        return 4 + sum_cycles(2 * width, 3) if width > 2 * limb else 3 + sum_cycles(2 * width, 2)
    half, _, middle = parts = part_widths(width)
    start = max(0, sum_cycles(middle, 2) - 2)
    return start + max(cycles(part, limb) for part in parts) + sum_cycles(2 * width - half, 4)


@cache
def adder_bits(width: int, limb: int) -> int:
    """Roughly, the LUTs in the adders and delay lines around the multipliers."""
    if is_leaf(width, limb):
        parts = ceil_div(width, limb)
        return width * (4 * parts - 3)
    return 6 * width + sum(adder_bits(part, limb) for part in part_widths(width))


def sweet_spot(width: int, limb: int) -> int:
    """The greatest width below this one that takes fewer multipliers, or 0."""
    needed = multipliers(width, limb)
    return next((less for less in range(width - 1, 0, -1) if multipliers(less, limb) < needed), 0)


def leaves(width: int, limb: int) -> tuple[int, int]:
    """The levels of recursion above the widest leaf, and that leaf's width."""
    levels = 0
    while not is_leaf(width, limb):
        levels, width = levels + 1, part_widths(width)[2]
    return levels, width


def fixed_multipliers(width: int, limb: int, constants: list[int]) -> int:
    """The hardware multipliers that multiply one variable by each of several constants.

    Sparse factors take none, and synthesis merges two that have the same operand and factor.
    """
    if not is_leaf(width, limb):
        half, high, middle = part_widths(width)
        lows = [constant & ((1 << half) - 1) for constant in constants]
        highs = [constant >> half for constant in constants]
        sums = [low + high for low, high in zip(lows, highs, strict=True)]
        return sum(fixed_multipliers(w, limb, c) for w, c in ((half, lows), (high, highs), (middle, sums)))
    return len({factor for constant in constants for factor in _dense_factors(width, limb, constant)})


def _dense_factors(width: int, limb: int, constant: int) -> Iterator[tuple[int, int, int]]:
    parts = ceil_div(width, limb)
    limbs = split_words(constant, ceil_div(width, parts), parts)
    for i in range(parts):
        for j in range(i + 1):
            factor = limbs[i] if i == j else limbs[j] - limbs[i]
            size = abs(factor)
            if size.bit_count() > 2 and (size + (size & -size)).bit_count() > 1:
                yield i, j, factor
