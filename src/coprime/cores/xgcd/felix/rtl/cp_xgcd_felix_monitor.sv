// SPDX-License-Identifier: Apache-2.0
//
// Tells whether a streamed integer is 0 or 1. Words are as in cp_xgcd_felix_adder; zero words may
// fill gaps between them.
//
// Latency: 1 cycle from the last word.
module cp_xgcd_felix_monitor #(
    parameter int WORD = 32,
    parameter int TOP  = 3
) (
    input  logic                clk,
    input  logic                first,
    input  logic                last,
    input  logic [TOP+WORD-1:0] in,
    output logic                zero,
    output logic                one
);

  logic odd_q, upper_q;  // bit 0, and whether any other bit is set
  logic upper;

  assign upper = in[WORD-1:1] != '0 || (last && in[WORD+:TOP] != '0);

  always_ff @(posedge clk) begin
    if (first) odd_q <= in[0];
    upper_q <= upper || (!first && (upper_q || in[0]));
  end

  assign zero = !upper_q && !odd_q;
  assign one  = !upper_q && odd_q;

endmodule
