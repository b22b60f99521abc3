# SPDX-License-Identifier: Apache-2.0
"""One register map in the RTL, the `.rdl` file, the C header, the datasheet and the manifest."""

import json
import re

import pytest
from systemrdl import RDLCompiler, warnings

from coprime import Gfdiv, Xgcd, generate
from coprime.bundle.bus.registers import core_id, options_id, registers_of
from tests.packages import enum_values, struct_fields

SPEC = Gfdiv.from_preset("aes")
FIRST_MAPS_IDENTITY = 0x83C41745
"""What the release de8b6d7 gave this spec."""
REGISTERS = {register.name: register for register in registers_of(SPEC)}
FIELDS = {
    (register.name, field.name): (field.lsb, field.bits)
    for register in REGISTERS.values()
    for field in register.fields
}
OFFSETS = {name: register.offset for name, register in REGISTERS.items()}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    """Its name is a keyword of SystemRDL."""
    return generate(SPEC, tmp_path_factory.mktemp("bundle"), "field", bus="apb").directory


def test_the_rtl_has_the_same_addresses_and_bits():
    assert enum_values("cp_bus_pkg", "register_e", "REG_") == OFFSETS
    assert enum_values("cp_bus_pkg", "control_bit_e") == {
        f"CONTROL_{name}": lsb for (register, name), (lsb, _) in FIELDS.items() if register == "CONTROL"
    }
    for register, struct in (("STATUS", "status_t"), ("EVENTS", "events_t"), ("IRQ_ENABLE", "events_t")):
        found, lsb = {}, 0
        for name, bits in reversed(struct_fields("cp_bus_pkg", struct)):
            found[register, name.upper()], lsb = (lsb, bits), lsb + bits
        assert found == {key: place for key, place in FIELDS.items() if key[0] == register}


def test_the_rdl_compiles_without_a_warning_to_the_same_map(bundle):
    compiler = RDLCompiler(error_flags=warnings.ALL & ~warnings.MISSING_RESET)
    compiler.compile_file(str(bundle / "field.rdl"))
    registers = list(compiler.elaborate("field").top.registers())
    assert {each.inst_name: each.raw_address_offset for each in registers} == OFFSETS
    assert {(r.inst_name, f.inst_name): (f.lsb, f.width) for r in registers for f in r.fields()} == FIELDS
    for each in registers:
        access = REGISTERS[each.inst_name].access
        assert (each.has_sw_readable, each.has_sw_writable) == ("read" in access, "write" in access)


def test_the_header_the_datasheet_and_the_manifest_have_the_same_map(bundle):
    header, datasheet = ((bundle / path).read_text() for path in ("driver/field.h", "datasheet.md"))
    macros = {name: int(value, 16) for name, value in re.findall(r"#define FIELD_(\w+) (0x\w+)u", header)}
    described = json.loads((bundle / "manifest.json").read_text())["bus"]["registers"]
    for name, offset in OFFSETS.items():
        assert macros[f"REG_{name}"] == described[name]["offset"] == offset
        assert f"| `{offset:#04x}` | `{name}`" in datasheet
    for (register, name), (lsb, bits) in FIELDS.items():
        assert described[register]["fields"][name] == {"lsb": lsb, "bits": bits}
        if bits < 32:
            assert macros[f"{register}_{name}"] == (1 << bits) - 1 << lsb
            assert re.search(rf"`{register}\.{name}` \| \| (\d+:)?{lsb} \|", datasheet)
    assert macros["OPTIONS_ID"] == described["OPTIONS_ID"]["value"] == options_id(SPEC)


def test_the_identity_names_the_core_and_changes_with_its_options():
    assert core_id(SPEC).to_bytes(4) == b"gfdi"
    specs = [Xgcd(bits=64), Xgcd(bits=65), Xgcd(bits=64, op="inverse"), Xgcd(bits=64, arch="felix")]
    assert len({options_id(spec) for spec in specs}) == len(specs)
    assert options_id(Xgcd(bits=64, op="xgcd")) == options_id(specs[0])


def test_a_driver_for_the_first_map_finds_the_wrong_hardware():
    assert options_id(SPEC) != FIRST_MAPS_IDENTITY
