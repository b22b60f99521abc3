# SPDX-License-Identifier: Apache-2.0
"""Other hardware in a simulation's place."""

import pytest

from coprime import CheckError, Gfdiv, InputError, Simulator, Status
from coprime.model.frames import Frame
from coprime.sim.link import Answer

SPEC = Gfdiv.from_preset("aes")


class Board:
    """Answers every frame with its first beat, which is a / b where b is 1."""

    simulator = "board"

    def __init__(self):
        self.waiting, self.closed = [], False

    def queue(self, beats):
        self.waiting.append(list(beats))

    def drain(self):
        while self.waiting:
            yield Answer(Frame(Status.OK, self.waiting.pop(0)[:1]), cycles=5, total_cycles=7, done_at=9)

    send = drain

    def reset(self):
        self.waiting.clear()

    def close(self, interrupted=False):
        self.closed = True


def test_results_and_cycles_come_from_the_link_and_are_checked(monkeypatch):
    monkeypatch.setattr("coprime.sim.simulator.Ports", None)
    with Simulator(SPEC, link=(board := Board())) as core:
        results = list(core.stream({"a": a, "b": 1} for a in range(256)))
        assert [(result["r"], result.cycles) for result in results] == [(a, 5) for a in range(256)]
        assert core.simulator == "board"
        with pytest.raises(CheckError, match="r differs"):
            core.run(a=1, b=2)
    assert board.closed


@pytest.mark.parametrize("option", [{"simulator": "cxxrtl"}, {"waves": "x.vcd"}, {"bus": "apb"}])
def test_what_only_a_simulation_has_is_refused(option):
    with pytest.raises(InputError, match="exists already"):
        Simulator(SPEC, link=Board(), **option)
