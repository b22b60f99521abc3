// SPDX-License-Identifier: Apache-2.0
//
// Distributed RAM with one write port and one asynchronous read port.
//
// Latency: a word can be read in the cycle after it is written; reading takes none.
module cp_lutram #(
    parameter int WIDTH = 8,
    parameter int DEPTH = 32,
    localparam int ADDR_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1
) (
    input  logic                 clk,
    input  logic                 write,
    input  logic [ADDR_BITS-1:0] write_addr,
    input  logic [    WIDTH-1:0] write_data,
    input  logic [ADDR_BITS-1:0] read_addr,
    output logic [    WIDTH-1:0] read_data
);

  // Vivado and Yosys read ram_style. Without ramstyle, Quartus would use flip-flops.
  (* ram_block = "auto" *)  // iCE40: it has no such RAM, and this lets Yosys take another
  (* ram_style = "distributed", ramstyle = "MLAB, no_rw_check" *)
  logic [WIDTH-1:0] words[2**ADDR_BITS];

  always_ff @(posedge clk) begin
    if (write) words[write_addr] <= write_data;
  end

  assign read_data = words[read_addr];

endmodule
