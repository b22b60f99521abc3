# SPDX-License-Identifier: Apache-2.0
"""No bundle draws a word from Verilator's or slang's lint, and only the lack of a time scale is waived."""

import re
import sys

import pytest

from coprime.bundle import hardware_of
from coprime.cores.registry import CORES, core_class
from tests.support import examples, tool

SLANG = """
import sys
from pyslang.driver import Driver
driver = Driver()
driver.addStandardArgs()
ready = driver.parseCommandLine(" ".join(sys.argv)) and driver.processOptions() and driver.parseAllSources()
sys.exit(not (ready and driver.runFullCompilation()))
"""


def slang(folder, top, sources):
    return tool(folder, sys.executable, "-c", SLANG, "--top", top, *sources)


def lint(folder, spec):
    hardware = hardware_of(spec)
    hardware.write(folder)
    printed = tool(
        folder, "verilator", "--lint-only", "-Wall", "--top-module", hardware.top, *hardware.sources
    )
    assert "%" not in printed
    printed = slang(folder, hardware.top, hardware.sources)
    assert "0 errors, 0 warnings" in printed, printed
    for text in hardware.sources.values():
        assert re.findall(r"lint_off.*|pragma", text) == ["lint_off TIMESCALEMOD"]


@pytest.mark.parametrize("spec", examples())
def test_lint_is_silent(tmp_path, spec):
    lint(tmp_path, spec)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("core", "preset"), [(core, preset) for core in CORES for preset in core_class(core).all_presets()]
)
def test_lint_is_silent_on_every_preset(tmp_path, core, preset):
    lint(tmp_path, core_class(core).from_preset(preset))


def test_slang_does_warn_of_doubtful_code(tmp_path):
    (tmp_path / "m.sv").write_text("module m(output logic [3:0] r); assign r = 4'd99; endmodule")
    assert "0 errors, 1 warning" in slang(tmp_path, "m", ["m.sv"])
