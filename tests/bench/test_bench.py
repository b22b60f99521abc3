# SPDX-License-Identifier: Apache-2.0
"""The benchmark's list of cases, its verdicts and its page."""

import json
from dataclasses import replace

import pytest

from coprime import Gfdiv, synthesise
from coprime.bundle import hardware_of
from coprime.cores.gfdiv import bench as gfdiv_bench
from coprime.cores.xgcd import gmp
from coprime.measure import catalogue, jobs, keys, runners
from coprime.measure.catalogue import all_cases, chapters
from coprime.model.benchmark import Case, Chapter, Comparison, Headline, Paper, Peer, at_least, at_most
from coprime.synth import TARGETS
from coprime.system import cpu
from tests.support import run_cli

PAPER = Paper("Someone, A title", "A tool", {"cycles": 9, "fmax_mhz": 555})
CASES = [
    Case("one", Gfdiv, preset="aes", target="ecp5", paper=PAPER, goals=(at_most("cycles", 99),), quick=True),
    Case("four", Gfdiv, {"digit": 4}, "aes", target=None, goals=(at_least("cycles", 1, of="one"),)),
]


def declare(monkeypatch, cases, from_c=()):
    job = Headline(
        "Division", ("one", "four"), (Peer("A rival", "Its manual", {"cycles": 77}),), ("one",), from_c
    )
    chapter = Chapter(1, {"cases": cases}, [job], [Comparison("Itself", "one", "one")])
    monkeypatch.setattr(gfdiv_bench, "CHAPTER", chapter)


@pytest.fixture
def measured(monkeypatch):
    """Two tiny cases in place of the real ones. Gives the names of those that have been run."""
    names = []
    monkeypatch.setattr(catalogue, "CORES", ["gfdiv"])
    monkeypatch.setattr(catalogue, "BESIDE_CORES", ())
    declare(monkeypatch, CASES)
    monkeypatch.setattr(
        runners, "run_in_child", lambda job, _: names.append(job["case"]) or jobs.execute(job)
    )
    return names


def test_the_real_cases_are_well_formed():
    cases = all_cases()
    names = {case.name for case in cases}
    assert len(names) == len(cases)
    assert {goal.of for case in cases for goal in case.goals if goal.of} <= names
    assert {case.completes for case in cases if case.completes} <= names
    for core, chapter in chapters().items():
        own = [case for table in chapter.tables.values() for case in table]
        assert {case.spec().core for case in own} == {core} and any(case.quick for case in own)
        assert chapter.headlines and {name for job in chapter.headlines for name in job.cases} <= names
        assert {name for each in chapter.comparisons for name in (each.case, each.baseline)} <= names


@pytest.mark.slow
def test_every_real_case_has_a_key_that_is_the_same_each_time():
    cases = all_cases()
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
    declare(monkeypatch, [CASES[0], replace(CASES[1], samples=3)])
    assert run_cli("bench", "--quick", "-o", tmp_path).status == 0
    first, page = ((tmp_path / name).read_text() for name in ("performance.md", "performance-tables.md"))
    assert (
        "| four † |  | 7 |" in page and "**†** marks" in first and "None that is measured is missed" in first
    )
    run_cli("bench", "-o", tmp_path)
    assert (
        sorted(measured) == ["four", "four", "one"] and "†" not in (tmp_path / "performance.md").read_text()
    )


def test_a_case_adds_its_own_figures_to_the_headline_that_it_completes(tmp_path, measured, monkeypatch):
    def from_c(spec, lab):
        return {"cycles": 1, "driver_cycles": 4321}

    declare(
        monkeypatch, [*CASES, Case("c", Gfdiv, {"digit": 4}, "aes", None, probe=from_c, completes="four")]
    )
    run_cli("bench", "-o", tmp_path)
    first = (tmp_path / "performance.md").read_text()
    assert "| Cycles | Cycles from C |" in first and "| `--preset aes --digit 4` | 7 | 4,321 |" in first


