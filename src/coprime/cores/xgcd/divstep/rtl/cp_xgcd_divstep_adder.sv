// SPDX-License-Identifier: Apache-2.0
//
// Adds two integers that arrive one word a cycle, least significant word first.
//
// Give the operand that comes straight from a register as `x`: the carry chain then takes it as it
// is, and whatever logic forms `y` shares the chain's one LUT a bit.
//
// Latency: none.
module cp_xgcd_divstep_adder #(
    parameter int WORD = 32
) (
    input  logic            clk,
    input  logic            restart,   // the next cycle holds the first words of a new sum...
    input  logic            carry_in,  // ...and this is its carry
    input  logic [WORD-1:0] x,
    input  logic [WORD-1:0] y,
    output logic [WORD-1:0] sum
);

  logic carry_q, borrow, unused_low;

  // x + y + carry, written as x - ~y - !carry because synthesis is free to exchange the operands of
  // an addition, which would cost a second LUT a bit.
  assign {borrow, sum, unused_low} = {1'b0, x, carry_q} - {1'b0, ~y, 1'b1};

  always_ff @(posedge clk) carry_q <= restart ? carry_in : !borrow;

`ifndef SYNTHESIS
  logic overflows;  // as signed integers; cp_xgcd_divstep knows when that matters, and asserts on it
  assign overflows = restart && x[WORD-1] == y[WORD-1] && sum[WORD-1] != x[WORD-1];
`endif

endmodule
