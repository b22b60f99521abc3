// SPDX-License-Identifier: Apache-2.0
//
// The memory for one long number. It would fill little of a block RAM, so it may ask for LUTs.
//
// Latency: 1 cycle from read_addr to read_data.
module cp_rsa_number #(
    parameter int WORD        = 24,
    parameter int ADDR_BITS   = 7,
    parameter bit DISTRIBUTED = 1'b1
) (
    input  logic                 clk,
    input  logic                 write,
    input  logic [ADDR_BITS-1:0] write_addr,
    input  logic [     WORD-1:0] write_data,
    input  logic [ADDR_BITS-1:0] read_addr,
    output logic [     WORD-1:0] read_data
);

  if (DISTRIBUTED) begin : g_luts
    logic [WORD-1:0] word;
    cp_lutram #(.WIDTH(WORD), .DEPTH(2 ** ADDR_BITS)) u_words (
        .clk, .write, .write_addr, .write_data, .read_addr, .read_data(word)
    );
    always_ff @(posedge clk) read_data <= word;
  end else begin : g_any
    cp_ram #(.WIDTH(WORD), .DEPTH(2 ** ADDR_BITS)) u_words (
        .clk, .write, .write_addr, .write_data, .read(1'b1), .read_addr, .read_data
    );
  end

endmodule
