# SPDX-License-Identifier: Apache-2.0
"""The lean architecture's signed OSBE and its bounds, in plain integers."""

from itertools import product
from math import gcd
from random import Random

import gmpy2
import pytest

from coprime.cores.rns import Lean
from coprime.cores.rns.bases import Base
from coprime.cores.rns.lean import bases as lean_bases

HALF = 1 << 17


def digits_for(value, modulus, half=HALF):
    """Every digit that the hardware may hold for a residue."""
    return [digit for digit in (value % modulus, value % modulus - modulus) if -half <= digit < half]


def extensions(base, x, half=HALF):
    """Every number that signed OSBE can make of x's residues."""
    *others, last = base.moduli
    weights = [base.scale // modulus for modulus in others]
    choices = [digits_for(x * pow(w, -1, m), m, half) for w, m in zip(weights, others, strict=True)]
    for digits in product(*choices):
        partial = sum(digit * weight for digit, weight in zip(digits, weights, strict=True))
        for v in digits_for((x - partial) * pow(base.scale, -1, last), last, half):
            yield partial + v * base.scale


@pytest.mark.parametrize("moduli", [(29, 31), (23, 29, 31), (25, 27, 29)])
def test_the_bounds_hold_for_every_value_of_a_five_bit_base(moduli, monkeypatch):
    monkeypatch.setattr(lean_bases, "HALF", 16)
    base = Base(moduli)
    exact, bound = lean_bases.exact_range(base), lean_bases.extension_bound(base)
    assert base.product // 3 < exact < bound < 2 * base.product // 3
    inexact = []
    for x in range(-base.product // 2, base.product // 2 + 1):
        for extended in extensions(base, x, 16):
            assert (extended - x) % base.product == 0 and abs(extended) <= bound
            inexact += [abs(x)] * (extended != x)
    assert exact <= min(inexact) < exact + 2 * base.scale


@pytest.mark.parametrize("bits", [8, 34, 35, 256, 1024])
def test_the_extension_is_exact_for_every_size_of_result(bits):
    base, rng = lean_bases.select_lean_bases(bits).b, Random(bits)
    top = (1 << bits) - 1
    for x in (0, 1, -1, top, -top, *(rng.randint(-top, top) for _ in range(5))):
        assert set(extensions(base, x)) == {x}


@pytest.mark.parametrize(
    ("bits", "channels"), [(8, 2), (34, 2), (35, 3), (1024, 57), (2048, 114), (4096, 228)]
)
def test_the_bases_are_the_smallest_that_keep_a_product_below_n(bits, channels):
    bases = lean_bases.select_lean_bases(bits)
    assert bases.channels == channels
    assert all(gmpy2.is_prime(m) and 0 < (1 << 18) - m < 1 << 13 for m in bases.a.moduli + bases.b.moduli)
    assert gcd(bases.a.product, bases.b.product) == 1
    n = (1 << bits) - 1
    assert (n - 1) ** 2 + lean_bases.extension_bound(bases.a) * n < n * bases.a.product
    assert n <= lean_bases.exact_range(bases.b)


def test_a_host_can_compute_the_key_constants_from_the_manifest_alone():
    spec = Lean(bits=200)
    known = spec.derived_values()
    n = (1 << 200) - 75
    square = int(known["A"], 16) ** 2 % n
    in_a = list(zip(known["key_factors_a"], known["base_a"], strict=True))
    in_b = list(zip(known["key_factors_b"], known["base_b"], strict=True))
    expected = {
        "key_a": [(factor * pow(n, -1, m), m) for factor, m in in_a],
        "key_b": [(n, m) for _, m in in_b],
        "square_a": [(square, m) for _, m in in_a],
        "square_b": [(factor * square, m) for factor, m in in_b],
    }
    constants = spec.key_constants(n)
    assert constants.keys() == expected.keys()
    for name, fields in constants.items():
        for field, (value, modulus) in zip(fields, expected[name], strict=True):
            assert 0 <= field < 2 * HALF and ((field ^ HALF) - HALF - value) % modulus == 0
