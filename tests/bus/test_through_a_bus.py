# SPDX-License-Identifier: Apache-2.0
"""`generate`, `run`, `verify` and `synth` with `--bus`."""

import json
import re
from dataclasses import replace

import pytest

from coprime import CheckError, Gfdiv, InputError, Modmul, generate, verify
from coprime.bundle import hardware_of
from coprime.bundle.form import BUSES, interface_of
from coprime.checks.report import run_scenarios
from coprime.cores.registry import CORES, core_class
from coprime.sim.ports import Ports
from tests.support import ROOT, examples, run_cli, tool
from tests.trust.test_lint import slang

SMALL = ("gfdiv", "--poly", "52,3,0", "--digit", "4")
SPEC = Gfdiv(poly="52,3,0", digit=4)
UNSTALLABLE = Modmul(bits=68, no_backpressure=True)
FORMS = [{"bus": bus} for bus in BUSES] + [{"bus": "dma", "bus_width": width} for width in (32, 256)]


def form_name(form):
    return "-".join(map(str, form.values()))


def check_bundle(folder, spec, form):
    top = generate(spec, folder, **form).top
    assert "%" not in tool(folder, "verilator", "--lint-only", "-Wall", "--top-module", top, "-f", "files.f")
    assert "0 errors, 0 warnings" in slang(folder, top, (folder / "files.f").read_text().split())
    tool(folder, "iverilog", "-g2012", "-s", "tb", "-f", "files.f", "-f", "tb.f")
    assert "PASS" in tool(folder, "vvp", "a.out")


@pytest.mark.parametrize("form", FORMS, ids=form_name)
def test_the_bundle_lints_clean_and_passes_its_testbench(tmp_path, form):
    check_bundle(tmp_path, SPEC, form)


@pytest.mark.parametrize("bus", ["apb", "dma"])
def test_so_does_that_of_a_core_that_cannot_be_stalled(tmp_path, bus):
    check_bundle(tmp_path, UNSTALLABLE, {"bus": bus})


@pytest.mark.slow
@pytest.mark.parametrize("form", [{"bus": "axi4-lite"}, {"bus": "dma", "bus_width": 128}], ids=form_name)
@pytest.mark.parametrize("spec", examples(first_only=True))
def test_every_architecture_passes_through_a_bus(spec, form):
    assert verify(spec, count=4, **form).frames["wiping"]


@pytest.mark.slow
@pytest.mark.parametrize("bus", BUSES)
def test_the_flat_verilog_holds_the_bus_and_passes_under_icarus_11(tmp_path, bus):
    tools = ROOT / ".tools" / "debian-icarus" / "bin"
    if not tools.is_dir():
        pytest.skip("Debian's Icarus is absent; `make test-slow` fetches it")
    generate(SPEC, tmp_path, "core", bus=bus, verilog=True)
    tool(tmp_path, str(tools / "iverilog"), "-g2012", "-s", "tb", "core.v", "-f", "tb.f")
    assert "PASS" in tool(tmp_path, str(tools / "vvp"), "a.out")


@pytest.mark.slow
@pytest.mark.parametrize(
    "way", [{"verilog": True}, {"simulator": "cxxrtl"}, {"netlist": "ecp5"}], ids=lambda way: next(iter(way))
)
def test_a_bus_goes_with_the_other_ways_to_verify(way):
    assert verify(SPEC, count=4, bus="wishbone", **way).frames["resets"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "module", "old", "new", "complaint"),
    [
        ({"bus": "apb"}, "registers", "showing ? page_status : '0", "'0", "status is ok|parity"),
        ({"bus": "dma"}, "dma_out", "BUS_BYTES'(4'hf)", "'1", "tkeep is wrong"),
    ],
)
def test_verify_sees_a_fault_in_the_bus(form, module, old, new, complaint):
    hardware, path = hardware_of(SPEC, **form), f"rtl/coprime_gfdiv_cp_bus_{module}.sv"
    assert old in hardware.sources[path]
    broken = replace(hardware, sources={**hardware.sources, path: hardware.sources[path].replace(old, new)})
    with Ports(SPEC, hardware=broken, **form) as ports, pytest.raises(CheckError, match=complaint):
        run_scenarios(SPEC, ports, 4, 0)


