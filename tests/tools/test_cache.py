# SPDX-License-Identifier: Apache-2.0
"""The cache keeps to its limit, oldest first, and never removes what is in use."""

import subprocess
import sys

import pytest

from coprime.tools.cache import cached, digest
from coprime.tools.eviction import release_claims, size_limit
from tests.support import run_cli

HOLDER = """
from coprime.tools.cache import cached, digest
cached("test", digest("held"), "", lambda folder: (folder / "data").write_bytes(bytes(10_000)))
print(flush=True)
input()
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPRIME_CACHE", str(tmp_path))
    monkeypatch.setenv("COPRIME_CACHE_LIMIT", "35 kB")


def use(name):
    """Ask for an entry of 10 kB, as a command that then ends would."""
    entry = cached("test", digest(name), "", lambda folder: (folder / "data").write_bytes(bytes(10_000)))
    release_claims()
    return entry


def test_the_least_recently_used_entry_goes():
    entries = {name: use(name) for name in "abcad"}
    assert [name for name, entry in entries.items() if entry.exists()] == ["a", "c", "d"]


def test_an_entry_stays_for_as_long_as_a_process_uses_it(tmp_path):
    held = tmp_path / "test" / digest("held")
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        for name in "abcd":
            use(name)
        [report] = run_cli("cache", "--clear", "--json").lines
        assert (held / "data").exists() and (report["entries"], report["in_use"], report["removed"]) == (
            1,
            1,
            2,
        )
        holder.kill()
    assert "Removed 1 of 1" in run_cli("cache", "--clear").out and not held.exists()


def test_an_entry_larger_than_the_limit_serves_its_builder(monkeypatch):
    monkeypatch.setenv("COPRIME_CACHE_LIMIT", "0")
    assert (use("a") / "data").exists()


@pytest.mark.flags("cache --clear", "cache --json")
def test_the_command_shows_and_clears_only_its_own_files(tmp_path):
    entry = use("a")
    (tmp_path / "test" / "thesis.tex").write_text("mine")
    [report] = run_cli("cache", "--json").lines
    assert (report["directory"], report["limit"], report["kinds"]["test"]["entries"]) == (
        str(tmp_path),
        35_000,
        1,
    )
    assert 10_000 <= report["bytes"] < 10_100 and "10 KB" in run_cli("cache").out and entry.exists()
    run_cli("cache", "--clear")
    assert [path.name for path in (tmp_path / "test").iterdir()] == ["thesis.tex"]


def test_the_limit_is_5_gb_unless_it_is_set(monkeypatch):
    monkeypatch.setenv("COPRIME_CACHE_LIMIT", "1.5GiB")
    assert size_limit() == 3 << 29
    monkeypatch.setenv("COPRIME_CACHE_LIMIT", "plenty")
    assert run_cli("cache").status == 2
    monkeypatch.delenv("COPRIME_CACHE_LIMIT")
    assert size_limit() == 5_000_000_000
