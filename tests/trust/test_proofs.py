# SPDX-License-Identifier: Apache-2.0
"""Unbounded proofs at small parameters. Each kind also has a fault that it must find."""

from pathlib import Path

import pytest

from coprime import Ecc, Gfdiv, Rsa, Xgcd
from coprime.bundle import hardware_of
from tests.cores.rsa.builds import TinyRsa
from tests.support import UNSETTLED, examples, planted, rtl_text
from tests.trust.prover import can_break

PROOFS = Path(__file__).parent / "proofs"


def rules_can_break(folder, module, parameters, fault=("", "")):
    files = {f"{name}.sv": rtl_text(name) for name in ("cp_status_pkg", "cp_lutram", "cp_fifo")}
    rtl = rtl_text(f"cp_{module}")
    assert fault[0] in rtl
    files |= {f"cp_{module}.sv": rtl.replace(*fault), "rules.sv": (PROOFS / f"{module}_rules.sv").read_text()}
    for name, text in files.items():
        (folder / name).write_text(text)
    return can_break(folder, f"{module}_rules", files, parameters)


def twins_can_differ(folder, spec, hardware=None):
    """A core may have commands that are not constant-time among others that are. Those are not sent."""
    barred = sum(1 << command.code for command in spec.commands if command.code and not command.constant_time)
    hardware = hardware or hardware_of(spec, "dut")
    hardware.write(folder)
    (folder / "twins.sv").write_text((PROOFS / "twins.sv").read_text())
    parameters = {
        "IN_BITS": spec.beat_bits[0],
        "HEADER": int(spec.names_commands),
        "BARRED": barred,
    }
    return can_break(
        folder, "twins", [*hardware.sources, "twins.sv"], parameters, any_data=spec.core in ("rsa", "ecc")
    )


@pytest.mark.sample("frame_in-*", "stream_out-*", "booked_queue-*REGISTERED*")
@pytest.mark.parametrize(
    ("module", "parameters"),
    [
        *(("frame_in", {"BEATS": beats}) for beats in (1, 2, 3, 4, 9)),
        ("stream_out", {"WIDTH": 8}),
        pytest.param("fifo", {"WIDTH": 2, "ADDR_BITS": 2}, marks=pytest.mark.slow),
        ("booked_queue", {"PIPELINE_CYCLES": 2}),
        ("booked_queue", {"PIPELINE_CYCLES": 1, "REGISTERED": 1}),
    ],
    ids=str,
)
def test_the_shared_port_logic_keeps_the_stream_rules(tmp_path, module, parameters):
    assert not rules_can_break(tmp_path, module, parameters)


@pytest.mark.parametrize(
    ("module", "fault"),
    [
        ("frame_in", ("overrun_q || !at_end_q", "!at_end_q")),
        ("stream_out", ("else if (in_ready) m_axis_tdata", "else m_axis_tdata")),
        ("fifo", ("level_q != 1", "level_q != 2")),
        ("booked_queue", ("!booked_q[ADDR_BITS];", "1'b1;")),
        ("booked_queue", ("(REGISTERED ? 2 : 1) + 1", "0")),
    ],
)
def test_the_stream_proofs_find_a_fault(tmp_path, module, fault):
    assert rules_can_break(tmp_path, module, {}, fault)


def constant_time_examples():
    """All of them: the first of each architecture by default, and the rest in the slow suite."""
    seen = set()
    for example in examples():
        [spec] = example.values
        if any(command.constant_time for command in spec.commands):
            yield pytest.param(spec, id=example.id, marks=[pytest.mark.slow] if type(spec) in seen else [])
            seen.add(type(spec))


@pytest.mark.sample(*UNSETTLED, "divstep-*", "felix-*", "skew-*", "gfdiv-*")
@pytest.mark.parametrize("spec", list(constant_time_examples()))
def test_two_copies_fed_different_operands_handshake_identically(tmp_path, spec):
    assert not twins_can_differ(tmp_path, spec)


def test_the_timing_proof_finds_a_handshake_that_follows_the_data(tmp_path):
    spec = Gfdiv(poly="5,2,0")
    leaky = planted(hardware_of(spec, "dut"), "cp_gfdiv", "m_axis_tlast = 1'b1", "m_axis_tlast = quotient[0]")
    assert twins_can_differ(tmp_path, spec, leaky)


@pytest.mark.slow
def test_the_timing_proof_finds_a_variable_time_core_out(tmp_path):
    assert twins_can_differ(tmp_path, Xgcd(arch="felix", bits=8, word=8, timing="variable"))


@pytest.mark.slow
def test_the_secret_commands_of_rsa2048_itself_handshake_identically(tmp_path):
    assert not twins_can_differ(tmp_path, Rsa.from_preset("rsa2048"))


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["p256", "x25519"])
def test_every_command_of_a_full_size_ecc_handshakes_identically(tmp_path, preset):
    assert not twins_can_differ(tmp_path, Ecc.from_preset(preset))


@pytest.mark.slow
def test_the_timing_proof_finds_a_handshake_that_follows_a_ram_which_it_has_cut_out(tmp_path):
    spec = TinyRsa(bits=8, lanes=2)
    leaky = planted(hardware_of(spec, "dut"), "cp_rsa_unloader", "= port_valid && !port_differs", "= word[0]")
    assert twins_can_differ(tmp_path, spec, leaky)
