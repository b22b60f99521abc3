// SPDX-License-Identifier: Apache-2.0
//
// Adds one radix-4 digit's multiple of a streamed integer: x + digit * base, or x - digit * base.
//
// The digit is 0, 1, 2 or -1 (written 3), so a bit of the multiple depends on two bits of `base`.
// `next_base` is 4 * base, for the next digit. Words are as in cp_xgcd_felix_adder.
//
// Latency: none.
module cp_xgcd_felix_multiple #(
    parameter int WORD = 32,
    parameter int TOP = 3,
    parameter bit SUBTRACT = 1'b0
) (
    input  logic                clk,
    input  logic                first,
    input  logic [         1:0] digit,  // the same for every word
    input  logic [TOP+WORD-1:0] x,
    input  logic [TOP+WORD-1:0] base,
    output logic [TOP+WORD-1:0] sum,
    output logic [TOP+WORD-1:0] next_base
);

  logic [1:0] below_q, below;  // the top two bits of the word before
  logic [TOP+WORD-1:0] twice, magnitude;
  logic negate;

  always_ff @(posedge clk) below_q <= base[WORD-1-:2];

  assign below     = first ? 2'b00 : below_q;
  assign twice     = {base[TOP+WORD-2:0], below[1]};
  assign next_base = {base[TOP+WORD-3:0], below};

  assign magnitude = digit[0] ? base : digit[1] ? twice : '0;
  assign negate    = SUBTRACT ? digit[0] != digit[1] : digit == 2'd3;

  cp_xgcd_felix_adder #(
      .WORD(WORD),
      .TOP (TOP)
  ) u_add (
      .clk,
      .first,
      .carry_in(negate),
      .x,
      .y       (negate ? ~magnitude : magnitude),
      .sum
  );

endmodule
