# SPDX-License-Identifier: Apache-2.0
"""`verify` finds each kind of fault that it claims to."""

import pytest

from coprime import CheckError, Xgcd
from coprime.bundle import hardware_of
from coprime.checks.report import run_scenarios
from coprime.sim.ports import Ports
from tests.support import planted, run_cli

SPEC = Xgcd(arch="felix", bits=16, word=8)


def verify_with(spec, module, good, bad):
    faulty = planted(hardware_of(spec), f"cp_{module}", good, bad)
    with Ports(spec, hardware=faulty) as ports:
        run_scenarios(spec, ports, count=20, seed=0)


@pytest.mark.sample("*-1'b0;-hung", "*changed while*", "*not a result*", "*not bad-frame")
@pytest.mark.parametrize(
    ("module", "good", "bad", "finding"),
    [
        ("stream_out", "m_axis_tvalid <= in_valid", "m_axis_tvalid <= 1'b0", "hung|not a result"),
        ("frame_in", "accept && last;", "1'b0;", "hung"),
        ("stream_out", "m_axis_tdata <= in_data", "m_axis_tdata <= in_data | 1", "result is wrong"),
        ("stream_out", "!m_axis_tvalid || m_axis_tready", "1'b1", "changed while it was stalled"),
        ("stream_out", "!m_axis_tvalid || m_axis_tready", "m_axis_tready", "hung"),
        ("stream_out", "!in_valid || in_status", "in_status", "not a result"),
        (
            "stream_out",
            "if (rst) m_axis_tvalid",
            "if (rst && !m_axis_tvalid) m_axis_tvalid",
            "no complete input",
        ),
        ("frame_in", "overrun_q || !at_end_q", "!at_end_q", "not bad-frame"),
    ],
)
def test_a_fault_in_the_ports_is_found(module, good, bad, finding):
    with pytest.raises(CheckError, match=finding):
        verify_with(SPEC, module, good, bad)


def test_timing_that_depends_on_the_data_is_found(monkeypatch):
    spec = Xgcd(arch="felix", bits=16, word=8, timing="variable")
    with Ports(spec) as ports, pytest.raises(CheckError, match="timing is not constant"):
        monkeypatch.setattr(type(spec.command()), "constant_time", True)
        run_scenarios(spec, ports, count=4, seed=0)


def test_the_command_reports_each_scenario():
    done = run_cli("verify", "gfdiv", "--preset", "aes", "--count", 7, "--seed", 3, "--json")
    [report] = done.lines
    assert (done.status, report["seed"], report["frames"]["random operands"]) == (0, 3, 7)
    assert all(report["frames"].values())
