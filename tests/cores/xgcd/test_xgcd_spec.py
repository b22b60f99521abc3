# SPDX-License-Identifier: Apache-2.0
"""The options, frames and checks that the extended-GCD architectures share. No simulator runs."""

from random import Random

import pytest

from coprime import InputError, Status, Xgcd, simulate
from coprime.model.frames import Outcome

pytestmark = pytest.mark.parametrize("arch", Xgcd.architectures(), ids=lambda arch: arch.arch_name())


@pytest.mark.parametrize("options", [{"bits": 7}, {"bits": 16385}, {"word": 7}, {"word": 513}, {"op": "lcm"}])
def test_options_out_of_range_are_refused(arch, options):
    with pytest.raises(InputError, match=f"--{next(iter(options))}"):
        arch(**options)


def test_a_bad_operand_is_refused_with_its_record_and_width(arch):
    spec, good = arch(bits=16), {"a": 3, "b": 5}
    with pytest.raises(InputError, match="record 2.*operand b needs 21 bits.*--bits 21"):
        simulate(spec, [good, {"a": 2**16, "b": 2**20}])
    with pytest.raises(InputError, match="record 3.*operand a is negative"):
        simulate(spec, [good, good, {"a": -1, "b": 5}])
    with pytest.raises(InputError, match="needs 20001 bits.*no core takes more than 16384"):
        spec.accept({"a": 2**20000, "b": 1})


def test_frames_are_least_significant_word_first_and_signed(arch):
    spec = arch(bits=18, word=9)
    assert spec.beat_bits[0] == 16
    assert spec.encode({"a": 0x3FE01, "b": 0x202}) == [0x001, 0x1FF, 0x002, 0x001]
    beats = [1, 0, 0, 0x1FE, 0x1FF, 0x1FF, 0, 0, 1]
    assert spec.decode({}, beats) == {"gcd": 1, "x": -2, "y": 2**18}


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"gcd": 1, "x": 1, "y": 0}, None),
        ({"gcd": 1, "x": -254, "y": 1}, None),
        ({"gcd": 2, "x": 2, "y": 0}, "gcd differs"),  # The identity holds for this one.
        ({"gcd": 1, "x": 2, "y": 0}, "is not gcd"),
        ({"gcd": 1, "x": -764, "y": 3}, "not below 2^9"),
    ],
)
def test_check_tests_the_gcd_the_identity_and_the_bound(arch, values, fault):
    found = arch(bits=8).command().check({"a": 1, "b": 255}, Outcome(Status.OK, values))
    assert found is None if fault is None else fault in found


@pytest.mark.parametrize(
    ("expected", "unmet"),
    [
        ({}, []),
        ({"gcd": 2, "x": 14, "y": -73}, []),  # Another valid pair
        ({"x": 14}, []),
        ({"y": -73}, []),
        ({"x": 15}, ["x"]),
        ({"x": 14, "y": 47}, ["x"]),  # Each is half of a valid pair, but not of the same one.
        ({"gcd": 4, "x": 14, "y": -73}, ["gcd"]),
    ],
)
def test_a_records_own_bezout_pair_is_no_mismatch(arch, expected, unmet):
    values = {"gcd": 2, "x": -9, "y": 47}
    assert arch(bits=8).command().unmet_expectations({"a": 240, "b": 46}, expected, values) == unmet


@pytest.mark.parametrize("op", ["xgcd", "inverse"])
@pytest.mark.parametrize("bits", [8, 9, 130])
def test_corner_cases_and_random_operands_fit_and_their_answers_pass(arch, bits, op):
    spec, rng = arch(bits=bits, op=op), Random(bits)
    for operands in [
        *spec.command().corner_cases(),
        *(spec.command().random_operands(rng) for _ in range(100)),
    ]:
        assert spec.accept(operands) == operands
        assert spec.command().check(operands, spec.command_for(operands).reference(operands)) is None
