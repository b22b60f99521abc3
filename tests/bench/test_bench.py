# SPDX-License-Identifier: Apache-2.0
"""The benchmark's list of cases, its verdicts and its page."""

import json
import sys
from dataclasses import replace

import pytest

from coprime import Gfdiv, synthesise
from coprime.bench import cases as catalogue
from coprime.bench import page as bench_page
from coprime.bench import run as bench
from coprime.bench import software
from coprime.bench.cases import all_cases
from coprime.bench.headlines import COMPARISONS, JOBS, Comparison, Job
from coprime.bench.peers import Peer
from coprime.bundle import hardware_of
from coprime.cores.registry import CORES
from coprime.measure import jobs, keys, runners
from coprime.measure.case import Case, Paper, at_least, at_most
from coprime.synth import TARGETS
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
    for module in (bench, catalogue):
        monkeypatch.setattr(module, "all_cases", lambda: {"gfdiv": CASES})
    job = Job("Division", ("one", "four"), (Peer("A rival", "Its manual", {"cycles": 77}),), ("one",))
    monkeypatch.setattr(bench_page, "JOBS", {"gfdiv": (job,)})
    monkeypatch.setattr(bench_page, "COMPARISONS", (Comparison("Itself", "gfdiv/one", "gfdiv/one"),))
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
    shown = [name for each in COMPARISONS for name in (each.case, each.baseline)]
    shown += [
        name if "/" in name else f"{core}/{name}" for core in JOBS for job in JOBS[core] for name in job.cases
    ]
    assert {tuple(name.split("/")) for name in shown} <= names
    assert {case.core for case in cases if case.quick} == set(JOBS) == set(CORES)


@pytest.mark.slow
def test_every_real_case_has_a_key_that_is_the_same_each_time():
    cases = [case for group in all_cases().values() for case in group]
    assert [keys.key_of(case) for case in cases] == [keys.key_of(case) for case in cases]


def test_the_page_holds_what_was_measured_and_says_what_was_not(tmp_path, measured):
    assert run_cli("bench", "--quick", "-o", tmp_path).status == 0
    figures = json.loads((tmp_path / "performance.json").read_text())["points"][0]["figures"]
    assert figures["lut"] == synthesise(Gfdiv.from_preset("aes"), "ecp5").lut
    first, page = ((tmp_path / name).read_text() for name in ("performance.md", "performance-tables.md"))
    assert f"| Division | `--preset aes` on ecp5 | {figures['cycles']:.0f} | {figures['lut']} |" in first
    assert "| A rival [2] | 77 |" in first and "2. Its manual." in first and "555" not in first
    assert (
        "None that is measured is missed" in first
        and ">1.00<" in (tmp_path / "plots" / "overview.svg").read_text()
    )
    assert f"| {figures['cycles']:.0f} / 9 = {figures['cycles'] / 9:.2f} |" in page
    assert "four (**not measured**)" in page and "Someone, A title. A tool." in page
    assert "<circle" in (tmp_path / "plots" / "gfdiv.svg").read_text()

    done = run_cli("bench", "gfdiv", "-o", tmp_path, "--json")
    assert measured == ["one", "four"]
    assert done.status == 1
    assert [line["goals"][0]["verdict"] for line in done.lines] == ["met", "MISSED"]
    first = (tmp_path / "performance.md").read_text()
    assert "not measured**" not in first and "| gfdiv | four | Cycles | at least 1 x one |" in first
    assert "at most 99" not in first


def test_a_voided_row_is_shown_marked_until_it_is_measured_again(tmp_path, measured, monkeypatch):
    run_cli("bench", "-o", tmp_path)
    monkeypatch.setattr(sys.modules[__name__], "CASES", [CASES[0], replace(CASES[1], samples=3)])
    assert run_cli("bench", "--quick", "-o", tmp_path).status == 0
    first, page = ((tmp_path / name).read_text() for name in ("performance.md", "performance-tables.md"))
    assert (
        "| four † |  | 7 |" in page and "**†** marks" in first and "None that is measured is missed" in first
    )
    run_cli("bench", "-o", tmp_path)
    assert (
        sorted(measured) == ["four", "four", "one"] and "†" not in (tmp_path / "performance.md").read_text()
    )


@pytest.mark.parametrize(
    ("old", "new", "voids"),
    [
        ("module ", "// A new comment\nmodule   ", False),
        ("endmodule", "`ifndef SYNTHESIS\n  initial assert (1);\n`endif\nendmodule", False),
        (" ^ ", " | ", True),
    ],
)
def test_only_an_edit_of_the_logic_voids_a_row(monkeypatch, old, new, voids):
    before, hardware = keys.key_of(CASES[0]), hardware_of(CASES[0].spec())
    edited = replace(
        hardware, sources={path: text.replace(old, new) for path, text in hardware.sources.items()}
    )
    assert edited != hardware
    monkeypatch.setattr(keys, "hardware_of", lambda _: edited)
    assert (keys.key_of(CASES[0]) != before) == voids


def test_the_operands_and_the_flow_void_a_row_and_its_name_and_goals_do_not(monkeypatch):
    case, before = CASES[0], keys.key_of(CASES[0])
    assert keys.key_of(replace(case, name="other", goals=(), paper=None)) == before
    changes = (
        {"operands": lambda *_: {"a": 1, "b": 1}},
        {"target": "xc7"},
        {"route": True},
        {"route": True, "seeds": 1},
    )
    assert len({before, *(keys.key_of(replace(case, **change)) for change in changes)}) == 5
    unmapped = keys.key_of(CASES[1])
    monkeypatch.setitem(TARGETS, "ecp5", replace(TARGETS["ecp5"], command="synth_ecp5 -noabc9"))
    assert keys.key_of(case) != before and keys.key_of(CASES[1]) == unmapped


def test_software_is_timed_and_grows_with_the_size():
    assert 0 < software.gmp_gcdext(256) < software.gmp_gcdext(6479)
    if "gmp" in software.versions():
        assert 0 < software.gmp_sec_invert(64) < software.gmp_sec_invert(1024)
