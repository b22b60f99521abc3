# SPDX-License-Identifier: Apache-2.0
"""A plan: every stage's widths and constants, and the resources and latency that follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise

from coprime.cores.modmul import chains, multiplier, striped
from coprime.cores.modmul.multiplier import MAX_LIMB, sum_cycles
from coprime.model.devices import LUTS_PER_BRAM18, LUTS_PER_DSP, Dsp
from coprime.model.frames import ceil_div, split_words

MAX_FOLDS = 4
BLOCK_BITS = 8
"""Tables with this many address bits or more go in block RAM, and smaller ones in LUTs."""

_TILE_SLACK = 3  # A tile may be this much wider than its operand, where that saves a tile.
_TRIM_SHARE = 16  # A fold gives up at most this share of its width to reach a sweet spot.


@dataclass(frozen=True)
class Fold:
    """One `cp_modmul_fold`: {trimmed, high, low} becomes high * constant + low."""

    trimmed: int
    high: int
    low: int
    tile: int
    tiles: int
    constant: int
    limb: int

    @cached_property
    def sizes(self) -> list[int]:
        """The operand width of each of its hardware multipliers, which depend on the constant."""
        factors = split_words(self.constant, self.tile, self.tiles)
        return multiplier.fixed_sizes(self.tile, self.limb, self.high, factors)

    @property
    def multipliers(self) -> int:
        """How many hardware multipliers it has."""
        return len(self.sizes)

    @property
    def tile_cycles(self) -> int:
        """The latency of its multipliers."""
        return multiplier.cycles(self.tile, self.limb)

    @property
    def cycles(self) -> int:
        """Its latency."""
        return self.tile_cycles + sum_cycles(self.low + 1, 3)

    @property
    def luts(self) -> float:
        """An estimate. A constant needs no pre-adders, and tiles with a zero constant vanish."""
        used = sum(factor != 0 for factor in split_words(self.constant, self.tile, self.tiles))
        return used * (0.85 * multiplier.adder_bits(self.tile, self.limb) + 2 * self.tile) + self.low


@dataclass(frozen=True)
class Plan:
    """The whole datapath for one modulus, operand width, DSP block, fold count and table size."""

    modulus: int
    bits: int
    dsp: Dsp
    fold_count: int
    table_bits: int
    stripes: int | None = None
    """The most stripes in the multiplier's striped leaves, or None for Karatsuba leaves."""
    chained: bool = False
    """Whether the tables form chains. `table_bits` is then that of a link."""
    backpressure: bool = True
    """Whether a queue stands before the output."""

    @property
    def n(self) -> int:
        """The length of the modulus."""
        return self.modulus.bit_length()

    @property
    def limb(self) -> int:
        """The widest limb that one hardware multiplier takes."""
        return MAX_LIMB[self.dsp]

    @property
    def folds(self) -> tuple[Fold, ...]:
        """The folding stages, in order."""
        return _folds(self.modulus, self.bits, self.dsp, self.fold_count)

    @cached_property
    def exponents(self) -> list[int]:
        """For each bit that addresses a table, lowest first, the power of two that it stands for."""
        exponents = list(range(self.n, self.folds[-1].low + 1 if self.folds else 2 * self.bits))
        for fold in reversed(self.folds):
            exponents += range(fold.low + fold.high, fold.low + fold.high + fold.trimmed)
        return exponents

    @cached_property
    def tables(self) -> list[list[int]]:
        """The exponents of each table's address bits."""
        count = len(self.exponents)
        if self.chained:
            starts = list(accumulate(chains.table_sizes(count, self.links), initial=0))
        else:
            starts = [*range(0, count, self.table_bits), count]
        return [self.exponents[start:end] for start, end in pairwise(starts)]

    @cached_property
    def links(self) -> int:
        """The tables in a chain after its head."""
        return chains.link_count(len(self.exponents)) if self.chained else 0

    @property
    def lanes(self) -> int:
        """The lanes in which the tables' words are added. Chains make the top one 16 to 47 bits wide."""
        if self.chained:
            return max(1, (self.n + chains.LANE // 2) // chains.LANE)
        return ceil_div(self.n, chains.LANE)

    @property
    def levels(self) -> int:
        """The bits by which the tables' sum outgrows the modulus; without chains, the depth of its tree."""
        return len(self.tables).bit_length()

    @property
    def tree_levels(self) -> int:
        """The depth of the adder tree."""
        return (
            chains.head_count(len(self.exponents), self.links).bit_length() if self.chained else self.levels
        )

    @property
    def window_lsb(self) -> int:
        """The lowest bit that addresses the fine reduction's ROM, which does not see the chains' carries."""
        # A lane grows by at most the number of tables, and the top lane keeps what it grows by.
        lanes = range(1, self.lanes if self.chained else 1)
        carries = sum(len(self.tables) << lane * chains.LANE for lane in lanes)
        return self.n - 1 if (1 << (self.n - 1)) + carries <= self.modulus + 1 else self.n - 2

    @property
    def striped_tree(self) -> striped.Tree | None:
        """The multiplier, if its leaves are striped."""
        return None if self.stripes is None else striped.tree(self.bits, self.dsp, self.stripes)

    @property
    def multiply_sizes(self) -> Sequence[int]:
        """The operand width of each hardware multiplier in a * b."""
        return (
            self.striped_tree.sizes if self.striped_tree else multiplier.variable_sizes(self.bits, self.limb)
        )

    @property
    def multiply_cycles(self) -> int:
        """The latency of a * b."""
        return self.striped_tree.cycles if self.striped_tree else multiplier.cycles(self.bits, self.limb)

    @property
    def table_cycles(self) -> int:
        """The latency of the tables and their adder tree."""
        if self.chained:
            return 1 + self.links + self.tree_levels
        return 1 + self.levels + sum_cycles(self.n + self.levels, 2)

    @property
    def fine_cycles(self) -> int:
        """The latency of the fine reduction."""
        return 2 + sum_cycles(self.n + 1, 2)

    @property
    def datapath_cycles(self) -> int:
        """The latency without the ports' registers."""
        folding = sum(fold.cycles for fold in self.folds)
        return self.multiply_cycles + folding + self.table_cycles + self.fine_cycles

    @property
    def latency(self) -> int:
        """The predicted `cycles`: the datapath, a register at each port, and the queue."""
        return self.datapath_cycles + (4 if self.backpressure else 2)

    @property
    def multipliers(self) -> int:
        """How many hardware multipliers the netlist has."""
        return len(self.multiply_sizes) + sum(fold.multipliers for fold in self.folds)

    @cached_property
    def dsp_blocks(self) -> int:
        """How many DSP blocks they fill, on the family that `dsp` stands for."""
        sizes = chain(self.multiply_sizes, *(fold.sizes for fold in self.folds))
        return multiplier.dsp_blocks(sizes, self.dsp)

    @cached_property
    def bram18(self) -> int:
        """A bound on the 18-kbit block RAMs, each 512 x 36, 1024 x 18, 2048 x 9 or 4096 x 4."""
        depths = [len(table) for table in self.tables if len(table) >= BLOCK_BITS]
        return sum(ceil_div(self.n, 36 >> max(0, depth - 9)) for depth in depths)

    @property
    def rom_bits(self) -> int:
        """The size of all the tables."""
        return self.n * sum(1 << len(table) for table in self.tables)

    @cached_property
    def luts(self) -> float:
        """Estimated LUTs, for ranking plans."""
        product = self.striped_tree.luts if self.striped_tree else multiplier.adder_bits(self.bits, self.limb)
        multiplying = product + sum(fold.luts for fold in self.folds)
        tables = sum(
            self._table_luts(table, chains.is_link(i, self.links)) for i, table in enumerate(self.tables)
        )
        fine = self.n * (2 * _rom_luts(self.n + self.levels - self.window_lsb, self.dsp) + 3)
        return multiplying + tables + fine

    @property
    def elut(self) -> float:
        """Estimated area, for ranking plans."""
        return self.luts + LUTS_PER_DSP * self.dsp_blocks + LUTS_PER_BRAM18 * self.bram18

    def _table_luts(self, exponents: list[int], shares_luts: bool) -> int:
        """A table and its adder. With a sparse modulus, many columns are zero or repeat their neighbour."""
        powers = _powers_of_two(self.modulus, 2 * self.bits)
        nonzero = distinct = 0
        for exponent in exponents:
            nonzero |= powers[exponent]
            distinct |= powers[exponent] ^ powers[exponent] >> 1
        per_column = (
            _rom_luts(len(exponents), self.dsp) if len(exponents) < BLOCK_BITS and not shares_luts else 0
        )
        return nonzero.bit_count() + per_column * distinct.bit_count()


@lru_cache(maxsize=4)
def _powers_of_two(modulus: int, count: int) -> list[int]:
    return list(accumulate(range(count - 1), lambda power, _: 2 * power % modulus, initial=1))


def _lut_inputs(dsp: str) -> int:
    return 4 if dsp in ("18x18", "16x16") else 6


def _rom_luts(address_bits: int, dsp: str) -> int:
    return 1 << max(0, address_bits - _lut_inputs(dsp))


@lru_cache(maxsize=64)
def _folds(modulus: int, bits: int, dsp: str, count: int) -> tuple[Fold, ...]:
    if count == 0:
        return ()
    earlier = _folds(modulus, bits, dsp, count - 1)
    return (*earlier, _next_fold(modulus, earlier[-1].low + 1 if earlier else 2 * bits, dsp))


def _next_fold(modulus: int, width: int, dsp: str) -> Fold:
    """Algorithm 1 of the paper: halve the excess, or trim to a sweet spot just below, if that is cheaper."""
    n, limb = modulus.bit_length(), MAX_LIMB[dsp]
    half = (width - n) // 2
    full = min(half, n)  # Operands far wider than the modulus must not make tiles wider than the constant.
    shapes = [(0, full)]
    spot = multiplier.sweet_spot(full, limb)
    if full - spot <= full // _TRIM_SHARE:
        shapes.append((width - n - 2 * spot if full == half else 0, spot))

    candidates = []
    for trimmed, high in shapes:
        low = width - trimmed - high
        snug = ceil_div(n, n // high)
        tiles = [limb] if high <= limb else [high, snug] if snug <= high + _TILE_SLACK else [high]
        constant = pow(2, low, modulus)
        candidates += [Fold(trimmed, high, low, tile, ceil_div(n, tile), constant, limb) for tile in tiles]

    luts_per_table_bit = 2 * n / _lut_inputs(dsp)
    return min(candidates, key=lambda f: LUTS_PER_DSP * f.multipliers + f.luts - luts_per_table_bit * f.high)
