# SPDX-License-Identifier: Apache-2.0
"""The digest of a circuit follows what is built, and nothing else."""

import pytest

from coprime.bundle import Hardware
from coprime.synth.circuit import circuit_digest

RTL = """
module lane #(parameter bit WIDE = 0) (input logic clk, input logic [3:0] a, b, output logic [3:0] r);
  logic [3:0] sum;
  if (WIDE) begin : g_wide
    assign sum = a * b;
  end else begin : g_narrow
    assign sum = a - b;
  end
  always_ff @(posedge clk) r <= sum;
endmodule

module top (input logic clk, write, input logic [3:0] x, y, output logic [3:0] z, w);
  logic [3:0] first, second, table_q[4];
  logic [3:0] count_q = 4'd5;
  (* ram_style = "block" *) logic [3:0] words[16];
  initial $readmemh("table.mem", table_q);
  lane u_first (.clk, .a(x), .b(count_q), .r(first));
  lane u_second (.clk, .a(first), .b(y), .r(second));
  always_ff @(posedge clk) if (write) words[x] <= second;
  always_ff @(posedge clk) z <= words[y];
  always_ff @(posedge clk) count_q <= count_q + 4'd1;
  assign w = table_q[x[1:0]] ^ {first[1:0], second[3:2]};
endmodule
"""
COUNTER = "  always_ff @(posedge clk) count_q <= count_q + 4'd1;\n"


def digest_of(*edits, table="1 2 3 4", **hierarchy):
    text = RTL
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return circuit_digest(Hardware("top", {"top.sv": text}, {"table.mem": table}, **hierarchy))


@pytest.mark.parametrize("kept", [(), ("lane",)], ids=["flat", "kept"])
def test_names_order_and_code_that_is_not_built_leave_it_alone(kept):
    edits = [
        ("sum", "aaa"),
        ("first", "zzz"),
        ("words", "store"),
        ("a, b, output", "a, b, /* moved */\n output"),
        ("a * b", "a & b"),
        (COUNTER, ""),
        ("  lane u_zzz", f"{COUNTER}  wire [3:0] unused = x * y;\n  lane u_zzz"),
        ("WIDE = 0", "WIDE = 0, parameter int SPARE = 3"),
        *((" r)", " out)"), (" r <=", " out <="), (".r(", ".out(")),
    ]
    assert digest_of(*edits, keep_hierarchy=kept) == digest_of(keep_hierarchy=kept)


def test_a_module_that_is_flattened_may_be_written_out_in_place():
    inline = (
        "lane u_second (.clk, .a(first), .b(y), .r(second));",
        "always_ff @(posedge clk) second <= first - y;",
    )
    assert digest_of(inline) == digest_of()


@pytest.mark.parametrize(
    "edit",
    [
        ("a - b", "b - a"),
        ("a - b", "a + b"),
        ("WIDE = 0", "WIDE = 1"),
        ("4'd1", "4'd3"),
        ("4'd5", "4'd6"),
        ("second[3:2]", "second[2:1]"),
        ("second[3:2]", "first[3:2]"),
        ("if (write) ", ""),
        ('"block"', '"distributed"'),
        ("posedge clk) r", "negedge clk) r"),
        ("  assign w", "  (* keep *) logic [3:0] kept;\n  assign kept = x * y;\n  assign w"),
    ],
    ids=lambda edit: edit[1].strip()[:20],
)
def test_any_change_of_the_circuit_changes_it(edit):
    assert digest_of(edit) != digest_of()


def test_so_do_a_table_and_the_way_in_which_modules_are_mapped():
    kept = {"keep_hierarchy": ("lane",)}
    digests = [digest_of(), digest_of(table="1 2 3 5"), digest_of(apart=("lane",)), digest_of(**kept)]
    digests += [
        digest_of(("a - b", "b - a"), **kept),
        digest_of((".a(first), .b(y)", ".a(y), .b(first)"), **kept),
    ]
    assert len(set(digests)) == len(digests)
