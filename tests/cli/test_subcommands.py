# SPDX-License-Identifier: Apache-2.0
"""Which word names the core, and what `--help` costs."""

import json
import subprocess
import sys

import pytest

from coprime import __version__
from coprime.demos import DEMOS
from tests.support import run_cli


@pytest.mark.flags("generate --output", "generate --json")
@pytest.mark.parametrize(
    ("words", "core", "folder"),
    [
        ("-o modmul gfdiv --preset aes", "gfdiv", "modmul"),
        ("--output gfdiv --preset aes gfdiv", "gfdiv", "gfdiv"),
        ("--name rns --bits 8 --output=out xgcd", "xgcd", "out"),
        ("--arch ntt --n 4 --q 17 -o ntt polymul", "polymul", "ntt"),
        ("--no-backpressure modmul -oxgcd --modulus 2^64-59", "modmul", "xgcd"),
    ],
)
def test_flags_may_come_first_and_their_values_name_no_core(tmp_path, monkeypatch, words, core, folder):
    monkeypatch.chdir(tmp_path)
    [line] = run_cli("generate", "--json", *words.split()).lines
    assert [path.name for path in tmp_path.iterdir()] == [folder] == [line["directory"]]
    assert json.loads((tmp_path / folder / "manifest.json").read_text())["core"] == core


def test_operands_may_stand_among_flags():
    done = run_cli("run", "--hex", "gfdiv", "c1", "--preset", "aes", "83", "--json")
    assert done.lines[0]["r"] == "0x57"


def test_a_word_that_starts_like_a_negative_number_is_a_value(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run_cli("run", "--n", 4, "polymul", "-1,0,0,0", "--q", 17, "-0x2,1,0,0", "--json")
    assert done.lines[0]["r"] == [2, 16, 0, 0]
    assert run_cli("generate", "-o", "-1st", "gfdiv", "--preset", "aes").status == 0
    assert (tmp_path / "-1st").is_dir()


def test_a_demos_flags_may_come_first():
    done = run_cli("demo", "--curve", "timelock", "--json", "ecc-keygen")
    assert "there is no curve 'timelock'" in done.err


@pytest.mark.parametrize("words", ["", "help", "-h", "--help"])
def test_the_overview(words):
    done = run_cli(*words.split())
    assert done.status == 0 and "coprime generate CORE" in done.out and "\x1b" not in done.out


@pytest.mark.parametrize("words", ["demo", "demo help", "demo --help"])
def test_the_list_of_demos(words):
    done = run_cli(*words.split())
    assert done.status == 0 and all(name in done.out for name in DEMOS)


@pytest.mark.flags("--version")
def test_the_version():
    assert run_cli("--version").out == f"coprime {__version__}\n"


def test_help_loads_no_core_and_no_large_library():
    code = "import sys; from coprime.cli.main import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "coprime.cli.main" in loaded
    assert not {"rich", "pydantic", "jinja2", "coprime.cores.xgcd"} & set(loaded)


def test_a_file_that_is_named_twice_is_not_dropped_in_silence(tmp_path):
    done = run_cli("generate", "gfdiv", "--preset", "aes", "-o", tmp_path / "a", "--output", tmp_path / "b")
    assert "--output is given more than once" in done.err
