// SPDX-License-Identifier: Apache-2.0
//
// The memory for one long number. It would fill little of a block RAM, so it may ask for LUTs. Those come
// in powers of two, so the words past the largest one below WORDS then get a smaller RAM of their own.
//
// Latency: 1 cycle from read_addr to read_data.
module cp_rsa_number #(
    parameter int WORD        = 24,
    parameter int WORDS       = 91,
    parameter bit DISTRIBUTED = 1'b1,
    localparam int ADDR_BITS  = $clog2(WORDS)
) (
    input  logic                 clk,
    input  logic                 write,
    input  logic [ADDR_BITS-1:0] write_addr,
    input  logic [     WORD-1:0] write_data,
    input  logic [ADDR_BITS-1:0] read_addr,
    output logic [     WORD-1:0] read_data
);

  localparam int TOP = ADDR_BITS - 1;
  localparam int UPPER_BITS = WORDS - 2 ** TOP > 32 ? $clog2(WORDS - 2 ** TOP) : 5;  // none is below 32 words

  if (DISTRIBUTED && UPPER_BITS < TOP) begin : g_two
    logic [WORD-1:0] lower, upper;
    cp_lutram #(.WIDTH(WORD), .DEPTH(2 ** TOP)) u_lower (
        .clk, .write(write && !write_addr[TOP]), .write_addr(write_addr[TOP-1:0]), .write_data,
        .read_addr(read_addr[TOP-1:0]), .read_data(lower)
    );
    cp_lutram #(.WIDTH(WORD), .DEPTH(2 ** UPPER_BITS)) u_upper (
        .clk, .write(write && write_addr[TOP]), .write_addr(write_addr[UPPER_BITS-1:0]), .write_data,
        .read_addr(read_addr[UPPER_BITS-1:0]), .read_data(upper)
    );
    always_ff @(posedge clk) read_data <= read_addr[TOP] ? upper : lower;
  end else if (DISTRIBUTED) begin : g_one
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
