// SPDX-License-Identifier: Apache-2.0
//
// ROM with a registered read port, filled from a file of DEPTH hex words.
//
// Latency: 1 cycle from addr to data, which holds while `read` is low.
module cp_rom #(
    parameter int WIDTH = 8,
    parameter int DEPTH = 512,
    parameter bit BLOCK = 1'b0,  // 1: ask for block RAM; 0: let synthesis choose
    parameter bit LOGIC = 1'b0,  // 1: ask for LUTs, unless BLOCK is set
    parameter FILE = "",
    localparam int ADDR_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1
) (
    input  logic                 clk,
    input  logic                 read,
    input  logic [ADDR_BITS-1:0] addr,
    output logic [    WIDTH-1:0] data
);

  if (BLOCK) begin : g_block
    (* rom_style = "block" *) logic [WIDTH-1:0] words[DEPTH];
    initial $readmemh(FILE, words, 0, DEPTH - 1);
    always_ff @(posedge clk) if (read) data <= words[addr];
  end else if (LOGIC) begin : g_logic
    (* romstyle = "logic" *) logic [WIDTH-1:0] words[DEPTH];
    initial $readmemh(FILE, words, 0, DEPTH - 1);
    always_ff @(posedge clk) if (read) data <= words[addr];
  end else begin : g_any
    logic [WIDTH-1:0] words[DEPTH];
    initial $readmemh(FILE, words, 0, DEPTH - 1);
    always_ff @(posedge clk) if (read) data <= words[addr];
  end

endmodule
