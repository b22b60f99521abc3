# SPDX-License-Identifier: Apache-2.0
"""What is particular to the divstep core. test_xgcd_shared.py has what it shares with FELIX."""

from fractions import Fraction
from itertools import product
from math import gcd
from random import Random

import gmpy2
import pytest
from hypothesis import given, strategies as st

from coprime import Simulator, Status, Xgcd, simulate, verify
from coprime.cores.xgcd import Divstep
from coprime.cores.xgcd.divstep.bench import gmp_time
from coprime.cores.xgcd.divstep.model import common_twos, slow_pair, states, step_bound
from coprime.sim.ports import Ports
from tests.support import run_cli, vectors
from tests.trust.test_lint import lint

slow = pytest.mark.slow


def steps_needed(a, b):
    return sum(1 for _ in states(a, b)) - 1


def worst_cases():
    records = [r for r in vectors("xgcd.json") if r["source"].startswith("secp256k1-divstep")]
    return [(int(r["a"], 16), int(r["b"], 16)) for r in records]


def test_it_is_the_default_unless_a_radix_is_given():
    assert Xgcd().arch == Xgcd(bits=64, timing="variable").arch == "divstep"
    assert Xgcd(bits=64, radix=4).arch == "felix"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--odd-modulus"], "add --op inverse"),
        (["--steps", "0"], "--steps must be at least 1"),
        (["--steps", "257"], "--steps must be at most 256"),
        (["--arch", "divstep", "--radix", "4"], "has no option '--radix'"),
    ],
)
def test_bad_options_get_one_line(flags, cause):
    done = run_cli("run", "xgcd", *flags, 3, 5)
    assert done.status == 2 and cause in done.err and done.err.count("\n") == 1


def test_the_step_bound_is_the_proven_one():
    assert [step_bound(bits) for bits in (255, 1024, 2048, 6479)] == [588, 2360, 4719, 14926]
    for name in Divstep.presets:
        spec = Divstep.from_preset(name)
        assert 0 <= spec.plan.passes * spec.steps - step_bound(spec.bits) < spec.steps


def test_the_model_counts_steps_as_the_public_worst_cases_do():
    assert max(steps_needed(a, b) for a, b in worst_cases()) == 590


@pytest.mark.parametrize("bits", [8, 14, 64, 256, 1024])
def test_slow_pairs_come_close_to_the_bound(bits):
    a, b = slow_pair(bits)
    assert max(a, b) < 2**bits
    assert 0.96 * step_bound(bits) - 2 <= steps_needed(a, b) <= step_bound(bits)


def assert_within_the_widths(a, b):
    """The bounds from which the RTL takes its widths, and its three trials for an inverse."""
    twos, bits = common_twos(a, b), max(a, b, 1).bit_length()
    odd_a, odd_b = a >> twos, b >> twos
    for d, f, g, u, v in states(a, b):
        assert (f, g) == (u[0] * odd_a - u[1] * odd_b, v[0] * odd_a - v[1] * odd_b)
        assert abs(d) < bits or g == 0
        assert -odd_b < u[0] < 2 * odd_b or odd_b == 0
        for column, modulus in enumerate((max(odd_b, 1), max(odd_a, 1))):
            assert -modulus <= u[column] < 2 * modulus and abs(v[column]) < 3 * modulus


def test_coefficients_stay_within_their_widths():
    for a, b in product(range(64), repeat=2):
        assert_within_the_widths(a, b)

    near_a_power = st.builds(lambda e, d: abs(2**e + d), st.integers(0, 90), st.integers(-9, 9))
    operand = st.integers(0, 2**90) | near_a_power
    given(operand, operand)(assert_within_the_widths)()


@pytest.mark.parametrize("k", range(12))
def test_a_round_keeps_the_region_of_the_manuals_proof(k):
    corners = [(-1, -1), (1, -1), (2, 0), (2, 2), (0, 2), (-1, Fraction(3, 2))]
    e = Fraction(1, 2**k)
    for (u, v), first, alpha, theta in product(corners, (0, 1 - e), (e / 2, 1 - e / 2), (0, 1 - e / 2)):
        new_u = e * v + first
        new_v = alpha * new_u - e * u / 2 + theta
        assert -1 <= new_u <= 2 and -1 <= new_v <= 2 and new_u - new_v <= 2 and 2 * new_v - new_u <= 4


