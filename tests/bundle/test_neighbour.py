# SPDX-License-Identifier: Apache-2.0
"""A bundle compiles beside a user's files, whatever directives they set, and leaves those as they were."""

import re
import subprocess

import pytest

from coprime import Ntt, generate
from coprime.bundle import hardware_of
from coprime.bundle.neighbour import with_net_types
from tests.support import examples, run_cli, tool
from tests.trust.test_lint import slang

SPEC = Ntt(**Ntt.examples[0])  # It has packages, ports of their types, ROMs and both kinds of RAM.
TIMESCALE, NETTYPE = "`timescale 10us / 1ns\n", "`default_nettype none\n"
MINE = "module mine (input wire a, output wire b);\n  assign b = a;\nendmodule\n"


def bundle_files(folder, verilog):
    generate(SPEC, folder, "core", verilog=verilog)
    return [*(["core.v"] if verilog else (folder / "files.f").read_text().split()), "core_wrapper.v"]


@pytest.mark.parametrize("verilog", [False, True])
@pytest.mark.parametrize("directives", ["", TIMESCALE, NETTYPE, TIMESCALE + NETTYPE])
def test_it_lints_clean_before_and_after_a_users_file(tmp_path, directives, verilog):
    files = bundle_files(tmp_path, verilog)
    (tmp_path / "mine.sv").write_text(directives + MINE)
    for order in (["mine.sv", *files], [*files, "mine.sv"]):
        assert "%" not in tool(tmp_path, "verilator", "--lint-only", "-Wall", "-Wno-MULTITOP", *order)
        if not verilog:
            # slang has no waiver for a missing time scale, and takes a default from its command line.
            default = ["--timescale", "1ns/1ps"] if TIMESCALE in directives else []
            flags = ["--single-unit", "-Wimplicit-net-port", *default]
            assert "0 errors, 0 warnings" in slang(tmp_path, "core_wrapper", [*flags, *order])


@pytest.mark.parametrize("verilog", [False, True])
@pytest.mark.parametrize("directives", ["", TIMESCALE, NETTYPE])
def test_the_files_that_follow_see_the_users_directives(tmp_path, directives, verilog):
    files = bundle_files(tmp_path, verilog)
    (tmp_path / "mine.sv").write_text(directives + MINE)
    (tmp_path / "later.sv").write_text(
        "module later; assign implicit = 1; initial $printtimescale; endmodule"
    )
    command = ["iverilog", "-g2012", "-s", "later", "mine.sv", *files, "-f", "tb.f", "later.sv"]
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    if directives == NETTYPE:
        assert compiled.returncode != 0 and "implicit" in compiled.stderr
    else:
        assert ("10us / 1ns" if directives else "1s / 1s") in tool(tmp_path, "vvp", "a.out")


def test_the_waiver_does_not_reach_a_users_file(tmp_path):
    files = bundle_files(tmp_path, verilog=False)
    (tmp_path / "mine.sv").write_text(MINE)
    (tmp_path / "timed.sv").write_text(TIMESCALE + MINE.replace("mine", "timed"))
    lint = ("verilator", "--lint-only", "-Wno-fatal", "-Wno-MULTITOP")
    printed = tool(tmp_path, *lint, *files, "mine.sv", "timed.sv")
    assert re.findall(r"%Warning-(\w+): (\w+)", printed) == [("TIMESCALEMOD", "mine")]


@pytest.mark.parametrize("spec", examples())
def test_no_file_sets_a_directive_or_leaves_an_input_to_the_default_net_type(spec):
    for path, text in hardware_of(spec).sources.items():
        code = re.sub(r"//.*", "", text)
        assert set(re.findall(r"`\w+", code)) <= {"`ifndef", "`endif"}, path
        for header in re.findall(r"^module .*?\);", code, re.MULTILINE | re.DOTALL):
            assert not re.search(r"\binput\s+(?!\s|wire )", header), path


def test_arguments_and_comments_get_no_net_type():
    others = "// the input beat\nfunction int f(\n  input int a);\n  return a;\nendfunction\n"
    assert with_net_types(f"input logic a,\n{others}input wire b") == (
        f"input  wire logic a,\n{others}input wire b"
    )


def test_a_missing_rom_file_stops_the_simulation_with_its_name(tmp_path):
    generate(SPEC, tmp_path, "core")
    tool(tmp_path, "iverilog", "-g2012", "-s", "tb", "-f", "files.f", "-f", "tb.f")
    for name in hardware_of(SPEC, "core").roms:
        (tmp_path / name).rename(tmp_path / "away")
        done = subprocess.run(["vvp", "-n", "a.out"], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode != 0 and f"cannot open the ROM file {name}" in done.stdout
        assert "Time: 0 " in done.stdout
        (tmp_path / "away").rename(tmp_path / name)


@pytest.mark.flags("generate --name")
@pytest.mark.parametrize("name", ["top", "Top", "dut", "core", "main", "_x"])
def test_a_name_that_is_accepted_lints(tmp_path, name):
    assert run_cli("generate", "gfdiv", "--preset", "aes", "--name", name, "-o", tmp_path).status == 0
    assert "%" not in tool(
        tmp_path, "verilator", "--lint-only", "-Wall", "-f", "files.f", "--top-module", name
    )


@pytest.mark.parametrize("name", ["TOP", "irq", "s_axi_wdata", "core_rst"])
def test_a_name_that_a_simulator_or_a_port_has_is_refused(tmp_path, name):
    done = run_cli("generate", "gfdiv", "--name", name, "-o", tmp_path / "b")
    assert done.status == 2 and f"--name {name} is taken" in done.err
