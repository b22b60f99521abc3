# SPDX-License-Identifier: Apache-2.0
"""`rns --arch lean` on the simulated core. The tests that it shares with the ring are elsewhere."""

from random import Random

import gmpy2
import pytest
from hypothesis import given, settings, strategies as st

from coprime import InputError, Rns, Simulator, simulate, verify
from coprime.cores.rns import Lean
from tests.support import run_cli, vectors
from tests.trust.test_lint import lint


@pytest.mark.parametrize(
    ("options", "arch"),
    [
        ({}, "lean"),
        ({"op": "mul"}, "lean"),
        ({"op": "exp", "timing": "variable", "units": 4}, "lean"),
        ({"op": "montmul"}, "ring"),
        ({"op": "exp", "extension": "kbe"}, "ring"),
        ({"op": "mul", "moduli": "pseudo-mersenne"}, "ring"),
    ],
)
def test_the_default_architecture(options, arch):
    assert Rns(bits=256, **options).arch == arch


@pytest.mark.parametrize(
    ("flag", "value", "hint"),
    [
        ("--extension", "kbe", "--arch ring"),
        ("--moduli", "pseudo-mersenne", "--arch ring"),
        ("--units", 65, "64"),
        ("--window", 7, "6"),
    ],
)
def test_what_it_cannot_build_is_refused_in_one_line(flag, value, hint):
    done = run_cli("run", "rns", "--arch", "lean", flag, value, 7, 2, 3)
    assert done.status == 2 and done.err.count("\n") == 1
    assert flag in done.err and hint in done.err


def test_no_key_constants_exist_for_a_modulus_with_a_factor_in_base_a():
    spec = Lean(bits=64)
    prime = spec.bases.a.moduli[1]
    with pytest.raises(InputError, match=str(prime)):
        spec.key_constants(5 * prime)


def test_operands_and_results_are_plain_words_on_the_ports():
    spec = Lean(bits=64)
    frame = spec.encode({"n": 0xFFFFFFFF_FFFFFFC5, "a": 0x1_00000002, "b": 0x3_00000004})
    assert frame[-6:] == [0xFFFFFFC5, 0xFFFFFFFF, 2, 1, 4, 3]
    assert frame[:-6] == spec.encode({"n": 0xFFFFFFFF_FFFFFFC5, "a": 0, "b": 9})[:-6]
    assert spec.decode({}, [5, 6]) == {"r": 0x6_00000005}


@pytest.mark.sample("options0")
@pytest.mark.parametrize("options", [{"window": 1}, {"window": 3}, {"window": 6}, {"timing": "variable"}])
def test_every_exponent_takes_the_scheduled_cycles(options):
    spec = Lean(bits=8, op="exp", **options)
    results = simulate(spec, [{"n": 251, "x": 6, "e": e} for e in range(256)])
    assert [result["r"] for result in results] == [6**e % 251 for e in range(256)]
    assert [result.cycles for result in results] == [spec.plan.scheduled_cycles(e) for e in range(256)]
    assert (len({result.cycles for result in results}) == 1) == ("window" in options)


# The fullest bases of 2, 7 and 8 channels (the last has the first 4-bit addresses), in passes that are
# many, uneven, one, and mostly empty; 33 bits leaves one bit in the top beat.
@pytest.mark.sample("33-2-mul")
@pytest.mark.parametrize(
    ("bits", "units", "op"),
    [
        (33, 2, "mul"),
        (34, 64, "mul"),
        (124, 8, "montmul"),
        (142, 4, "mul"),
        (512, 2, "mul"),
        (720, 37, "mul"),
    ],
)
def test_sizes_that_fit_the_lanes_badly(bits, units, op):
    spec = Lean(bits=bits, units=units, op=op)
    assert verify(spec, count=20).frames["random operands"] == 20
    [result] = simulate(spec, [spec.command().random_operands(Random(bits))])
    assert result.cycles == spec.plan.scheduled_cycles()


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"bits": 8, "op": "mul"},
        {"bits": 8, "op": "exp", "timing": "variable", "units": 64},
        {"bits": 32, "op": "exp", "window": 6, "units": 33},
        {"bits": 34, "op": "montmul", "units": 64},
        {"bits": 64, "op": "exp", "window": 1, "units": 32},
        {"bits": 124, "op": "mul", "units": 8},
        {"bits": 124, "op": "exp", "trust_constants": True},
        {"bits": 512, "op": "exp", "units": 2},
        {"bits": 4096, "op": "mul"},
    ],
    ids=lambda options: "-".join(map(str, options.values())),
)
def test_lint_is_silent_at_the_edges_of_the_options(tmp_path, options):
    lint(tmp_path, Lean(**options))


def test_powers_agree_with_gmpy2():
    spec = Lean(bits=96, op="exp", timing="variable")
    numbers = st.integers(0, 2**96 - 1)

    with Simulator(spec) as core:

        @settings(max_examples=150, derandomize=True, deadline=None, database=None)
        @given(numbers, numbers, numbers)
        def check(n, x, e):
            n = spec.bases.usable_modulus(max(n, 2))
            assert core.run(n=n, x=x % n, e=e)["r"] == gmpy2.powmod(x, e, n)

        check()


@pytest.mark.slow
@pytest.mark.parametrize("bits", [1024, 2048, 3072, 4096])
def test_each_preset_makes_a_published_signature_in_the_scheduled_cycles(bits):
    private = [each for each in vectors("modexp.json") if each["source"].startswith("rsa-private")]
    records = [{name: int(each[name], 16) for name in "nxer"} for each in private]
    record = next(each for each in records if each["n"].bit_length() == bits)
    spec = Lean.from_preset(f"rsa{bits}-lean")
    [result] = simulate(spec, [record])
    assert (result["r"], result.cycles) == (record["r"], spec.plan.scheduled_cycles())


@pytest.mark.slow
@pytest.mark.parametrize("bits", [2048, 4096])
def test_corner_cases_at_full_size(bits):
    assert verify(Lean(bits=bits), count=4).frames["corner cases"] > 20