@pytest.mark.slow
def test_a_headline_is_run_from_c_until_its_compiled_firmware_changes(tmp_path, measured, monkeypatch):
    declare(monkeypatch, [replace(CASES[0], most_driver_cycles=100), CASES[1]], from_c=None)

    def bench_with(old, new):
        real = cpu.firmware_of
        with monkeypatch.context() as patch:
            patch.setattr(
                cpu,
                "firmware_of",
                lambda spec: {name: text.replace(old, new) for name, text in real(spec).items()},
            )
            return run_cli("bench", "--only", "from-c", "-o", tmp_path)

    done = bench_with("", "")
    assert done.status == 1 and done.out.count("MISSED") == 2 and "Cycles from C at -Os" in done.out
    spec = CASES[0].spec()
    with cpu.Cpu(spec, flags=["-O2"]) as machine:
        cycles = machine.run(**CASES[0].records(spec)[0]).driver_cycles
    assert f"| {cycles:,} |" in (tmp_path / "performance.md").read_text()
    bench_with("The firmware of", "A new comment on")
    assert measured == ["one-from-c"]
    bench_with("< job->settling_cycles", "< job->settling_cycles + 1")
    assert measured == ["one-from-c"] * 2


def edit_the_rtl(monkeypatch, old, new):
    def edited(*arguments, **form):
        hardware = hardware_of(*arguments, **form)
        sources = {path: text.replace(old, new) for path, text in hardware.sources.items()}
        assert sources != hardware.sources
        return replace(hardware, sources=sources)

    monkeypatch.setattr(keys, "hardware_of", edited)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("module ", "// A new comment\nmodule   "),
        ("endmodule", "`ifndef SYNTHESIS\n  initial assert (1);\n`endif\nendmodule"),
    ],
)
def test_comments_and_assertions_need_no_elaboration(monkeypatch, old, new):
    before = keys.key_of(CASES[0])
    edit_the_rtl(monkeypatch, old, new)
    assert keys.key_of(CASES[0]) == before


@pytest.mark.flags("bench --no-measure")
def test_a_renamed_wire_keeps_the_rows_and_other_logic_voids_them(tmp_path, measured, monkeypatch):
    def stored():
        return json.loads((tmp_path / "performance.json").read_text())

    run_cli("bench", "-o", tmp_path)
    before, page = stored(), (tmp_path / "performance.md").read_text()
    edit_the_rtl(monkeypatch, "quotient", "ratio")
    run_cli("bench", "-o", tmp_path)
    assert len(measured) == 2 and (tmp_path / "performance.md").read_text() == page
    assert stored()["points"][0]["key"] != before["points"][0]["key"] and not stored()["earlier"]

    edit_the_rtl(monkeypatch, " ^ ", " | ")
    done = run_cli("bench", "--no-measure", "-o", tmp_path)
    assert done.status == 1 and done.out.count("changed since it was measured") == 2 and len(measured) == 2
    assert "†" in (tmp_path / "performance.md").read_text()
    assert [each["figures"] for each in stored()["earlier"]] == [each["figures"] for each in before["points"]]


def test_hardware_that_no_longer_elaborates_fails_its_own_row(tmp_path, measured, monkeypatch):
    run_cli("bench", "--quick", "-o", tmp_path)
    edit_the_rtl(monkeypatch, "endmodule", "")
    done = run_cli("bench", "--quick", "-o", tmp_path, "--json")
    assert done.status == 1 and "Yosys failed" in done.lines[0]["reason"]


@pytest.mark.parametrize("key_of", [keys.key_of, keys.circuit_key_of])
def test_the_operands_and_the_flow_void_a_row_and_its_name_and_goals_do_not(monkeypatch, key_of):
    case, before = CASES[0], key_of(CASES[0])
    assert key_of(replace(case, name="other", goals=(), paper=None)) == before
    changes = (
        {"operands": lambda *_: {"a": 1, "b": 1}},
        {"target": "xc7"},
        {"route": True},
        {"route": True, "seeds": 1},
    )
    assert len({before, *(key_of(replace(case, **change)) for change in changes)}) == 5
    unmapped = key_of(CASES[1])
    monkeypatch.setitem(TARGETS, "ecp5", replace(TARGETS["ecp5"], command="synth_ecp5 -noabc9"))
    assert key_of(case) != before and key_of(CASES[1]) == unmapped


def test_software_is_timed_and_grows_with_the_size():
    assert 0 < gmp.gmp_gcdext(256) < gmp.gmp_gcdext(6479)
    if "gmp" in gmp.gmp_version():
        assert 0 < gmp.gmp_sec_invert(64) < gmp.gmp_sec_invert(1024)
