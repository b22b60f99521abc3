// SPDX-License-Identifier: Apache-2.0
//
// RAM with one write port and one registered read port. Synthesis picks block or distributed RAM.
//
// Do not use a word that is read in the cycle in which it is written: devices differ on its value.
// A simulation gives junk for it, so that a design that relies on it fails there and not on a board.
//
// Latency: 1 cycle from read_addr to read_data, which holds while `read` is low.
module cp_ram #(
    parameter int WIDTH = 8,
    parameter int DEPTH = 512,
    localparam int ADDR_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1
) (
    input  logic                 clk,
    input  logic                 write,
    input  logic [ADDR_BITS-1:0] write_addr,
    input  logic [    WIDTH-1:0] write_data,
    input  logic                 read,
    input  logic [ADDR_BITS-1:0] read_addr,
    output logic [    WIDTH-1:0] read_data
);

  // These tell Yosys and Quartus to add no logic for a read and a write of the same word.
  (* no_rw_check, ramstyle = "no_rw_check" *)
  logic [WIDTH-1:0] words[2**ADDR_BITS];

  always_ff @(posedge clk) begin
    if (write) words[write_addr] <= write_data;
    if (read) read_data <= words[read_addr];
`ifndef SYNTHESIS
    // All bits of the old word are inverted, or all but one: an odd number, so that its parity is wrong too.
    if (read && write && read_addr == write_addr) read_data <= words[read_addr] ^ {WIDTH{1'b1}} >> 1 - WIDTH % 2;
`endif
  end

endmodule
