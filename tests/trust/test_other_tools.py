# SPDX-License-Identifier: Apache-2.0
"""Someone else's bus drivers and build system, on every architecture."""

import json
import sys
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from random import Random

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from coprime import generate
from tests.support import examples, tool


def named_fields(spec, operands):
    """A case as the fields that the datasheet names: operands, per-key constants and results."""
    command, expected = spec.command_for(operands), spec.predict(operands)
    layout = command.input_layout
    fields = layout.unpack(spec.encode(operands))
    return {
        "of": f" of `{command.name}`" if spec.names_commands else "",
        "in": {**fields, layout.stream.name: operands[layout.stream.name]} if layout.stream else fields,
        "status": expected.status.label,
        "out": command.output_layout.unpack(expected.beats),
    }


def cases_of(command, count):
    """The first cases that have the sizes of the datasheet's tables, which are the largest."""
    cases = map(command.accept, chain([command.random_operands(Random(3))], command.corner_cases()))
    layouts = attrgetter("input_layout", "output_layout")
    return islice((each for each in cases if layouts(command.sized(each)) == layouts(command)), count)


@pytest.mark.sample("gfdiv-0", "nttengine-0")
@pytest.mark.parametrize("spec", examples(first_only=True))
def test_cocotbext_axi_drives_the_core_from_its_datasheet(tmp_path, monkeypatch, spec):
    top = generate(spec, tmp_path).top
    cases = [case for command in spec.commands for case in cases_of(command, max(4 // len(spec.commands), 1))]
    (tmp_path / "cases.json").write_text(
        json.dumps([named_fields(spec, case) for case in cases], default=list)
    )
    monkeypatch.syspath_prepend(Path(__file__).parent)
    runner = get_runner("icarus")
    sources = [tmp_path / path for path in (tmp_path / "files.f").read_text().split()]
    runner.build(sources=sources, hdl_toplevel=top, build_dir=tmp_path / "build")
    results = runner.test(test_module="axi_bench", hdl_toplevel=top, test_dir=tmp_path)
    assert get_results(results) == (1, 0)


@pytest.mark.sample("nttengine-0")
@pytest.mark.parametrize("spec", examples(first_only=True))
def test_fusesoc_lints_and_simulates_the_bundle_from_another_folder(tmp_path, monkeypatch, spec):
    generate(spec, tmp_path / "bundle", "my_core")
    elsewhere = tmp_path / "project"
    elsewhere.mkdir()
    for variable in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    fusesoc = (sys.executable, "-m", "fusesoc.main", "--cores-root", str(tmp_path / "bundle"), "run")
    linted = tool(elsewhere, *fusesoc, "--target", "lint", "coprime:cores:my_core")
    assert "verilator" in linted and "%Warning" not in linted
    assert "PASS" in tool(elsewhere, *fusesoc, "--target", "sim", "coprime:cores:my_core")
