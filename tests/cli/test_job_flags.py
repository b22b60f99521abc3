# SPDX-License-Identifier: Apache-2.0
"""What the flags of `explore` and `bench` do to the jobs and to the choice among their results.

The jobs are answered by a stand-in, so that the figures are known; `tests/explore` runs real ones.
"""

import json
import threading
import time

import pytest

from coprime.cores.gfdiv.bench import CHAPTER
from coprime.measure import runners
from coprime.measure.measurement import Measurement
from tests.support import run_cli

SWEEP = ("explore", "gfdiv", "--preset", "aes", "--sweep", "digit=1..3", "--json")
CASES = {case.name: case for cases in CHAPTER.tables.values() for case in cases}


@pytest.fixture(autouse=True)
def jobs(tmp_path, monkeypatch):
    """Each job that was run. A larger digit is larger, takes fewer cycles and has a slower clock."""
    done = []

    def stand_in(job, _):
        done.append(job | {"thread": threading.get_ident()})
        time.sleep(0.05)
        digit = job.get("options", {}).get("digit", 1)
        area = dict.fromkeys(("lut", "ff", "dsp", "bram18", "elut", "cost"), 10 * digit)
        speed = dict.fromkeys(("cycles", "total_cycles", "time_us"), 60 / digit)
        return Measurement("ok", {**area, **speed, "fmax_mhz": 120 / digit})

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("coprime.bench.run.chapters", lambda: {"gfdiv": CHAPTER})
    monkeypatch.setattr("coprime.bench.run.page_files", lambda rows: {})
    monkeypatch.setattr(runners, "run_in_child", stand_in)
    return done


@pytest.mark.flags("explore --sweep", "explore --output", "explore --json")
def test_sweeps_cross(tmp_path):
    done = run_cli(*SWEEP, "--sweep", "poly=0x13,0x11b", "--output", "here")
    swept = [(line["swept"]["digit"], line["swept"]["poly"]) for line in done.lines]
    assert swept == [(digit, poly) for digit in "123" for poly in ("0x13", "0x11b")]
    assert len(json.loads((tmp_path / "here" / "results.json").read_text())["points"]) == 6


def test_a_swept_preset_that_is_overridden_is_warned_of():
    assert "all of --preset ghash" in run_cli(*SWEEP, "--sweep", "preset=ghash", "-o", "out").err


@pytest.mark.flags("explore --target", "explore --route")
@pytest.mark.parametrize(
    ("flags", "flow"),
    [([], ("xc7", False)), (["--target", "xcup"], ("xcup", False)), (["--route"], ("ecp5", True))],
)
def test_the_flow_reaches_each_job(jobs, flags, flow):
    run_cli(*SWEEP, *flags, "-o", "out")
    assert {(job["target"], job["route"]) for job in jobs} == {flow}


@pytest.mark.flags("explore --max-lut", "explore --max-ff", "explore --max-dsp", "explore --max-bram")
@pytest.mark.flags(
    "explore --max-elut", "explore --max-cycles", "explore --max-time-us", "explore --min-fmax"
)
@pytest.mark.parametrize(
    "limit",
    [
        *("--max-lut=25", "--max-ff=25", "--max-dsp=25", "--max-bram=25", "--max-elut=25"),
        *("--max-cycles=35", "--max-time-us=35", "--min-fmax=55"),
    ],
)
def test_a_limit_moves_the_recommendation(limit):
    for flags, best in ((["--max-lut=99"], ["3"]), ([limit], ["2"])):
        lines = run_cli(*SWEEP, "--route", *flags, "-o", "out").lines
        assert [line["swept"]["digit"] for line in lines if line["recommended"]] == best


@pytest.mark.flags("explore --jobs", "bench --jobs")
@pytest.mark.parametrize("words", [SWEEP, ("bench", "gfdiv")], ids=["explore", "bench"])
def test_so_many_jobs_run_at_once(jobs, words):
    for count in (1, 3):
        jobs.clear()
        run_cli(*words, "--jobs", count, "-o", f"out{count}")
        assert len({job["thread"] for job in jobs}) == count


@pytest.mark.flags("bench --quick", "bench --only", "bench --skip", "bench --json", "bench --output")
def test_cases_are_chosen(tmp_path):
    def chosen(*flags):
        return {
            line["case"] for line in run_cli("bench", "gfdiv", *flags, "--json", "--output", "here").lines
        }

    quick = {name for name, case in CASES.items() if case.quick}
    one = max(quick, key=len)
    assert chosen("--quick") == quick < set(CASES)
    assert chosen("--quick", "--only", one) == {one} != quick
    assert chosen("--quick", "--skip", one) == quick - {one}
    assert (tmp_path / "here" / "performance.json").is_file()


@pytest.mark.flags("bench --scheduler")
def test_a_scheduler_takes_the_benchmarks_jobs(jobs, monkeypatch):
    sent = {}

    def cluster(waiting, address):
        sent[address] = len(waiting)
        yield from ()

    monkeypatch.setattr(runners, "_on_cluster", cluster)
    done = run_cli("bench", "gfdiv", "--quick", "--scheduler", "tcp://127.0.0.1:1", "--jobs", 2, "-o", "out")
    assert sent["tcp://127.0.0.1:1"] > 0 and not jobs and "--jobs has no effect" in done.err
