# SPDX-License-Identifier: Apache-2.0
"""`cp_ram` gives junk for a word that is read while it is written, and only then."""

import pytest

from tests.support import rtl_text, tool

BENCH = """
module bench;
  logic clk = 0, write = 1, read = 1, write_addr = 0, read_addr = 0;
  logic [WIDTH-1:0] write_data = 5, read_data;
  cp_ram #(.WIDTH(WIDTH), .DEPTH(2)) dut (.*);
  task automatic cycle(input logic [3:0] ports, input logic [WIDTH-1:0] data);
    {write, write_addr, read, read_addr, write_data} = {ports, data};
    #1 clk = 1;
    #1 clk = 0;
    $display("%0d", read_data);
  endtask
  initial begin
    cycle(4'b10_00, 5);
    cycle(4'b11_10, 6);  // another word is written
    cycle(4'b10_00, 5);  // the same word is written, and nothing is read
    cycle(4'b10_10, 9);  // the same word is written and read
    cycle(4'b00_10, 0);
  end
endmodule
"""


def words_read(folder, width, *flags):
    (folder / "bench.sv").write_text(
        rtl_text("cp_ram") + BENCH.replace("WIDTH-1", f"{width}-1").replace("(WIDTH)", f"({width})")
    )
    tool(folder, "iverilog", "-g2012", *flags, "-s", "bench", "-o", "bench", "bench.sv")
    return [int(line) for line in tool(folder, "vvp", "-n", "bench").split()[1:]]


@pytest.mark.parametrize("width", [4, 5, 72])
def test_a_word_that_is_read_while_it_is_written_is_neither_old_nor_new_and_fails_parity(tmp_path, width):
    beside, held, collided, after = words_read(tmp_path, width)
    assert (beside, held, after) == (5, 5, 9)
    assert collided not in (5, 9) and (collided ^ 5).bit_count() % 2 == 1


def test_synthesis_does_not_see_the_junk(tmp_path):
    assert words_read(tmp_path, 4, "-DSYNTHESIS") == [5, 5, 5, 9]
