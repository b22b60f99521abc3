# SPDX-License-Identifier: Apache-2.0
"""What is particular to FELIX: its radices, its step counts and the paper's mistakes."""

from itertools import count, product
from math import ceil, gcd
from random import Random
from statistics import mean

import pytest

from coprime import InputError, Xgcd, simulate, verify
from coprime.cores.xgcd import Felix
from coprime.cores.xgcd.felix.model import reduce_pair
from tests.trust.test_lint import lint


def papers_xgcd(a0, b0, steps=None):
    """The paper's Algorithm 2 at radix (2,4), for a fixed number of steps or until a or b is zero."""
    rows, g = [(a0, 1, 0), (b0, 0, 1)], 0
    for _ in range(steps) if steps else count():
        (a, u, m), (b, y, n) = rows
        if not steps and a * b == 0:
            break
        if a % 2 and b % 2:
            e = 1 if (a + b) % 4 == 0 else -1
            target, halvings, (value, p, q) = int(g < 0), 2, (a + e * b, u + e * y, m + e * n)
        else:
            target, halvings, (value, p, q) = a % 2, 1, rows[a % 2]
        for _ in range(halvings):
            value, p, q = value // 2, (p + p % 2 * b0) // 2, (q - p % 2 * a0) // 2
        rows[target], g = (value, p, q), g + (1 if target else -1)
    total = [sum(column) for column in zip(*rows, strict=True)]
    return tuple(-entry if total[0] < 0 else entry for entry in total)


COUNTEREXAMPLES = [
    (7, 1, 127, 2),
    (64, 1, 2**64 - 1, 0x10000001),
    (64, 2**63 + 3, 2**64 - 3, 0x8000003),
]


@pytest.mark.parametrize(("bits", "a", "b", "wrong"), COUNTEREXAMPLES)
def test_the_papers_count_gives_a_wrong_gcd_and_the_core_does_not(bits, a, b, wrong):
    claimed, x, y = papers_xgcd(a, b, ceil(1.51 * bits + 1))
    assert claimed == wrong == a * x + b * y
    assert reduce_pair(a, b, 1, 2).steps == 2 * bits - 1
    [result] = simulate(Felix(bits=64, word=8), [{"a": a, "b": b}])
    assert result["gcd"] == gcd(a, b) == 1


def test_dividing_even_values_by_4_does_shorten_the_worst_case():
    pairs = list(product(range(1, 512, 2), repeat=2))
    assert [max(reduce_pair(*pair, even_shift, 2).steps for pair in pairs) for even_shift in (1, 2)] == [
        17,
        15,
    ]


def test_the_papers_coefficients_outgrow_the_operands():
    assert papers_xgcd(41, 251) == (1, 551, -90)


@pytest.mark.parametrize(("even_shift", "odd_shift"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5)])
def test_step_and_coefficient_bounds_on_all_pairs_of_7_bits(even_shift, odd_shift):
    for a, b in product(range(128), repeat=2):
        done = reduce_pair(a, b, even_shift, odd_shift)
        assert done.gcd == gcd(a, b) == a * done.x + b * done.y
        assert done.steps <= 13 and abs(done.x) <= max(b, 1) and abs(done.y) <= max(a, 1)


@pytest.mark.parametrize(("shift", "published"), [(2, 1198), (3, 924), (4, 815), (5, 765)])
def test_mean_steps_match_the_papers_table_ii(shift, published):
    rng = Random(shift)
    pairs = [(rng.getrandbits(1024) | 1, rng.getrandbits(1024) | 1) for _ in range(30)]
    assert mean(reduce_pair(*pair, shift, shift).steps for pair in pairs) == pytest.approx(
        published, rel=0.015
    )