@pytest.mark.sample("*36*")
@pytest.mark.parametrize(
    "options",
    [
        {"bits": 12, "word": 8, "steps": 1},  # No bit to spare, and no queue
        {"bits": 36, "word": 8, "steps": 1},  # A queue of registers
        {"bits": 44, "word": 8, "steps": 1},  # The shortest queue in RAM
        {"bits": 30, "word": 17, "steps": 5},  # More stages than the words can fill
    ],
    ids=str,
)
def test_rings_of_every_shape_take_the_datasheets_cycles(options):
    spec = Divstep(**options)
    verify(spec, count=200)
    rng = Random(3)
    pairs = [[(rng.getrandbits(spec.bits - z) | 1) << z for _ in "ab"] for z in range(spec.bits)]
    results = simulate(spec, [{"a": a, "b": b} for a, b in pairs])
    assert [result["gcd"] for result in results] == [gmpy2.gcd(a, b) for a, b in pairs]
    assert {result.cycles for result in results} == {spec.plan.worst_cycles}


def test_one_column_inverts_modulo_every_odd_8_bit_number_and_refuses_even_ones():
    spec = Divstep(bits=8, word=8, op="inverse", odd_modulus=True)
    pairs = list(product(range(256), [*range(1, 256, 2), 0, 2, 128, 254]))
    results = simulate(spec, [{"a": a, "b": b} for a, b in pairs])
    for (a, b), result in zip(pairs, results, strict=True):
        if b % 2 == 0:
            assert result.status == Status.BAD_OPERAND
        elif gcd(a, b) == 1:
            assert result["r"] == gmpy2.invert(a, b)
        else:
            assert result.status == Status.NO_INVERSE
    assert {result.cycles for result in results} == {spec.plan.worst_cycles}


def test_inverse256_takes_the_worst_cases_and_errors_with_one_pattern_of_handshakes():
    spec = Xgcd.from_preset("inverse256")
    pairs = [*worst_cases(), slow_pair(256), (3, 10), (6, 9), (0, 0)]
    with Ports(spec) as ports:
        for a, b in pairs:
            ports.queue(spec.encode({"a": a, "b": b}))
        answers = list(ports.drain())
    assert len({answer.pattern for answer in answers[1:]}) == 1  # The first has no answer before it.
    for (a, b), answer in zip(pairs, answers, strict=True):
        if b % 2 and gcd(a, b) == 1:
            assert spec.command().output_layout.unpack(answer.frame.beats) == {"r": gmpy2.invert(a, b)}
        else:
            assert answer.frame.status == (Status.NO_INVERSE if b % 2 else Status.BAD_OPERAND)


def test_variable_time_stops_in_the_pass_that_first_shows_a_zero():
    spec = Divstep(**Divstep.examples[1])
    rng = Random(5)
    pairs = [(0, 5), slow_pair(spec.bits), *((rng.getrandbits(n), rng.getrandbits(n)) for n in range(1, 62))]
    with Simulator(spec) as core:
        for a, b in pairs:
            saved = spec.plan.passes - -(-steps_needed(a, b) // spec.steps)
            assert core.run(a=a, b=b).cycles == spec.plan.worst_cycles - saved * spec.plan.pass_cycles


@pytest.mark.sample("*'bits': 8,*")
@pytest.mark.parametrize(
    "options",
    [
        {"bits": 8, "word": 8},
        {"bits": 8, "word": 512, "timing": "variable"},
        {"bits": 8, "word": 512, "op": "inverse"},
        {"bits": 28, "word": 8},
        {"bits": 32, "word": 8, "op": "inverse", "timing": "variable"},
        {"bits": 60, "word": 8, "op": "inverse", "odd_modulus": True},
        {"bits": 16, "word": 8, "steps": 20},
        {"bits": 515, "word": 257},
        {"bits": 16384, "word": 8, "steps": 1},
        {"bits": 16384, "word": 512, "steps": 2},
    ],
    ids=str,
)
def test_the_edges_of_the_options_are_lint_clean(tmp_path, options):
    lint(tmp_path, Divstep(**options))


def test_the_benchmark_times_gmp():
    assert gmp_time(Xgcd(bits=256), None)["gmp_us"] > 0


@slow
@pytest.mark.parametrize("name", Divstep.presets)
def test_presets_pass_their_corner_cases(name):
    spec = Divstep.from_preset(name)
    results = simulate(spec, spec.command().corner_cases())
    assert {result.cycles for result in results} == {spec.plan.worst_cycles}
