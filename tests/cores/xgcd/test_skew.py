# SPDX-License-Identifier: Apache-2.0
"""What is particular to the skew core. test_xgcd_shared.py has what it shares with the others."""

from fractions import Fraction
from itertools import product
from random import Random

import gmpy2
import pytest
from hypothesis import given, strategies as st

from coprime import Skew, Status, Xgcd, simulate, verify
from coprime.cores.xgcd.divstep.model import common_twos, slow_pair, states, step_bound
from tests.cores.xgcd.test_divstep import worst_cases
from tests.cores.xgcd.test_xgcd_shared import run_pairs
from tests.support import run_cli
from tests.trust.test_lint import lint

slow = pytest.mark.slow


def test_only_its_name_or_its_presets_choose_it():
    assert type(Xgcd(arch="skew")) is Skew
    assert Xgcd(bits=6479, word=88, steps=74).arch == "divstep"
    assert {Xgcd.from_preset(name).arch for name in Skew.presets} == {"skew"}


def test_as_many_steps_as_a_word_has_bits_get_one_line():
    done = run_cli("run", "xgcd", "--arch", "skew", "--word", 8, "--steps", 8, 3, 5)
    assert done.status == 2 and "--steps below --word (8)" in done.err and done.err.count("\n") == 1


@pytest.mark.parametrize("name", Skew.presets)
def test_a_preset_covers_the_bound_and_its_early_step_in_constant_time(name):
    spec = Skew.from_preset(name)
    assert spec.plan.constant_time
    assert 0 < spec.plan.passes * spec.steps - step_bound(spec.bits) <= spec.steps


def assert_within_the_widths(a, b):
    """The bounds from which the RTL takes its widths, and its three trials for an inverse."""
    twos = common_twos(a, b)
    odd_a, odd_b = a >> twos, b >> twos
    for _, f, g, u, v in states(a, b, reflecting=True):
        assert (f, g) == (u[0] * odd_a - u[1] * odd_b, v[0] * odd_a - v[1] * odd_b)
        assert -odd_b < u[0] < 2 * odd_b or odd_b == 0
        for column, modulus in enumerate((max(odd_b, 1), max(odd_a, 1))):
            assert -modulus <= u[column] < 2 * modulus and abs(v[column]) <= 2 * modulus


def test_coefficients_stay_within_their_widths():
    for a, b in product(range(64), repeat=2):
        assert_within_the_widths(a, b)

    near_a_power = st.builds(lambda e, d: abs(2**e + d), st.integers(0, 90), st.integers(-9, 9))
    operand = st.integers(0, 2**90) | near_a_power
    given(operand, operand)(assert_within_the_widths)()


@pytest.mark.parametrize("k", range(12))
def test_a_round_keeps_the_region_of_the_manuals_proof(k):
    corners = [(-1, -1), (0, -1), (2, 0), (2, 2), (-1, 2)]
    e = Fraction(1, 2**k)
    for (u, v), r, s in product(corners, (0, 1 - e), (0, 1)):
        new_u = e * v + r
        for t in (0, 1, new_u - 1, new_u):
            new_v = e * (new_u - u + s) / 2 + (1 - e) * t
            assert -1 <= new_u <= 2 and -1 <= new_v <= 2 and new_u - 2 * new_v <= 2


@pytest.mark.parametrize(
    "options",
    [
        Skew.examples[0],  # No bit to spare, and no queue
        pytest.param({"bits": 55, "word": 8, "steps": 7}, marks=slow),  # The largest skew
        pytest.param({"bits": 36, "word": 8, "steps": 2}, marks=slow),  # A queue of registers
        pytest.param({"bits": 21, "word": 17, "steps": 5}, marks=slow),  # More stages than the words fill
    ],
    ids=str,
)
def test_rings_of_every_shape_take_the_datasheets_cycles(options):
    spec = Skew(**options)
    verify(spec, count=200)
    rng = Random(3)
    pairs = [[(rng.getrandbits(spec.bits - z) | 1) << z for _ in "ab"] for z in range(spec.bits)]
    assert {result.cycles for result in run_pairs(spec, pairs)} == {spec.plan.worst_cycles}


@slow
def test_one_column_inverts_modulo_every_odd_8_bit_number():
    spec = Skew(bits=8, word=8, steps=3, op="inverse", odd_modulus=True)
    run_pairs(spec, product(range(256), range(1, 256, 2)))


@pytest.mark.slow
def test_inverse256_fast_takes_the_worst_cases_and_refuses_an_even_modulus_in_the_same_time():
    spec = Xgcd.from_preset("inverse256-fast")
    pairs = [*worst_cases(), slow_pair(256), (3, 10), (6, 9), (0, 0), (0, 1)]
    results = simulate(spec, [{"a": a, "b": b} for a, b in pairs])
    for (a, b), result in zip(pairs, results, strict=True):
        if b % 2 and gmpy2.gcd(a, b) == 1:
            assert result["r"] == gmpy2.invert(a, b)
        else:
            assert result.status == (Status.NO_INVERSE if b % 2 else Status.BAD_OPERAND)
    assert {result.cycles for result in results} == {spec.plan.worst_cycles}


@pytest.mark.parametrize(
    "options",
    [
        {"bits": 8, "word": 8},
        {"bits": 8, "word": 512, "op": "inverse"},
        {"bits": 16, "word": 8, "steps": 7, "timing": "variable"},
        {"bits": 16384, "word": 8, "steps": 1},
    ],
    ids=str,
)
def test_the_edges_of_the_options_are_lint_clean(tmp_path, options):
    lint(tmp_path, Skew(**options))


@slow
@pytest.mark.parametrize("name", Skew.presets)
def test_presets_pass_their_corner_cases(name):
    spec = Skew.from_preset(name)
    results = simulate(spec, spec.command().corner_cases())
    assert {result.cycles for result in results} == {spec.plan.worst_cycles}
