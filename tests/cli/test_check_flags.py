# SPDX-License-Identifier: Apache-2.0
"""What the flags of `run`, `verify` and `synth` do, on the smallest core."""

import pytest

from coprime import Gfdiv, synthesise
from coprime.sim import ports
from tests.support import run_cli

AES = ("gfdiv", "--preset", "aes")


@pytest.mark.flags("verify --count", "verify --json")
def test_the_count_sets_how_many_frames_are_checked():
    few, many = (run_cli("verify", *AES, "--count", count, "--json").lines[0] for count in (2, 30))
    assert few["status"] == "ok" and sum(many["frames"].values()) >= sum(few["frames"].values()) + 28


@pytest.mark.flags("verify --seed")
def test_the_seed_decides_the_frames(monkeypatch):
    sent, queue = [], ports.Ports.queue
    monkeypatch.setattr(
        ports.Ports, "queue", lambda self, beats: sent[-1].append(beats) or queue(self, beats)
    )
    for seed in (1, 2, 1):
        sent.append([])
        assert run_cli("verify", *AES, "--seed", seed).status == 0
    assert sent[0] == sent[2] != sent[1]


@pytest.mark.flags("run --simulator", "verify --simulator")
@pytest.mark.parametrize("words", [("run", *AES, 1, 2), ("verify", *AES)], ids=["run", "verify"])
def test_the_simulator_that_is_named_is_built(monkeypatch, words):
    built, program = set(), ports.simulator_program

    def spy(hardware, simulator, *rest, **others):
        built.add(simulator)
        return program(hardware, simulator, *rest, **others)

    monkeypatch.setattr(ports, "simulator_program", spy)
    for name in ("cxxrtl", "verilator"):
        built.clear()
        assert run_cli(*words, "--simulator", name).status == 0 and built == {name}


@pytest.mark.flags("synth --json", "synth --target")
def test_synth_reports_on_the_family_that_is_named():
    [line] = run_cli("synth", *AES, "--target", "ecp5", "--json").lines
    assert line["lut"] == synthesise(Gfdiv.from_preset("aes"), "ecp5").lut and "LUT4" in line["cells"]
