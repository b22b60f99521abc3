// SPDX-License-Identifier: Apache-2.0
//
// Divides a signed integer that arrives one word a cycle by 2^SHIFT. Integers follow with no gap.
//
// Latency: 1 cycle. A word's top SHIFT bits come straight from the input.
module cp_xgcd_skew_align #(
    parameter int WORD  = 32,
    parameter int SHIFT = 8    // below WORD
) (
    input  logic            clk,
    input  logic            head,  // word 0 is on the input, so the integer before is ending
    input  logic [WORD-1:0] in,
    output logic [WORD-1:0] out
);

  logic [WORD-1:SHIFT] upper_q;

  always_ff @(posedge clk) upper_q <= in[WORD-1:SHIFT];

  assign out = {head ? {SHIFT{upper_q[WORD-1]}} : in[SHIFT-1:0], upper_q};

endmodule
