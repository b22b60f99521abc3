// SPDX-License-Identifier: Apache-2.0
//
// cp_fifo against a queue that shifts, for any writer that keeps within its depth.
module fifo_rules #(
    parameter int WIDTH = 2,
    parameter int ADDR_BITS = 2
) (
    input  logic             clk,
    input  logic             reset,
    input  logic [WIDTH-1:0] in_data,
    input  logic             offer,
    input  logic             out_ready,
    output logic             broken
);

  localparam int DEPTH = 2 ** ADDR_BITS;

  logic started_q, rst, in_valid, out_valid;
  logic [WIDTH-1:0] out_data;
  logic [DEPTH-1:0][WIDTH-1:0] words_q;  // the newest first
  logic [ADDR_BITS:0] held_q;

  assign rst = reset || !started_q;
  assign in_valid = offer && held_q < DEPTH;

  cp_fifo #(.WIDTH(WIDTH), .ADDR_BITS(ADDR_BITS)) u_dut (.*);

  always_ff @(posedge clk) begin
    started_q <= 1'b1;
    held_q <= rst ? '0 : held_q + in_valid - (out_valid && out_ready);
    if (in_valid) words_q <= {words_q[DEPTH-2:0], in_data};
  end

  assign broken = started_q && (out_valid != (held_q != 0) || (out_valid && out_data != words_q[held_q-1]));

endmodule
