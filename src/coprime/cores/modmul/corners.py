# SPDX-License-Identifier: Apache-2.0
"""Operands that reach the edges of the fine reduction, the largest sums and the longest carries."""

from collections.abc import Iterator
from math import gcd
from random import Random
from statistics import median_low

from coprime.cores.modmul.chains import LANE
from coprime.cores.modmul.model import coarse_sum, folded, heaviest_address
from coprime.cores.modmul.plan import Plan

_TRIES = 200
_STARTS = 32


def corner_pairs(plan: Plan) -> Iterator[tuple[int, int]]:
    """Pairs of operands, the most telling first."""
    m, ones, half = plan.modulus, (1 << plan.bits) - 1, 1 << (plan.n - 1)
    rng = Random(0)
    yield ones, ones
    yield m - 1, m - 1
    yield m, rng.getrandbits(plan.bits)  # The second candidate is 0.
    yield with_residue(plan, m - 1, rng)  # The second candidate is -1.
    yield rng.getrandbits(plan.bits), rng.getrandbits(plan.bits)
    yield from ((0, ones), (1, m), (1, m - 1), (half, 1), (half - 1, 1), (ones, 1), (m, m))
    yield from window_edges(plan, rng)
    top = 1 << (plan.bits - 1)
    yield from ((top, top), (top + 1, top - 1), (ones, top + 1))
    for _ in range(24):
        yield long_runs(plan.bits, rng), long_runs(plan.bits, rng)
    yield largest_sum(plan, rng)


def with_residue(plan: Plan, residue: int, rng: Random) -> tuple[int, int]:
    """Random operands whose product has this residue."""
    while gcd(a := rng.getrandbits(plan.bits), plan.modulus) != 1:
        pass
    return a, residue * pow(a, -1, plan.modulus) % plan.modulus


def window_edges(plan: Plan, rng: Random) -> Iterator[tuple[int, int]]:
    """Operands whose coarse sum is the first value of a window of the fine reduction, then the last.

    Chains hide their carries from the window, so they also get the last value with one carry hidden.
    """
    sample = median_low(coarse_sum(plan, rng.getrandbits(2 * plan.bits)) for _ in range(9))
    typical = max(1, sample >> plan.window_lsb) << plan.window_lsb
    hidden = [typical - 1 + (1 << (plan.lanes - 1) * LANE)] if plan.chained and plan.lanes > 1 else []
    for edge in (typical, typical - 1, *hidden):
        # The residue is chosen; the multiple of the modulus that comes with it is luck.
        pairs = (with_residue(plan, edge % plan.modulus, rng) for _ in range(_TRIES))
        found = next(((a, b) for a, b in pairs if coarse_sum(plan, a * b) == edge), None)
        if found:
            yield found


def largest_sum(plan: Plan, rng: Random) -> tuple[int, int]:
    """Operands whose coarse sum is near its bound, where random ones give about half of it."""
    ones, wanted = (1 << plan.bits) - 1, heaviest_address(plan)

    def steered(product: int) -> int:
        """A factor of `ones` that gives the product's top half, with the wanted address moved into it."""
        address, _ = folded(plan, product)
        for i, exponent in enumerate(plan.exponents):
            product += ((wanted >> i & 1) - (address >> i & 1)) << exponent
        return ((product >> plan.bits) + 1) & ones

    # A move that carries out of a fold's low part spoils the address, so the best of several is taken.
    factors = (steered(rng.getrandbits(2 * plan.bits)) for _ in range(_STARTS))
    return max(factors, key=lambda a: coarse_sum(plan, a * ones)), ones


def long_runs(bits: int, rng: Random) -> int:
    """A number made of a few runs of ones and zeros, whose products ripple carries through whole slices."""
    value = 0
    for _ in range(rng.randint(1, 5)):
        value ^= (1 << rng.choice((bits, rng.randint(1, bits), rng.randint(1, bits)))) - 1
    return value