def test_an_operation_leaves_nothing_in_the_interface():
    states = []
    for a in (5, 1 << 50):
        with Ports(SPEC, bus="apb") as ports:
            ports.queue(SPEC.encode(SPEC.accept({"a": a, "b": a + 7})))
            list(ports.drain())
            ports.run(40)
            states.append(ports.state())
    differing = [name for name in states[0] if states[0][name] != states[1][name]]
    buffers = [name for name in states[0] if re.search(r"u_bus.*_q$|read_data$|prdata$", name)]
    assert any("piece_q" in name for name in buffers) and any(name.endswith("data") for name in buffers)
    assert differing and not set(differing) & set(buffers)


@pytest.mark.flags("run --bus", "run --bus-width")
def test_run_counts_the_cycles_on_the_bus():
    flags = ([], ["--bus", "dma"], ["--bus", "dma", "--bus-width", 32], ["--bus", "apb"])
    results = [run_cli("run", *SMALL, *each, 6, 3, "--json").lines[0] for each in flags]
    assert {result["r"] for result in results} == {"0x2"}
    cycles = [result["total_cycles"] for result in results]
    assert cycles == sorted(set(cycles))


@pytest.mark.slow
@pytest.mark.flags("verify --bus", "verify --bus-width")
@pytest.mark.parametrize(
    ("flags", "port"),
    [(["--bus", "apb"], "32 . s_apb_pwdata"), (["--bus", "dma", "--bus-width", 32], "4 . m_axis_tkeep")],
)
def test_verify_goes_through_the_bus(tmp_path, flags, port):
    assert run_cli("verify", *SMALL, *flags, "--count", 2, "--waves", tmp_path / "run.vcd").status == 0
    assert re.search(port.replace(".", r"\S+"), (tmp_path / "run.vcd").read_text())


@pytest.mark.slow
@pytest.mark.flags("synth --bus", "synth --bus-width")
def test_synth_counts_the_bus():
    flags = ([], ["--bus", "dma"], ["--bus", "dma", "--bus-width", 256])
    counts = [run_cli("synth", *SMALL, *each, "--target", "ecp5", "--json").lines[0]["ff"] for each in flags]
    assert counts == sorted(set(counts))


@pytest.mark.flags("generate --bus", "generate --bus-width")
def test_a_manifest_repeats_its_form_unless_a_flag_changes_it(tmp_path):
    def made(name, *arguments):
        assert run_cli("generate", *arguments, "-o", tmp_path / name).status == 0
        return json.loads((tmp_path / name / "manifest.json").read_text())

    first = made("first", *SMALL, "--bus", "dma", "--bus-width", 256)
    assert first["form"] == {"bus": "dma", "bus_width": 256}
    assert "[255:0] s_axis_tdata" in (tmp_path / "first/rtl/coprime_gfdiv.sv").read_text()
    again = ("gfdiv", "--config", tmp_path / "first" / "manifest.json")
    assert made("second", *again) == first
    changed = made("first", *again, "--bus", "wishbone")
    assert changed["form"] == {"bus": "wishbone"}
    assert {"coprime_gfdiv.rdl", "driver/coprime_gfdiv.h", "driver/coprime_gfdiv.c"} <= set(changed["files"])


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ({"bus": "ahb"}, "there is no bus 'ahb'"),
        ({"bus_width": 64}, "needs --bus dma"),
        ({"bus": "apb", "bus_width": 32}, "needs --bus dma"),
        *(({"bus": "dma", "bus_width": width}, "power of two") for width in (0, 16, 48, 2048, 64.0)),
    ],
)
def test_a_bad_form_is_refused_and_nothing_is_written(tmp_path, form, complaint):
    with pytest.raises(InputError, match=complaint):
        generate(SPEC, tmp_path / "bundle", **form)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("core", CORES)
def test_every_preset_has_a_width_that_dma_takes(core):
    for preset in core_class(core).all_presets():
        bits = {
            port.name: port.bits
            for port in interface_of(core_class(core).from_preset(preset), {"bus": "dma"}).ports
        }
        assert bits["s_axis_tdata"] == bits["m_axis_tdata"] == 8 * bits["m_axis_tkeep"]
        assert bits["s_axis_tdata"] in (32, 64, 128, 256, 512, 1024)
