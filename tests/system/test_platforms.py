# SPDX-License-Identifier: Apache-2.0
"""`add_core` takes its family from the platform, and an address that is free and that the CPU reaches."""

import json
import logging
import sys
from types import SimpleNamespace

import pytest
from litex.build.generic_platform import CRG, GenericPlatform, Pins, Subsignal
from litex.build.xilinx import XilinxPlatform
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore

from coprime import Gfdiv, InputError, Rsa
from coprime.litex import add_core
from coprime.system.platforms import family_of, multipliers_of

AES = Gfdiv.from_preset("aes")
DDR = "addr ba cas_n ck_n ck_p cke cs_n dm dq dqs_n dqs_p odt ras_n reset_n we_n vrn vrp"
PINS = [(name, 0, Pins(1)) for name in ("clk", "ps7_clk", "ps7_porb", "ps7_srstb", "ps7_mio")]
PINS.append(("ps7_ddram", 0, *(Subsignal(name, Pins(1)) for name in DDR.split())))


@pytest.fixture(autouse=True)
def contained(tmp_path, monkeypatch):
    """LiteX logs its work, shares one `mem_map`, and removes `sys.stderr` when it refuses something."""
    monkeypatch.setattr(SoCCore, "mem_map", dict(SoCCore.mem_map))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stderr", sys.stderr)
    logging.disable(logging.INFO)
    yield
    logging.disable(logging.NOTSET)


def soc_on(platform, cpu=None, **options):
    soc = SoCCore(platform, 50e6, cpu_type=cpu, with_uart=False, **options)
    soc.crg = CRG(platform.request("clk"))
    return soc


def plain_soc(device="", cpu=None, **options):
    return soc_on(GenericPlatform(device, PINS, name="soc"), cpu, **options)


@pytest.mark.parametrize(
    ("device", "family", "similar"),
    [
        ("xc7a35ticsg324-1L", "xc7", None),
        ("xc7z020-clg400-1", "xc7", None),
        ("xcku040-ffva1156-2-e", "xcup", None),
        ("xczu7ev-ffvc1156-2-i", "xcup", None),
        ("xck26-sfvc784-2lv-c", "xcup", None),
        ("5CSEBA6U23I7", "cyclonev", None),
        ("LFE5U-25F-6BG381C", "ecp5", None),
        ("LFE5UM5G-85F-8BG381C", "ecp5", None),
        ("ice40-up5k-sg48", "ice40", None),
        ("GW1NR-LV9QN88PC6/I5", "gowin", None),
        ("GW2AR-LV18QN88C8/I7", "gowin", None),
        ("GW1NSR-LV4CQN48PC7/I6", None, "ecp5"),
        ("xc6slx9-tqg144-2", None, "ecp5"),
        ("EP4CE22F17C6", None, "ecp5"),
        ("10M50DAF484C7G", None, "ecp5"),
        ("LIFCL-40-9BG400C", None, "ecp5"),
        ("10AX115S2F45I1SG", None, "cyclonev"),
        ("SIM", None, None),
    ],
)
def test_a_part_number_tells_the_family(device, family, similar):
    platform = SimpleNamespace(device=device)
    assert (family_of(platform) or multipliers_of(platform), family_of(platform)) == (
        family or similar,
        family,
    )


@pytest.mark.parametrize(
    ("device", "given", "keywords", "target", "dsp"),
    [
        ("ice40-up5k-sg48", {}, {}, "ice40", "16x16"),
        ("LFE5U-25F-6BG381C", {}, {}, "ecp5", "18x18"),
        ("LFE5U-25F-6BG381C", {"dsp": "25x18"}, {}, "ecp5", "25x18"),
        ("EP4CE22F17C6", {}, {}, None, "18x18"),
        ("SIM", {}, {}, None, "25x18"),
        ("LFE5U-25F-6BG381C", {}, {"target": "xcup"}, "xcup", "27x18"),
    ],
)
def test_the_bundle_is_fitted_to_the_platform(device, given, keywords, target, dsp):
    spec = Rsa(bits=256, public_only=True, **given)
    bundle = add_core(plain_soc(device), spec, verilog=False, **keywords).bundle
    manifest = json.loads((bundle.directory / "manifest.json").read_text())
    assert (manifest["target"], manifest["parameters"]["dsp"], bundle.spec.dsp) == (target, dsp, dsp)


@pytest.mark.parametrize(
    ("cpu", "device", "window"),
    [
        (None, "xc7a35ticsg324-1L", range(0x1_0000, 0x2_0000)),
        ("vexriscv", "xc7a35ticsg324-1L", range(0x8000_0000, 1 << 32)),
        ("zynq7000", "xc7z020-clg400-1", range(0x4000_0000, 0x8000_0000)),  # M_AXI_GP0
        ("zynqmp", "xczu7ev-ffvc1156-2-i", range(0xA000_0000, 0xB000_0000)),  # M_AXI_HPM0_FPD
    ],
)
def test_by_default_cores_get_addresses_that_the_cpu_reaches_and_the_soc_builds(cpu, device, window):
    memories = {"integrated_rom_size": 0x1000} if cpu == "vexriscv" else {"integrated_sram_size": 0}
    soc = soc_on(XilinxPlatform(device, PINS, toolchain="vivado"), cpu, **memories)
    if cpu in ("zynq7000", "zynqmp"):  # As the boards' targets do.
        soc.bus.add_region("rom", SoCRegion(origin=soc.mem_map["rom"], size=1 << 20, linker=True))
    if cpu == "zynq7000":
        soc.cpu.set_ps7(name="ps", config={})
    cores = [add_core(soc, AES, name) for name in ("first", "second")]
    soc.finalize()
    assert cores[0].origin != cores[1].origin
    for core in cores:
        assert core.origin in window and core.origin == soc.mem_regions[core.bundle.top].origin
        assert (core.interrupt is None) == (cpu is None)


@pytest.mark.parametrize(
    ("cpu", "origin", "cause"),
    [
        (None, 0x1000, "in the SoC's region csr"),
        (None, 0x8000_0100, "a multiple of 0x1000"),
        (None, 1 << 32, "an address on the bus"),
        ("vexriscv", 0x3000_0000, "the CPU caches"),
        ("vexriscv", 0, "in the SoC's region rom"),
    ],
)
def test_an_origin_that_cannot_work_is_refused_before_anything_is_written(tmp_path, cpu, origin, cause):
    soc = plain_soc(cpu=cpu, integrated_rom_size=0x1000)
    with pytest.raises(InputError, match=cause):
        add_core(soc, AES, origin=origin)
    assert not (tmp_path / "build").exists() and "coprime_gfdiv" not in soc.bus.regions


def test_a_soc_that_has_no_room_for_the_core_is_refused():
    soc = plain_soc(cpu="vexriscv", integrated_rom_size=0x1000, irq_n_irqs=1)
    with pytest.raises(InputError, match="no free interrupt"):
        add_core(soc, AES)
    soc.finalize()
    with pytest.raises(InputError, match="before you build"):
        add_core(soc, AES)
