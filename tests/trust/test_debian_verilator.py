# SPDX-License-Identifier: Apache-2.0
"""The oldest Verilator that coprime supports lints and runs every bundle too."""

import pytest

from coprime import CheckError, generate, verify
from tests.support import ROOT, examples, tool, use_older_tool
from tests.trust.test_assertions import FAULTS, verify_with
from tests.trust.test_lint import lint
from tests.trust.test_testbenches import FILES, verilator

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def debian_verilator(monkeypatch):
    use_older_tool(monkeypatch, "debian")
    assert "Debian" in tool(ROOT, "verilator", "--version")


@pytest.mark.parametrize("spec", examples())
def test_lint_and_verify(tmp_path, spec):
    lint(tmp_path, spec)
    assert verify(spec, count=8, simulator="verilator").frames["random operands"] == 8


def test_assertions_run():
    with pytest.raises(CheckError, match=FAULTS[0].message):
        verify_with(FAULTS[0])


@pytest.mark.parametrize("spec", examples(first_only=True))
def test_the_testbench_passes_from_a_random_state(tmp_path, spec):
    generate(spec, tmp_path)
    assert "PASS" in verilator(tmp_path, *FILES)
