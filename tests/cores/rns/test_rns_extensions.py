# SPDX-License-Identifier: Apache-2.0
"""The plain-Python conversions, base extensions and Montgomery multiplication."""

from fractions import Fraction
from math import gcd
from random import Random

import pytest
from hypothesis import given, strategies as st

from coprime import InputError
from coprime.cores.rns import extensions as ext
from coprime.cores.rns.bases import Base, BasePair, select_bases
from coprime.cores.rns.moduli import prime_powers
from coprime.cores.rns.montgomery import Multiplier, Residues, multiply

SMALL = [Base(moduli) for moduli in ((5, 7), (5, 7, 9), (7, 11, 13), (3, 5, 7, 11), (4, 5, 7, 9, 11))]
WIDE = Base((1009, 1013, 1019))


def residues(value, base):
    return [value % m for m in base.moduli]


def osbe_value(x, base, target, exact):
    return ext.from_residues(ext.osbe(residues(x, base), base, target, exact=exact), target)


@pytest.mark.parametrize("base", SMALL, ids=lambda base: str(base.moduli))
def test_every_value_of_a_small_base(base):
    k, product = len(base), base.product
    slack = (k - 2) * (product // base.moduli[-1])
    for x in range(product):
        given = ext.to_residues(x, base)
        assert ext.from_residues(given, base) == x
        assert ext.mixed_radix(given, base, WIDE) == residues(x, WIDE)
        assert ext.shenoy_kumaresan(given, base, WIDE, extra_modulus=17, extra_residue=x % 17) == residues(
            x, WIDE
        )
        assert ext.from_residues(ext.fast(given, base, WIDE), WIDE) in range(x, k * product, product)
        assert osbe_value(x, base, WIDE, exact=False) in ((x, x + product) if x < slack else (x,))
        if x < product - slack:
            assert osbe_value(x, base, WIDE, exact=True) == x


def test_kbe_on_every_value_of_a_small_base():
    base, settings, alpha = Base((29, 31, 32)), {"kept_bits": 3, "width": 5}, Fraction(1, 2)
    error = base.kbe_error(**settings)
    assert error <= alpha
    overshoots = 0
    for x in range(base.product):
        rough = ext.kbe_value(residues(x, base), base, **settings)
        assert rough in (x, x + base.product) and rough < (1 + error) * base.product
        overshoots += rough != x
        if x < (1 - alpha) * base.product:
            assert ext.kbe(residues(x, base), base, WIDE, alpha=alpha, **settings) == residues(x, WIDE)
    assert overshoots


def test_the_exact_range_is_open_at_the_top():
    base = Base((5, 7, 9))
    assert base.product - base.osbe_slack == 280
    assert ext.osbe(residues(280, base), base, WIDE, exact=True) == residues(280 - 315, WIDE)


@pytest.mark.parametrize("bits", [507, 1024, 2048, 4096])
def test_the_edges_of_both_modes_at_the_papers_sizes(bits):
    bases = select_bases(bits)
    a, b = bases.a, bases.b
    top = a.product - a.osbe_slack
    for x in (0, 1, a.scale - 1, a.scale, top - 1):
        assert ext.osbe(residues(x, a), a, b, exact=True) == residues(x, b)
    assert ext.osbe(residues(top, a), a, b, exact=True) == residues(top - a.product, b)
    assert ext.osbe_value(residues(1, a), a, exact=False) == 1 + a.product
    for x in (0, a.osbe_slack, a.product - 1):
        assert ext.osbe(residues(x, a), a, b, exact=False) == residues(x, b)


def test_a_last_modulus_below_k_minus_2_is_refused():
    base = Base((3, 5, 7, 11, 13, 2))
    with pytest.raises(InputError, match="at least k - 2 = 4"):
        ext.osbe(residues(1, base), base, WIDE, exact=False)
    assert BasePair(base, Base((17, 19, 23, 29, 31, 37))).largest_modulus() == 0


@pytest.mark.slow
def test_osbe_at_94544_bits():
    pool = prime_powers(17)
    twos = [(pool[i], pool[i + 1]) for i in range(0, 2 * 6125, 2)]
    a, b = (Base(tuple(sorted(two[(i + side) % 2] for i, two in enumerate(twos)))) for side in (0, 1))
    assert BasePair(a, b).serves(94544)
    for x in (Random(0).getrandbits(94544), a.product - a.osbe_slack - 1):
        assert ext.osbe(residues(x, a), a, b, exact=True) == residues(x, b)
    assert ext.osbe(residues(1, a), a, b, exact=False) == residues(1 + a.product, b)


def test_4n_below_a_does_not_keep_the_result_below_2n():
    bases, n = BasePair(Base((7, 11, 13)), Base((17, 19, 23))), 248
    assert 4 * n < bases.a.product
    assert multiply(Residues.of(493, bases), Residues.of(487, bases), n, bases) == Residues.of(499, bases)
    assert bases.largest_modulus() < n


def test_every_product_stays_below_2n_at_the_largest_n_of_a_small_pair():
    bases = BasePair(Base((5, 7, 9)), Base((4, 11, 13)))
    n = bases.usable_modulus(bases.largest_modulus())
    assert n == 68
    for x in range(2 * n):
        for y in range(x + 1):
            z = multiply(Residues.of(x, bases), Residues.of(y, bases), n, bases)
            value = ext.from_residues(z.a, bases.a)
            assert value < 2 * n and (value * 315 - x * y) % n == 0 and z == Residues.of(value, bases)


@pytest.mark.parametrize(
    ("bits", "extension"),
    [(507, "osbe"), (1024, "osbe"), (2048, "osbe"), (4096, "osbe"), (1024, "kbe"), (2048, "kbe")],
)
def test_squarings_chain_at_the_largest_allowed_n(bits, extension):
    bases = select_bases(bits, extension)
    n = bases.usable_modulus(bases.largest_modulus())
    value = 2 * n - 1
    for _ in range(10):
        z = multiply(Residues.of(value, bases), Residues.of(value, bases), n, bases)
        before, value = value, ext.from_residues(z.b, bases.b)
        assert value < 2 * n and (value * bases.a.product - before**2) % n == 0
        assert z == Residues.of(value, bases)


@given(st.data(), st.integers(8, 300), st.sampled_from(["osbe", "kbe"]))
def test_both_multipliers_give_the_same_montgomery_product(data, bits, extension):
    bases = select_bases(bits, extension)
    n = data.draw(st.integers(2, (1 << bits) - 1).filter(lambda n: gcd(n, bases.a.product) == 1))
    x, y = (data.draw(st.integers(0, 2 * n - 1)) for _ in range(2))
    z = Multiplier(n, bases)(x, y)
    assert z < 2 * n and (z * bases.a.product - x * y) % n == 0
    assert multiply(Residues.of(x, bases), Residues.of(y, bases), n, bases) == Residues.of(z, bases)


def test_bad_bases_and_moduli_are_refused():
    bases = BasePair(Base((5, 7, 9)), Base((4, 11, 13)))
    with pytest.raises(InputError, match="coprime"):
        Base((6, 7, 9))
    with pytest.raises(InputError, match="share no factor"):
        BasePair(bases.a, Base((3, 11)))
    with pytest.raises(InputError, match="shares a factor"):
        multiply(Residues.of(1, bases), Residues.of(1, bases), 33, bases)
    with pytest.raises(InputError, match="extra modulus"):
        ext.shenoy_kumaresan([1, 1, 1], bases.a, bases.b, extra_modulus=2, extra_residue=1)
