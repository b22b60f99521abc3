"""Every example of every architecture, under each simulator, as RTL and as a mapped netlist."""

from itertools import islice
from random import Random

import pytest

from coprime import simulate, verify
from tests.support import examples


@pytest.mark.parametrize("spec", examples())
def test_verify_passes_from_a_random_power_up_state(spec):
    for seed in (1, 2):
        report = verify(spec, count=8, seed=seed, simulator="verilator")
        assert report.frames["corner cases"] > 1
        assert report.frames["resets"] > 1


@pytest.mark.parametrize("spec", examples(first_only=True))
def test_cxxrtl_agrees_with_verilator_cycle_for_cycle(spec):
    rng = Random(5)
    records = [*islice(spec.corner_cases(), 6), *(spec.random_operands(rng) for _ in range(4))]
    assert simulate(spec, records, "cxxrtl") == simulate(spec, records, "verilator")
    assert verify(spec, count=4, simulator="cxxrtl").simulator == "cxxrtl"


@pytest.mark.parametrize("target", ["xc7", pytest.param("ecp5", marks=pytest.mark.slow)])
@pytest.mark.parametrize("spec", examples(first_only=True))
def test_the_mapped_netlist_passes_verify(spec, target):
    report = verify(spec, count=8, netlist=target)
    assert report.netlist == target
    assert set(report.unmodelled) <= {"RAMB18E1", "RAMB36E1", "DP16KD", "PDPW16KD", "MULT18X18D"}
