// SPDX-License-Identifier: Apache-2.0
//
// Doubles an integer that arrives one word a cycle, least significant word first.
//
// Latency: none.
module cp_xgcd_skew_double #(
    parameter int WORD = 32
) (
    input  logic            clk,
    input  logic            restart,  // the next cycle holds word 0
    input  logic [WORD-1:0] in,
    output logic [WORD-1:0] out
);

  logic top_q;

  always_ff @(posedge clk) top_q <= restart ? 1'b0 : in[WORD-1];

  assign out = {in[WORD-2:0], top_q};

endmodule
