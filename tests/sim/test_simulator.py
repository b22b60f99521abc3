# SPDX-License-Identifier: Apache-2.0
"""The simulator as a program uses it."""

from itertools import count, islice

import pytest

from coprime import CheckError, Gfdiv, InputError, Simulator, simulate
from coprime.model.frames import Outcome, Status

AES = Gfdiv.from_preset("aes")


def test_one_simulator_takes_operations_that_depend_on_earlier_results():
    with Simulator(AES) as core:
        value, seen = 1, set()
        for _ in range(255):  # 3 generates the field's multiplicative group.
            value = core.run(a=value, b=3)["r"]
            seen.add(value)
    assert (value, len(seen)) == (1, 255)


def test_a_stream_may_be_endless_and_may_be_abandoned():
    with Simulator(AES) as core:
        results = core.stream({"a": i % 256, "b": 1} for i in count())
        assert [result["r"] for result in islice(results, 300)] == [i % 256 for i in range(300)]
        assert core.run(a=1, b=0x53)["r"] == 0xCA
        with pytest.raises(InputError, match="ended this stream"):
            next(results)


def test_a_bad_record_is_named():
    with pytest.raises(InputError, match="record 2: operand b is missing"):
        simulate(AES, [{"a": 1, "b": 1}, {"a": 1}])


def test_a_mismatch_is_an_error_and_never_the_models_answer(monkeypatch):
    monkeypatch.setattr(type(AES.command()), "reference", lambda *_: Outcome(Status.OK, {"r": 0}))
    with pytest.raises(CheckError, match="r differs"):
        simulate(AES, [{"a": 1, "b": 1}])


@pytest.mark.parametrize("simulator", ["verilator", "cxxrtl"])
def test_the_waveform_shows_the_cycles_that_were_counted(tmp_path, simulator):
    [result] = simulate(AES, [{"a": 1, "b": 0x53}], simulator, waves=tmp_path / "a b.vcd")
    assert [path.name for path in tmp_path.iterdir()] == ["a b.vcd"]
    lines = (tmp_path / "a b.vcd").read_text().splitlines()
    codes = {words[4]: words[3] for words in map(str.split, reversed(lines)) if words[:1] == ["$var"]}
    now, rises = -1, {}
    for line in lines:
        if line.startswith("#"):
            now += 1  # Two samples a cycle.
        for name in ("s_axis_tvalid", "m_axis_tvalid"):
            if line == "1" + codes[name] and now > 0:
                rises.setdefault(name, (now + 1) // 2)
    assert rises["m_axis_tvalid"] - rises["s_axis_tvalid"] + 1 == result.total_cycles


@pytest.mark.slow
def test_cxxrtl_runs_a_model_too_large_to_inline_as_verilator_does():
    spec = Gfdiv.from_preset("aes", digit=16)
    records = [{"a": 1, "b": b} for b in range(256)]
    results = simulate(spec, records, "cxxrtl")
    assert results[0x53]["r"] == 0xCA and results == simulate(spec, records, "verilator")
