# SPDX-License-Identifier: Apache-2.0
"""The programs of both architectures: their listings, and that Python and the RTL agree on their words."""

import pytest
from pyslang import ast, syntax

from coprime.cores.rns import Lean, Ring
from coprime.cores.rns.lean import jobs, routines
from coprime.cores.rns.ring import code
from coprime.model.microcode import Format
from tests.packages import assert_same_enum, assert_same_format
from tests.support import rtl_text, run_cli

LEAN, RING = "cp_rns_lean_pkg", "cp_rns_ring_pkg"


@pytest.mark.parametrize(
    ("enum", "package", "name", "prefix"),
    [
        (routines.Routine, LEAN, "routine_e", "ROUTINE_"),
        (jobs.Left, LEAN, "left_e", "LEFT_"),
        (jobs.Right, LEAN, "right_e", "RIGHT_"),
        (jobs.Check, LEAN, "test_e", "TEST_"),
        (code.Routine, RING, "routine_e", ""),
        (code.Kind, RING, "kind_e", ""),
        (code.Factor, RING, "factor_e", "BY_"),
    ],
)
def test_the_packages_have_the_same_codes(enum, package, name, prefix):
    assert_same_enum(enum, package, name, prefix)


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        (jobs.PACE, "pace_t"),
        (jobs.MatrixJob.FIELDS, "matrix_job_t"),
        (jobs.ChannelJob.FIELDS, "channel_job_t"),
    ],
)
def test_the_lean_package_has_the_same_fields(fields, name):
    assert_same_format(Format(*fields), LEAN, name)


def test_the_rings_code_unit_has_the_same_fields():
    program = Ring(bits=507, units=3).plan.program
    widths = {"ROW_BITS": program.row_bits, "WORK_BITS": program.work_bits + 1, "STEP_BITS": 9}
    overrides = ", ".join(f".{name}({bits})" for name, bits in widths.items())
    top = f"module top; cp_rns_ring_code_unit #({overrides}) unit(); endmodule"
    compilation = ast.Compilation()
    compilation.addSyntaxTree(
        syntax.SyntaxTree.fromText(rtl_text(RING) + rtl_text("cp_rns_ring_code_unit") + top)
    )
    struct = compilation.getRoot().lookupName("top.unit").body.find("instruction_t").canonicalType
    found = [(each.name, each.type.bitWidth) for each in struct if each.kind == ast.SymbolKind.Field]
    # The three widths differ, so that no field can pass with another's.
    wider = {"source": widths["WORK_BITS"], "target": widths["WORK_BITS"], "last_step": 9}
    mark, *fields = program.word.fields.values()
    assert mark.name == "last_but_one" and len(set(widths.values())) == 3
    assert found == [(field.name, wider.get(field.name, field.bits)) for field in fields]


@pytest.mark.parametrize(
    ("arch", "rom", "shown"),
    [
        (Lean, "matrix_program", ("open", "convert", "emit", "extract", "compare")),
        (Lean, "channel_program", ("multiply", "fold", "left=x", "right=key", "test=zero")),
        (Ring, "program", ("load_exponent", "receive", "mac", "source=sum0", "row=last_a")),
    ],
)
def test_a_bundle_lists_every_word_of_its_program(tmp_path, arch, rom, shown):
    options = ("--arch", arch.arch_name(), "--bits", 100, "--op", "exp")
    assert run_cli("generate", "rns", *options, "-o", tmp_path).status == 0
    [listing], [memory] = (list(tmp_path.rglob(f"*_{rom}.{kind}")) for kind in ("lst", "mem"))
    rows = [line.split() for line in listing.read_text().splitlines() if line.startswith(" ")]
    assert [row[:2] for row in rows] == [[str(i), word] for i, word in enumerate(memory.read_text().split())]
    assert set(shown) <= {word for row in rows for word in row}