@pytest.mark.sample("8")
@pytest.mark.parametrize("radix", [4, 8, 16, 32])
def test_each_radix_takes_the_models_steps_with_no_gap_between_passes(radix):
    spec, rng = Felix(bits=56, word=8, timing="variable", radix=radix), Random(radix)
    verify(spec, count=200)
    records = [{"a": rng.getrandbits(56) | 1, "b": rng.getrandbits(56) | 1} for _ in range(50)]
    for record, result in zip(records, simulate(spec, records), strict=True):
        steps = reduce_pair(record["a"], record["b"], spec.plan.max_shift, spec.plan.max_shift).steps
        assert result.cycles == 8 + 7 * (steps + 5)


def test_constant_time_takes_the_datasheets_cycles():
    spec = Felix(bits=64, word=8)
    assert {result.cycles for result in simulate(spec, spec.command().corner_cases())} == {
        9 + 8 * (2 * 64 + 4)
    }
    assert "1,065 cycles" in spec.datasheet().timing


def test_radix_chooses_felix_and_never_gives_up_constant_time_unasked():
    assert Xgcd(radix=8, timing="variable").arch == Xgcd(radix="4").arch == "felix"
    with pytest.raises(InputError, match="add --timing variable"):
        Xgcd(radix=8)
    with pytest.raises(InputError, match="--radix must be"):
        Felix(radix=64, timing="variable")


@pytest.mark.parametrize(
    ("bits", "word"), [(8, 8), (128, 16), (1024, 32), (1025, 64), (6479, 256), (16384, 512)]
)
def test_default_word(bits, word):
    assert Felix(bits=bits).word == word


@pytest.mark.slow
@pytest.mark.parametrize("radix", [4, 8, 32])  # The shared tests cover the default, 16.
def test_all_pairs_of_8_bits_at_each_radix(radix):
    spec = Felix(bits=8, timing="variable", radix=radix)
    pairs = list(product(range(256), repeat=2))
    results = simulate(spec, [{"a": a, "b": b} for a, b in pairs])
    assert [(r["gcd"], r["x"], r["y"]) for r in results] == [spec.command().bezout(*pair) for pair in pairs]


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"bits": 1024, "word": 32}, {}], ids=["1024", "6479"])
def test_the_longest_runs_at_the_papers_sizes(options):
    spec = Xgcd.from_preset("felix-falcon1024", **options)
    top = 2 ** (spec.bits - 1)
    pairs = [
        (1, 2 * top - 1),
        (top + 3, 2 * top - 3),
        (top - 1, top + 1),
        (2, 2 * top - 2),
        (top, top),
        (0, 0),
    ]
    results = simulate(spec, [{"a": a, "b": b} for a, b in pairs])
    assert [result["gcd"] for result in results] == [gcd(*pair) for pair in pairs]
    assert {result.cycles for result in results} == {spec.plan.most_cycles}


# Bits, word, radix (None: constant time) and op: memories of 1, 2^k and 2^k + 1 words, and the limits.
EDGES = [
    Felix(bits=bits, word=word, op=op, **({"timing": "variable", "radix": radix} if radix else {}))
    for bits, word, radix, op in [
        (8, 8, 32, "xgcd"),
        (8, 512, 8, "inverse"),
        (9, 8, 4, "inverse"),
        (30, 8, None, "xgcd"),
        (63, 9, 32, "inverse"),
        (64, 8, 16, "xgcd"),
        (65, 8, None, "inverse"),
        (126, 8, None, "xgcd"),
        (129, 8, 8, "xgcd"),
        (511, 511, 32, "xgcd"),
        (16384, 8, None, "xgcd"),
        (16384, 512, 32, "inverse"),
    ]
]


def edge_name(spec):
    return f"{spec.bits}-{spec.word}-{spec.timing}-{spec.radix}-{spec.op}"


@pytest.mark.sample("8-*")
@pytest.mark.parametrize("spec", EDGES, ids=edge_name)
def test_lint_is_silent_at_the_edges_of_the_options(tmp_path, spec):
    lint(tmp_path, spec)


@pytest.mark.slow
@pytest.mark.parametrize("spec", [spec for spec in EDGES if spec.bits < 1000], ids=edge_name)
def test_verify_at_the_edges_of_the_options(spec):
    verify(spec, count=100)
