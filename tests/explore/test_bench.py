# SPDX-License-Identifier: Apache-2.0
"""The benchmark's list of cases, its verdicts and its page."""

import json

import pytest

from coprime import Gfdiv, synthesise
from coprime.bench import page as bench_page
from coprime.bench import run as bench
from coprime.bench.cases import all_cases
from coprime.bench.headlines import HEADLINES
from coprime.cores.registry import CORES
from coprime.measure import jobs, runners
from coprime.measure.case import Case, Paper, at_least, at_most
from tests.support import run_cli

PAPER = Paper("Someone, A title", "A tool", {"cycles": 9, "fmax_mhz": 555})
CASES = [
    Case(
        "one", "gfdiv", preset="aes", target="ecp5", paper=PAPER, goals=(at_most("cycles", 99),), quick=True
    ),
    Case("four", "gfdiv", {"digit": 4}, "aes", target=None, goals=(at_least("cycles", 1, of="one"),)),
]


@pytest.fixture
def measured(monkeypatch):
    """Two tiny cases in place of the real ones. Gives the names of those that have been run."""
    names = []
    for module in (bench, jobs):
        monkeypatch.setattr(module, "all_cases", lambda: {"gfdiv": CASES})
    monkeypatch.setattr(bench_page, "HEADLINES", ())
    monkeypatch.setattr(
        runners, "run_in_child", lambda job, _: names.append(job["case"]) or jobs.execute(job)
    )
    return names


def test_the_real_cases_are_well_formed():
    cases = [case for group in all_cases().values() for case in group]
    names = {(case.core, case.name) for case in cases}
    assert len(names) == len(cases)
    assert all(case.spec().core == case.core for case in cases)
    assert {(case.core, goal.of) for case in cases for goal in case.goals if goal.of} <= names
    assert {(each.core, name) for each in HEADLINES for name in (each.case, each.baseline)} <= names
    assert (
        {case.core for case in cases if case.quick}
        == {case.core for case in cases if case.paper}
        == set(CORES)
    )


def test_the_page_holds_what_was_measured_and_says_what_was_not(tmp_path, measured):
    assert run_cli("bench", "--quick", "-o", tmp_path).status == 0
    figures = json.loads((tmp_path / "performance.json").read_text())["points"][0]["figures"]
    assert figures["lut"] == synthesise(Gfdiv.from_preset("aes"), "ecp5").lut
    page = (tmp_path / "performance.md").read_text()
    assert f"| {figures['cycles']:.0f} / 9 = {figures['cycles'] / 9:.2f} |" in page
    assert "four (**not measured**)" in page and "Someone, A title. A tool." in page
    assert "<circle" in (tmp_path / "plots" / "gfdiv.svg").read_text()

    done = run_cli("bench", "gfdiv", "-o", tmp_path, "--json")
    assert measured == ["one", "four"]
    assert done.status == 1
    assert [line["goals"][0]["verdict"] for line in done.lines] == ["met", "MISSED"]
    assert "not measured**" not in (tmp_path / "performance.md").read_text()
