# SPDX-License-Identifier: Apache-2.0
"""The campaign of flipped bits itself, on a divider with no defence, and flips of known effect."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from coprime import Gfdiv
from coprime.bundle import hardware_of
from coprime.checks.faults import Trial, drawn_sites
from coprime.model.faults import FaultPromise
from coprime.sim.upsets import Flip, Site, Upsets
from tests.support import planted, run_cli

SPEC = Gfdiv.from_preset("aes")
VERIFY = ("verify", "gfdiv", "--preset", "aes", "--count", 1)


def promise(monkeypatch, **terms):
    monkeypatch.setattr(type(SPEC.command()), "fault_promise", FaultPromise(**terms))


def effects(upsets, name, cycles, operands=None):
    """What flipping bit 0 of one register does in each of these cycles from the first result beat."""
    trial = Trial(SPEC, upsets, SPEC.command(), operands or {"a": 1, "b": 0x53})
    [site] = [site for site in upsets.sites if site.name.startswith(name)]
    return [
        effect
        for _, effect, _ in trial.effects([Flip(trial.usual.first_out + i, site, 0, 0) for i in cycles])
    ]


@pytest.mark.parametrize("simulator", ["verilator", pytest.param("cxxrtl", marks=pytest.mark.slow)])
def test_a_flip_strikes_the_named_bit_in_the_named_cycle(simulator):
    upsets = Upsets(SPEC, hardware_of(SPEC), simulator)
    assert effects(upsets, "m_axis_tdata", (-3, 0, 1)) == ["right", "leaving", "right"]
    assert effects(upsets, "m_axis_tuser", (0,)) == ["refused"]
    assert effects(upsets, "m_axis_tvalid", (0,)) == ["cut_off"]


@pytest.mark.flags("verify --faults")
def test_a_core_that_promises_falsely_fails_and_the_seed_finds_the_flip_again(monkeypatch):
    promise(monkeypatch)
    assert run_cli(*VERIFY).status == 0
    failed = run_cli(*VERIFY, "--faults", 200)
    assert failed.status == 1
    assert re.search(r"seed 0: .*flipping bit \d+ of \S+ in cycle \d+ (gives ok|lets out)", failed.err)
    assert failed.err == run_cli(*VERIFY, "--faults", 200).err
    assert failed.err != run_cli(*VERIFY, "--faults", 200, "--seed", 1).err


def test_a_result_that_the_promise_calls_harmless_counts_as_refused(monkeypatch):
    promise(monkeypatch, harmless=lambda values: values["r"] == 0xCB)
    assert effects(Upsets(SPEC, hardware_of(SPEC)), "m_axis_tdata", (0,)) == ["refused"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "valid", "effect"),
    [("quotient", "send && !hit_q", "stuck"), ("quotient ^ {M{hit_q}}", "send", "wrong")],
)
def test_harm_that_outlasts_the_operation_is_found(data, valid, effect):
    """A register that is cleared at power-up alone, flipped after the answer has left."""
    hardware = hardware_of(SPEC)
    latch = "logic hit_q, up_q = 0; always @(posedge clk) {up_q, hit_q} <= {1'b1, up_q & hit_q};"
    for good, bad in (
        ("assign port_free", f"{latch} assign port_free"),
        ("'(quotient);", f"'({data});"),
        ("(send || !port_free)", f"({valid} || !port_free)"),
    ):
        hardware = planted(hardware, "cp_gfdiv", good, bad)
    upsets = Upsets(SPEC, hardware)
    [name] = [site.name for site in upsets.sites if site.name.endswith("hit_q")]
    assert effects(upsets, name, (2,)) == [effect]


def test_the_smallest_register_is_hit_as_often_as_any_and_every_memory_is_hit():
    sites = [Site("flag", 1, 1, 0), Site("wide", 4096, 1, 1), Site("ram", 32, 512, 2), Site("fifo", 8, 2, 3)]
    hits = Counter(site.name for site in islice(drawn_sites(sites, Random(0)), 400))
    assert hits == {"flag": 100, "wide": 200, "ram": 50, "fifo": 50}


def test_a_campaign_that_would_try_nothing_is_refused_before_any_work(monkeypatch):
    assert "no command of this gfdiv guards" in run_cli(*VERIFY, "--faults", 5).err
    promise(monkeypatch)
    assert "without --netlist" in run_cli(*VERIFY, "--faults", 5, "--netlist", "xc7").err
    assert "from 0 to 10,000,000" in run_cli(*VERIFY, "--faults", 10**7 + 1).err
