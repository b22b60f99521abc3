// SPDX-License-Identifier: Apache-2.0
//
// Adds two integers that arrive a word a cycle, least significant word first.
//
// Each word comes with TOP more bits. Beside the last word they are the integer's signed top end,
// so that signs and overflow need no word of their own. Beside the other words they mean nothing.
//
// Latency: none.
module cp_xgcd_felix_adder #(
    parameter int WORD = 32,
    parameter int TOP  = 3
) (
    input  logic                clk,
    input  logic                first,     // the least significant word
    input  logic                carry_in,  // with first
    input  logic [TOP+WORD-1:0] x,
    input  logic [TOP+WORD-1:0] y,
    output logic [TOP+WORD-1:0] sum
);

  logic carry, no_carry, no_carry_q, unused_low;

  assign carry = first ? carry_in : !no_carry_q;

  // One carry chain. The column 1 + 0 between word and top passes the word's carry on and shows it.
  // X - ~Y is X + Y + 1. Unlike a sum it keeps its operands in order, so x feeds the chain directly
  // and the logic that forms y shares the chain's own LUT.
  assign {sum[WORD+:TOP], no_carry, sum[WORD-1:0], unused_low} =
      {x[WORD+:TOP], 1'b1, x[WORD-1:0], 1'b0} - ~{y[WORD+:TOP], 1'b0, y[WORD-1:0], carry};

  always_ff @(posedge clk) no_carry_q <= no_carry;

endmodule
