# SPDX-License-Identifier: Apache-2.0
"""A damaged cache, a killed build, a missing tool and two runs at once: a right result or a clear error."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.support import run_cli

RUN = ["run", "gfdiv", "--preset", "aes", "1", "0x53", "--json", "--simulator", "cxxrtl"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPRIME_CACHE", str(tmp_path / "caché with 'spaces'"))
    return tmp_path / "caché with 'spaces'"


def start(**options):
    command = [sys.executable, "-m", "coprime", *RUN]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, start_new_session=True, **pipes, **options)


def assert_right(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    assert json.loads(out)["r"] == "0xca"


def stop_in_mid_build(cache, signal_number):
    process = start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not list(cache.rglob("sim/*.tmp/model.cpp")):
        assert process.poll() is None
        time.sleep(0.01)
    os.killpg(process.pid, signal_number)
    return process.communicate()[1], process.returncode


def test_interrupted_killed_and_simultaneous_builds_then_a_damaged_entry(cache):
    err, status = stop_in_mid_build(cache, signal.SIGINT)
    assert status == 130 and "Traceback" not in err
    assert not list(cache.rglob("sim/*.tmp"))
    assert stop_in_mid_build(cache, signal.SIGKILL)[1] == -signal.SIGKILL

    for process in [start(), start()]:
        assert_right(process)
    [program] = cache.rglob("sim/*/sim")
    built = program.stat().st_mtime_ns
    assert_right(start())
    assert program.stat().st_mtime_ns == built

    program.write_bytes(program.read_bytes()[:1000])
    assert_right(start())


@pytest.mark.slow
def test_verilator_and_yosys_work_in_a_cache_with_spaces_and_accents(cache):
    assert run_cli(*RUN[:-1], "verilator").lines[0]["r"] == "0xca"
    assert run_cli("synth", "gfdiv", "--preset", "aes", "--route", "--json").lines[0]["fmax_mhz"] > 0


def test_a_disk_with_no_room_for_the_build(cache):
    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)))
    err = process.communicate()[1]
    assert process.returncode == 3 and "Traceback" not in err
    assert not list(cache.rglob("sim/*/"))


def test_a_cache_that_cannot_be_made(cache):
    cache.write_text("")
    done = run_cli(*RUN)
    assert done.status == 3 and "COPRIME_CACHE" in done.err


@pytest.mark.parametrize(
    ("simulator", "advice"), [("cxxrtl", "install g++"), ("verilator", "install verilator")]
)
def test_a_missing_tool(monkeypatch, tmp_path, simulator, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)
    done = run_cli(*RUN[:-1], simulator)
    assert done.status == 3 and advice in done.err


def test_a_failing_compiler_leaves_a_log(cache, tmp_path, monkeypatch):
    compiler = tmp_path / "c++"
    compiler.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] && exec {shutil.which("g++")} "$1"\necho "error: no"\nexit 1\n'
    )
    compiler.chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))
    done = run_cli(*RUN)
    [log] = cache.rglob("*.log")
    assert done.status == 3 and str(log) in done.err
    assert log.read_text() == "error: no\n"
