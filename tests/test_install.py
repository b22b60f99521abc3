# SPDX-License-Identifier: Apache-2.0
"""coprime works where it is installed outside the checkout, with no Verilator on PATH."""

import json
import os
import shutil
import sys
import tomllib

import pytest

from tests.support import ROOT, tool

pytestmark = pytest.mark.slow


@pytest.fixture
def plain_machine(tmp_path):
    """An environment whose PATH has the system's programs, less any simulator."""
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in os.listdir("/usr/bin"):
        if not name.startswith(("verilator", "iverilog", "python")):
            (programs / name).symlink_to(f"/usr/bin/{name}")
    (programs / "python3").symlink_to(os.path.realpath(sys.executable))
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "VIRTUAL_ENV"))}
    return kept | {"PATH": str(programs), "COPRIME_CACHE": str(tmp_path / "cache")}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_coprime_generates_runs_and_synthesises(tmp_path, plain_machine, source):
    assert shutil.which("verilator", path=plain_machine["PATH"]) is None
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        tool(ROOT, sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
        [package] = tmp_path.glob("*.whl")
    tool(tmp_path, sys.executable, "-m", "venv", "venv")
    tool(tmp_path, str(tmp_path / "venv" / "bin" / "pip"), "install", "--quiet", package)

    def coprime(*arguments):
        printed = tool(
            tmp_path, str(tmp_path / "venv" / "bin" / "coprime"), *arguments, "--json", env=plain_machine
        )
        return json.loads(printed.splitlines()[-1])

    small = ("xgcd", "--arch", "felix", "--bits", "16")
    assert "datasheet.md" in coprime("generate", *small, "-o", "bundle")["files"]
    assert coprime("run", *small, "240", "46")["gcd"] == "0x2"
    assert coprime("synth", *small, "--target", "xc7")["lut"] > 0
    assert coprime("demo", "falcon-verify")["valid"]


def test_the_readmes_first_command_works_in_a_fresh_clone(tmp_path, plain_machine):
    tool(tmp_path, "git", "clone", "--quiet", ROOT, "a clone")
    printed = tool(tmp_path / "a clone", "make", "demo", env=plain_machine)
    assert all(part in printed for part in ("gcd = 1\n", "a*x + b*y", " cycles", "Bundle: build/"))


def test_it_works_on_its_lower_bounds_and_beside_pyopenssl(tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    bounds = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
    tool(tmp_path, sys.executable, "-m", "venv", "venv")
    python = str(tmp_path / "venv" / "bin" / "python")
    install = (python, "-m", "pip", "install", "--quiet")
    others = ("pyopenssl==25.1.0", "pytest", "hypothesis", "gmpy2")
    tool(tmp_path, *install, *others, *(each.replace(">=", "==") for each in bounds))
    tool(tmp_path, *install, "--no-build-isolation", ROOT)
    # Between them, these use every dependency. A worker would need the extra `cluster`.
    tests = (
        "tests/cli/test_commands.py",
        "tests/inputs",
        "tests/tools",
        "tests/bundle/test_bundle.py",
        "tests/test_stored_formats.py",
    )
    assert " passed" in tool(
        ROOT, python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "not worker", *tests
    )
