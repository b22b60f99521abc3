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

  // Vivado reads rom_style, and Quartus romstyle. Yosys obeys the first that it finds of rom_block,
  // rom_style and romstyle, and would refuse "distributed" for a ROM.
  if (BLOCK) begin : g_block
    (* rom_style = "block", romstyle = "M10K" *)
    logic [WIDTH-1:0] words[DEPTH];
    initial $readmemh(FILE, words, 0, DEPTH - 1);
    always_ff @(posedge clk) if (read) data <= words[addr];
  end else if (LOGIC) begin : g_logic
    (* rom_block = "logic", rom_style = "distributed", romstyle = "logic" *)
    logic [WIDTH-1:0] words[DEPTH];
    initial $readmemh(FILE, words, 0, DEPTH - 1);
    always_ff @(posedge clk) if (read) data <= words[addr];
  end else begin : g_any
    logic [WIDTH-1:0] words[DEPTH];
    initial $readmemh(FILE, words, 0, DEPTH - 1);
    always_ff @(posedge clk) if (read) data <= words[addr];
  end

`ifndef SYNTHESIS
  // $readmemh alone would only warn, and the core would go on to give wrong results.
  integer handle;
  initial begin
    handle = $fopen(FILE, "r");
    if (handle == 0) $fatal(1, "cannot open the ROM file %0s: copy it here, or set ROM_PREFIX", FILE);
    else $fclose(handle);
  end
`endif

endmodule
