# SPDX-License-Identifier: Apache-2.0
"""The lean architecture's constants. Every factor that can be merged into another one is.

With R = 2^18, beta the digit factors of base B, and each product and each fold dividing by R:

    base A    x = fold(sum of z_j * [weight_j R])                      plain residues
              y = x * x' * [-alpha R^2 / n]                            digits of V = -X X' / n
    base B    w = fold(sum of y_i * [weight_i beta R^2 / A])
              z = w * [n]  -  z * z' * [-R^2 / (beta A)]               digits of (X X' + V n) / A
"""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from coprime.cores.rns.bases import Base, BasePair
from coprime.cores.rns.lean.bases import (
    GAP_BITS,
    RADIX,
    RESIDUE_BITS,
    cofactors,
    digit_factors,
    key_factors,
    signed_field,
)
from coprime.cores.rns.lean.shape import WORD_BITS, Shape
from coprime.model.design import Rom
from coprime.model.frames import join_words


class Constant(IntEnum):
    """The vectors in the constants ROM. The first and the last are in base A, and the others in B."""

    FOLD_A = 0
    FOLD_B = 1
    PRODUCT = 2
    SHIFT = 3
    RESCALE = 4
    ONE = 5
    KEY_FACTOR = 6


def constant_roms(bases: BasePair, shape: Shape) -> dict[str, Rom]:
    """Every ROM but the two programs."""
    return {
        "matrix": Rom(shape.lanes * RESIDUE_BITS, list(_matrix_rows(bases, shape))),
        "extract": Rom(shape.block * WORD_BITS, _extraction_rows(bases.b, shape)),
        "constants": Rom(RESIDUE_BITS, _constants(bases, shape)),
        "moduli": Rom(RESIDUE_BITS + GAP_BITS, _moduli(bases, shape)),
    }


def _matrix_rows(bases: BasePair, shape: Shape) -> Iterator[int]:
    a, b = bases.a, bases.b
    into_b = [factor * RADIX for factor in digit_factors(b)]
    over_a = [factor * RADIX * pow(a.product, -1, m) for factor, m in zip(into_b, b.moduli, strict=True)]
    for columns in (_extension(a, b, over_a), _extension(b, a, [RADIX] * len(a))):
        for number, group in enumerate(shape.groups):
            yield from _rows([columns[element] for element in group], shape.digits(number))
    columns = [[0] * shape.block] + [
        [signed_field(factor << (WORD_BITS * word), m) for word in range(shape.block)]
        for factor, m in zip(into_b, b.moduli, strict=True)
    ]
    for group in shape.groups:
        yield from _rows([columns[element] for element in group], range(shape.block))


def _rows(columns: Sequence[Sequence[int]], digits: range) -> Iterator[int]:
    return (join_words((column[digit] for column in columns), RESIDUE_BITS) for digit in digits)


def _extension(source: Base, target: Base, factors: Sequence[int]) -> list[list[int]]:
    """One column for v and one for each target residue, over the digits v, y_1 .. y_k."""
    *others, last = source.moduli
    for_v = [0, *(-pow(modulus, -1, last) for modulus in others), 1]
    weights = _weights(source)
    return [[signed_field(entry * RADIX, last) for entry in for_v]] + [
        [signed_field(weight % m * factor, m) for weight in weights]
        for factor, m in zip(factors, target.moduli, strict=True)
    ]


def _weights(base: Base) -> list[int]:
    """What the digits v, y_1 .. y_k are multiplied by in the number that they stand for."""
    *others, scale = cofactors(base)
    return [scale, *others, 0]


def _extraction_rows(base: Base, shape: Shape) -> list[int]:
    return [weight % (1 << WORD_BITS * shape.block) for weight in _weights(base)]


def _constants(bases: BasePair, shape: Shape) -> list[int]:
    beta = dict(zip(bases.b.moduli, digit_factors(bases.b), strict=True))
    key_factor = dict(zip(bases.a.moduli, key_factors(bases)[0], strict=True))
    block_bits = WORD_BITS * shape.block
    formulas: dict[Constant, Callable[[int], int]] = {
        Constant.FOLD_A: lambda m: 1 << shape.low_bits,
        Constant.FOLD_B: lambda m: 1 << shape.low_bits,
        Constant.PRODUCT: lambda m: -(RADIX**2) * pow(beta[m] * bases.a.product, -1, m),
        Constant.SHIFT: lambda m: -RADIX * pow(2, -block_bits, m),
        Constant.RESCALE: lambda m: -RADIX * pow(2, block_bits * shape.blocks, m),
        Constant.ONE: lambda m: RADIX * beta[m],
    }
    if shape.checks_constants:
        formulas[Constant.KEY_FACTOR] = lambda m: key_factor[m]
    words = []
    for constant, formula in formulas.items():
        moduli = _element_moduli(bases.a if constant in (Constant.FOLD_A, Constant.KEY_FACTOR) else bases.b)
        words += _padded([signed_field(formula(m), m) for m in moduli], shape)
    return words


def _moduli(bases: BasePair, shape: Shape) -> list[int]:
    words = []
    for base in (bases.a, bases.b):
        gaps = [RADIX - modulus for modulus in _element_moduli(base)]
        words += _padded([pow(gap, -1, RADIX) << GAP_BITS | gap for gap in gaps], shape)
    return words


def _element_moduli(base: Base) -> list[int]:
    return [base.moduli[-1], *base.moduli]


def _padded(vector: list[int], shape: Shape) -> list[int]:
    return vector + [0] * ((1 << shape.index_bits) - len(vector))
