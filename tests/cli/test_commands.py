# SPDX-License-Identifier: Apache-2.0
"""The command line's contract: output, exit statuses and one-line errors."""

import json
import subprocess
import sys

import pytest

from coprime import Xgcd
from coprime.cores.registry import CORES, core_class
from tests.support import run_cli

AES = ("gfdiv", "--preset", "aes")


@pytest.mark.flags("list --json")
def test_list_describes_every_core():
    listed = run_cli("list", "--json").lines
    assert [core["core"] for core in listed] == list(CORES)
    assert "--radix" in [option["flag"] for option in listed[0]["options"]]
    assert "b163" in run_cli("list", "gfdiv").out


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("command", ["generate", "run", "verify", "synth", "explore"])
def test_help_lists_the_cores_options(command, core):
    done = run_cli(command, core, "--help")
    assert done.status == 0
    assert all(
        option.flag in done.out for each in core_class(core).architectures() for option in each.options()
    )


@pytest.mark.parametrize("core", CORES)
def test_every_preset_survives_its_manifest(core):
    spec_class = core_class(core)
    for name in spec_class.all_presets():
        spec = spec_class.from_preset(name)
        assert spec_class(**json.loads(json.dumps(spec.parameters()))) == spec


@pytest.mark.flags("run --input", "run --json")
def test_run_prints_one_object_a_record_and_feeds_them_back_to_back(tmp_path):
    (tmp_path / "in.csv").write_text("a,b,r\n1,0x53,0xca\n0xc1,0x83,0x57\n")  # From FIPS 197.
    done = run_cli("run", *AES, "--input", tmp_path / "in.csv", "--json")
    first, second = done.lines
    assert (done.status, first["r"], second["r"], first["status"]) == (0, "0xca", "0x57", "ok")
    assert set(first) == {"r", "status", "cycles", "total_cycles", "done_at"}
    assert 0 < second["done_at"] - first["done_at"] <= first["total_cycles"] + 1


def test_run_reads_standard_input():
    command = [sys.executable, "-m", "coprime", "run", *AES, "--input", "-", "--json", "--hex"]
    done = subprocess.run(command, input="a\tb\n1\t53\n", capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["r"] == "0xca"


def test_a_status_other_than_ok_exits_with_1():
    done = run_cli("run", *AES, 1, 0, "--json")
    assert (done.status, done.lines[0]["status"]) == (1, "divide-by-zero")
    assert "r" not in done.lines[0]


def test_an_unmet_expectation_exits_with_1_and_the_core_keeps_its_answer(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"a": 1, "b": 83, "r": 5}\n')
    done = run_cli("run", *AES, "--input", tmp_path / "in.jsonl", "--json")
    assert (done.status, done.lines[0]["r"]) == (1, "0xca")
    assert "line 1, record 1: the core's r differs" in done.err


def test_every_record_is_checked_before_anything_is_built(tmp_path, monkeypatch):
    monkeypatch.setenv("COPRIME_CACHE", str(tmp_path / "cache"))
    (tmp_path / "in.csv").write_text("a,b\n1,2\n\n1,0x1ff\n")
    done = run_cli("run", "xgcd", "--bits", 8, "--input", tmp_path / "in.csv")
    assert (done.status, done.out) == (2, "")
    assert "line 4, record 2" in done.err and "9" in done.err
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("text", ["Operands in hex\na,b\n1,53\n", "a,b\n1,53\nc1,83\n"])
@pytest.mark.flags("run --hex")
def test_a_file_that_shows_itself_to_be_hex_is_never_read_as_decimal(tmp_path, text):
    (tmp_path / "in.csv").write_text(text)
    done = run_cli("run", *AES, "--input", tmp_path / "in.csv", "--json")
    assert (done.status, done.out) == (2, "") and "--hex" in done.err
    assert run_cli("run", *AES, "--input", tmp_path / "in.csv", "--json", "--hex").lines[0]["r"] == "0xca"


def test_a_flag_overrides_a_config_which_overrides_a_preset(tmp_path):
    config = '\ufeffpreset = "felix-falcon1024"\r\n[xgcd]\r\nBits = 0X40\r\nword = 16\r\n'
    (tmp_path / "c.toml").write_text(config)
    assert (
        run_cli("generate", "xgcd", "--config", tmp_path / "c.toml", "--word", 8, "-o", tmp_path / "b").status
        == 0
    )
    parameters = json.loads((tmp_path / "b" / "manifest.json").read_text())["parameters"]
    assert Xgcd(**parameters) == Xgcd(arch="felix", bits=64, word=8)


def test_changing_the_architecture_drops_options_that_it_lacks():
    assert Xgcd.from_preset("falcon1024-lean", arch="felix").bits == 6479


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["frobnicate"], "no command 'frobnicate'"),
        (["run"], "name a core"),
        (["run", "gcd", "1", "2"], "no core 'gcd'"),
        (["run", "xgcd", "--bogus", "1", "2"], "--bogus"),
        (["run", "xgcd", "--bits", "4", "1", "2"], "--bits must be at least 8"),
        (["run", "xgcd", "--arch", "divstep", "--radix", "8", "1", "2"], "has no option '--radix'"),
        (["run", "xgcd", "--preset", "nope", "1", "2"], "no preset 'nope'"),
        (["run", "xgcd", "1"], "give the operands a b"),
        (["run", "xgcd", "-0x5", "2"], "negative"),
        (["run", "xgcd", "1", "__import__('os')"], "not a decimal or 0x hex"),
        (["run", "xgcd", "--input", "no\nfile"], "cannot read no\\nfile"),
        (["run", "xgcd", "--input", "x", "1", "2"], "not both"),
        (["run", *AES, "1", "2", "--waves", "no/such/folder.vcd"], "cannot write"),
        (["verify", *AES, "--count", "-1"], "whole number"),
        (["verify", *AES, "--netlist", "spartan3"], "ecp5"),
        (["synth", *AES, "--target", "xc7", "--route"], "needs --target ecp5"),
        (["generate", *AES], "-o"),
        (["generate", "-o", "rns"], "name a core"),
        (["run", *AES, "1", "2", "--skip-refused"], "give --input"),
        (["run", *AES, "1", "2", "--command", "divide"], "takes no --command"),
        (["run", *AES, "--input", "-", "--config", "-"], "only one file"),
        (["run", *AES, "--input", "x", "--field", "c=d"], "one of a, b, poly, r"),
        (["run", *AES, "--input", "x", "--field", "a"], "OURS=THEIRS"),
        (["run", *AES, "--input", "x", "--field", "a=x", "--field", "a=y"], "more than once"),
        (["demo", "nope"], "no demo 'nope'"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause):
    done = run_cli(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bits = = 8", "line 1"),
        ("# nothing", "holds no options"),
        ("bitz = 8", "no option '--bitz'"),
        ("bits = 8.5", "not an integer"),
        ("format = 2", "upgrade coprime"),
        ('core = "gfdiv"', "not xgcd"),
    ],
)
def test_a_bad_config_is_refused(tmp_path, text, cause):
    (tmp_path / "c.toml").write_text(text)
    done = run_cli("run", "xgcd", "--config", tmp_path / "c.toml", 1, 2)
    assert done.status == 2 and cause in done.err
