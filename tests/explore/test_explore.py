# SPDX-License-Identifier: Apache-2.0
"""Sweeps: their files, their recommendation, and what they survive."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from coprime import Gfdiv, InputError, simulate, sweep, synthesise
from coprime.bundle import hardware_of
from coprime.explore.points import Point, pareto_front, recommend
from coprime.measure import keys, runners
from coprime.measure.measurement import Measurement
from tests.support import run_cli

SWEEP = ("explore", "gfdiv", "--preset", "aes", "--target", "ecp5")
HOSTILE = "=<script>alert(1)</script>"


def points_in(folder):
    path = folder / "results.json"
    return json.loads(path.read_text())["points"] if path.exists() else []


def wait_until(condition, process):
    deadline = time.monotonic() + 300
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)


def count_jobs(monkeypatch):
    jobs, run = [], runners.run_in_child
    monkeypatch.setattr(runners, "run_in_child", lambda job, children: jobs.append(job) or run(job, children))
    return jobs


def test_a_sweep_measures_lists_and_recommends(tmp_path):
    done = run_cli(
        *SWEEP, "--sweep", f"digit=1,4,99,{HOSTILE}", "--max-lut", 5000, "--max-dsp", 0, "-o", tmp_path
    )
    assert done.status == 0 and "Pareto front" in done.out
    assert json.loads((tmp_path / "results.json").read_text())["format"] == 1
    serial, fast, too_large, _ = points_in(tmp_path)
    spec = Gfdiv.from_preset("aes", digit=4)
    assert fast["figures"]["lut"] == synthesise(spec, "ecp5").lut
    assert fast["figures"]["cycles"] == simulate(spec, [{"a": 1, "b": 2}])[0].cycles
    assert (serial["on_front"], serial["recommended"], fast["recommended"]) == (True, False, True)
    assert too_large["status"] == "impossible" and "at most 16" in too_large["reason"]

    assert fast["command"] in done.out
    assert run_cli(*shlex.split(fast["command"])[1:-1], tmp_path / "b").status == 0
    assert Gfdiv(**json.loads((tmp_path / "b" / "manifest.json").read_text())["parameters"]) == spec

    rows = list(csv.DictReader((tmp_path / "results.csv").read_text().splitlines()))
    assert [row["swept_digit"] for row in rows] == ["1", "4", "99", "'" + HOSTILE]
    assert float(rows[1]["lut"]) == fast["figures"]["lut"]
    page = (tmp_path / "report.html").read_text()
    assert "<svg" in page and "&lt;script&gt;" in page
    assert not any(mark in page for mark in ("<script", "src=", "href="))

    done = run_cli(*SWEEP, "--sweep", "digit=1,4", "--max-lut", 1, "-o", tmp_path)
    assert done.status == 1 and "no measured point is within --max-lut 1" in done.err


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_finished_points_survive_and_are_not_run_again(tmp_path, monkeypatch, signal_number):
    arguments = [*SWEEP, "--sweep", "digit=1..3", "--jobs", "1", "-o", str(tmp_path)]
    process = subprocess.Popen(
        [sys.executable, "-m", "coprime", *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: any(point["status"] == "ok" for point in points_in(tmp_path)), process)
    process.send_signal(signal_number)
    assert process.wait() != 0
    left = [point["parameters"]["digit"] for point in points_in(tmp_path) if point["status"] == "pending"]

    jobs = count_jobs(monkeypatch)
    assert run_cli(*arguments).status == 0
    assert [job["options"]["digit"] for job in jobs] == left and 0 < len(left) < 3
    assert [point["status"] for point in points_in(tmp_path)] == ["ok"] * 3


def test_a_narrower_sweep_loses_no_earlier_point(tmp_path, monkeypatch):
    jobs = count_jobs(monkeypatch)
    for digits in ([1], [2], [1, 2]):
        result = sweep(Gfdiv, {"digit": digits}, tmp_path, options=Gfdiv.preset_options("aes"), target="ecp5")
    assert len(jobs) == 2
    assert [point.measurement.status for point in result.points] == ["ok", "ok"]


def test_a_point_whose_text_alone_has_changed_is_not_run_again(tmp_path, monkeypatch):
    jobs = count_jobs(monkeypatch)
    run_cli(*SWEEP, "--sweep", "digit=1", "-o", tmp_path)
    [before] = points_in(tmp_path)
    monkeypatch.setattr(keys, "hardware_of", partial(hardware_of, name="renamed"))
    run_cli(*SWEEP, "--sweep", "digit=1", "-o", tmp_path)
    [after] = points_in(tmp_path)
    assert len(jobs) == 1 and after["key"] != before["key"] and after["figures"] == before["figures"]


def test_a_failed_point_has_its_reason_and_is_tried_again(tmp_path, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setenv("CXX", "no-such-compiler")
        assert run_cli(*SWEEP, "--sweep", "digit=1,2", "-o", tmp_path).status == 1
    assert all(point["status"] == "failed" and "compiler" in point["reason"] for point in points_in(tmp_path))
    assert run_cli(*SWEEP, "--sweep", "digit=1,2", "-o", tmp_path).status == 0


@pytest.mark.parametrize(("name", "text"), [("results.json", "[]"), ("report.html", "mine")])
def test_other_peoples_files_are_not_overwritten(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="choose another -o"):
        sweep(Gfdiv, {"digit": [1]}, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_the_front_and_the_recommendation():
    sizes = [(100, 90), (200, 50), (250, 50), (150, 95), (400, 10)]
    small, middle, _, _, large = points = [
        Point({}, None, "", Measurement("ok", {"elut": elut, "lut": elut, "cycles": cycles}))
        for elut, cycles in sizes
    ]
    assert pareto_front(points, "cycles") == [small, middle, large]
    assert recommend(points, "cycles", {"max_lut": 300}) is middle
    assert recommend(points, "cycles", {"max_cycles": 90}) is small
    assert recommend(points, "cycles", {"max_lut": 300, "max_cycles": 20}) is None


@pytest.mark.slow
def test_a_cluster_finishes_the_sweep_though_a_worker_is_killed(tmp_path):
    """A real scheduler and two workers on loopback, each with its own folder and its own cache."""
    from distributed import Client

    def dask(name, *arguments):
        (tmp_path / name).mkdir()
        own = {**os.environ, "COPRIME_CACHE": str(tmp_path / name / "cache"), "DASK_TEMPORARY_DIRECTORY": "."}
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes.append(
            subprocess.Popen(command, cwd=tmp_path / name, env=own, start_new_session=True, **quiet)
        )
        return processes[-1]

    processes, contact = [], tmp_path / "scheduler.json"
    try:
        scheduler = dask("scheduler", "scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"), scheduler)
        address = json.loads(contact.read_text())["address"]
        doomed, _ = (
            dask(name, "worker", address, "--nthreads", "1", "--no-nanny") for name in ("doomed", "other")
        )
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        arguments = [*SWEEP, "--sweep", "digit=1..3", "--scheduler", address, "-o", tmp_path / "out"]
        client_cache = {**os.environ, "COPRIME_CACHE": str(tmp_path / "unused")}
        explorer = subprocess.Popen(
            [sys.executable, "-m", "coprime", *arguments], env=client_cache, start_new_session=True
        )
        processes.append(explorer)
        wait_until((tmp_path / "doomed" / "cache").exists, explorer)
        os.killpg(doomed.pid, signal.SIGKILL)
        assert explorer.wait(timeout=600) == 0
    finally:
        for process in processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
    points = points_in(tmp_path / "out")
    assert [point["status"] for point in points] == ["ok"] * 3
    assert points[0]["figures"]["lut"] == synthesise(Gfdiv.from_preset("aes", digit=1), "ecp5").lut
    assert not (tmp_path / "unused").exists()
