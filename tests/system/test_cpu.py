# SPDX-License-Identifier: Apache-2.0
"""`run --cpu`: every core's C driver, on the simulated RISC-V."""

import json
from itertools import islice
from random import Random

import pytest

from coprime import CheckError, Ecc, Gfdiv, InputError, Status, simulate
from coprime.bundle.driver.calls import call_for
from coprime.system import board, soc
from coprime.system.cpu import Cpu
from coprime.system.jobs import Job
from tests.support import examples, run_cli, tally

slow = pytest.mark.slow
AES = Gfdiv.from_preset("aes")
DIVIDE = ("run", "gfdiv", "--preset", "aes", "--cpu", "vexriscv")


@slow
@pytest.mark.flags("run --cpu")
def test_each_record_gains_the_cycles_of_its_call(tmp_path):
    records = [{"a": 1, "b": 0x53}, {"a": 1, "b": 0}, {"a": 1, "b": 0x53}]
    (tmp_path / "records").write_text(json.dumps(records))
    done = run_cli(*DIVIDE, "--input", tmp_path / "records", "--json")
    first, by_zero, again = done.lines
    assert (done.status, first["r"], first["driver_result"]) == (1, "0xca", "OK")
    assert (by_zero["status"], by_zero["driver_result"]) == ("divide-by-zero", "DIVIDE_BY_ZERO")
    assert first["cycles"] == simulate(AES, records[:1])[0].cycles
    assert first["total_cycles"] < first["driver_cycles"] == again["driver_cycles"] < 10_000
    assert f"from C: OK in {first['driver_cycles']:,} driver cycles" in run_cli(*DIVIDE, 1, "0x53").out


@slow
def test_cflags_replace_the_optimisation_and_cost_no_new_simulator(monkeypatch):
    [fast] = run_cli(*DIVIDE, 1, 2, "--json").lines
    monkeypatch.setattr(soc.verilator, "model_objects", None)
    monkeypatch.setenv("CFLAGS", "-O0 '-DSPACED=a b'")
    assert run_cli(*DIVIDE, 1, 2, "--json").lines[0]["driver_cycles"] > 1.5 * fast["driver_cycles"]
    for flags, status, cause in (
        ("-O2 -march=rv32imc", 3, "the CPU trapped"),
        ("-O2 ; true", 3, "the RISC-V compiler failed"),
        ("'-O2", 2, "CFLAGS cannot be split"),
    ):
        monkeypatch.setenv("CFLAGS", flags)
        done = run_cli(*DIVIDE, 1, 2)
        assert done.status == status and cause in done.err


@slow
@pytest.mark.parametrize("spec", examples(first_only=True))
def test_every_command_of_every_core(spec):
    """`Cpu` itself holds each result of the C to that at the ports, and this to plain arithmetic."""
    with Cpu(spec, flags=["-Os", "-Werror"]) as cpu:
        for command in spec.commands:
            records = [command.random_operands(Random(1)), *islice(command.corner_cases(), 3)]
            named = {"command": command.name} if spec.names_commands else {}
            results = [cpu.run(**{**record, **named}) for record in records]
            assert all(result.driver_cycles > 100 for result in results)
            assert any(result.ok for result in results)


@slow
def test_a_nonce_that_only_the_driver_refuses_is_a_bad_operand():
    spec = Ecc(**Ecc.examples[0])
    record = {"command": "sign", "d": 5, "k": 5, "z": 3}
    assert simulate(spec, [record])[0].ok
    with Cpu(spec) as cpu:
        result = cpu.run(**record)
    assert (result.status, result.values, result.driver_result) == (Status.BAD_OPERAND, {}, "BAD_NONCE")


@slow
@pytest.mark.parametrize(
    ("fault", "complaint"),
    [("r[0] ^= 1", "r differs from the core's"), ("result = COPRIME_TIMEOUT", "returns TIMEOUT")],
)
def test_a_driver_that_is_wrong_is_caught(monkeypatch, fault, complaint):
    real = soc.Soc.drivers.func

    def drivers(self):
        files = real(self)
        wrapper = f"""
            #undef core_divide
            coprime_result core_divide(coprime_device *device, const uint8_t *a, size_t a_len,
                const uint8_t *b, size_t b_len, uint8_t *r, size_t r_len) {{
              coprime_result result = right(device, a, a_len, b, b_len, r, r_len);
              {fault};
              return result;
            }}"""
        return {**files, "core.c": f"#define core_divide right\n{files['core.c']}{wrapper}\n"}

    monkeypatch.setattr(soc.Soc, "drivers", property(drivers))
    with Cpu(AES) as cpu, pytest.raises(CheckError, match=complaint):
        cpu.run(a=1, b=2)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--bus", "apb"), "Wishbone"),
        (("--simulator", "cxxrtl"), "Verilator"),
        (("--waves", "w"), "no waveform"),
    ],
)
def test_what_cannot_go_with_it_is_refused(flags, cause):
    done = run_cli(*DIVIDE, 1, 2, *flags)
    assert done.status == 2 and cause in done.err


def test_a_message_that_the_memory_cannot_hold_is_refused(monkeypatch):
    spec = tally(monkeypatch)
    command = next(each for each in spec.commands if each.input_layout.stream)
    operands = {
        **command.random_operands(Random(0)),
        command.input_layout.stream.name: bytes(board.MEMORY_BYTES),
    }
    with pytest.raises(InputError, match="32 MiB"):
        Job(call_for(spec, command.name), command.accept(operands), 0)
