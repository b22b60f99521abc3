# SPDX-License-Identifier: Apache-2.0
"""Base selection, against the inequalities written out afresh."""

from fractions import Fraction
from itertools import combinations
from math import gcd, prod

import gmpy2
import pytest

from coprime import InputError, Rns
from coprime.cores.rns.bases import select_bases


@pytest.mark.parametrize(
    ("bits", "channels"),
    [(256, 16), (384, 23), (507, 30), (521, 31), (1024, 61), (2048, 121), (3072, 182), (4096, 242)],
)
def test_the_fewest_channels(bits, channels):
    assert select_bases(bits).channels == channels


def test_osbe_bases_chain_at_every_size():
    for bits in range(8, 4097):
        bases = select_bases(bits)
        a, b, n = bases.a.moduli, bases.b.moduli, (1 << bits) - 1
        k = len(a)
        assert len(b) == k and a[-1] >= k - 2
        assert 4 * n <= (a[-1] - (k - 2)) * prod(a[:-1])
        assert 2 * n <= (b[-1] - (k - 1)) * prod(
            b[:-1]
        )  # One more than the paper's mode: the ring's needs it.
    assert len(set(a + b)) == 2 * k and all(gmpy2.is_prime(m) and m < 1 << 17 for m in a + b)


@pytest.mark.parametrize("bits", [8, 256, 507, 508, 1024, 1600, 2048])
def test_kbe_bases_keep_their_error_bound(bits):
    bases = select_bases(bits, "kbe")
    dropped, alpha, n = 2 ** (17 - bases.cox.kept_bits) - 1, bases.cox.alpha, (1 << bits) - 1
    error_a, error_b = (
        sum((1 - Fraction(1, m)) * (2**17 - m) + dropped for m in base.moduli) / 2**17
        for base in (bases.a, bases.b)
    )
    assert error_b <= alpha < 1 and (alpha * 2**bases.cox.kept_bits).denominator == 1
    assert 4 * n <= (1 - error_a) * prod(bases.a.moduli)
    assert 2 * n <= (1 - alpha) * prod(bases.b.moduli)


@pytest.mark.parametrize("extension", ["osbe", "kbe"])
def test_pseudo_mersenne_moduli_reach_507_bits(extension):
    bases = select_bases(507, extension, "pseudo-mersenne")
    moduli = bases.a.moduli + bases.b.moduli
    assert len(moduli) == 60 and all(0 < 2**17 - m < 2**8.5 and m % 2 for m in moduli)
    assert all(gcd(*two) == 1 for two in combinations(moduli, 2))
    with pytest.raises(InputError, match="reach 507.*use --moduli generic"):
        Rns(bits=508, extension=extension, moduli="pseudo-mersenne")


@pytest.mark.parametrize("bits", [2200, 4096])
def test_kbe_past_its_error_bound_is_refused(bits):
    with pytest.raises(InputError, match="error bound.*use --extension osbe"):
        Rns(bits=bits, extension="kbe")
