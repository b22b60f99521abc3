// SPDX-License-Identifier: Apache-2.0
//
// The word-serial adder: left + right, as cp_rsa_pkg names them, in two's complement.
//
// A condition chooses an operand and never skips the pass, so it does not show in the time.
//
// Latency: 4 cycles, one word a cycle. Outside a pass `result` is zero.
module cp_rsa_adder #(
    parameter int WORD = 24
) (
    input  logic               clk,
    input  logic               rst,
    input  logic               start,       // at least 1 cycle before the pass
    input  cp_rsa_pkg::left_e  left,
    input  cp_rsa_pkg::right_e right,
    input  cp_rsa_pkg::flags_t flags,
    input  logic               valid,
    input  logic               at_first,
    input  logic               at_second,
    input  logic               at_ceiling,
    input  logic [   WORD-1:0] acc,
    input  logic [   WORD-1:0] source,
    output logic               valid_next,
    output logic [   WORD-1:0] result
);

  import cp_rsa_pkg::*;

  logic uses_acc_q, doubles_q, raises_q, one_q, radix_q, ceiling_q, uses_source_q, negates_q, halves_q;
  logic unused_zero;

  assign unused_zero = flags.zero;

  always_ff @(posedge clk) begin
    if (start) begin
      uses_acc_q <= left == LEFT_ACC || left == LEFT_TWICE || left == LEFT_BIT_UP || left == LEFT_WORD_UP;
      doubles_q <= left == LEFT_TWICE || (left == LEFT_BIT_UP && !flags.top_bit);
      raises_q <= left == LEFT_WORD_UP && !flags.top_word;
      one_q <= left == LEFT_ONE;
      radix_q <= left == LEFT_RADIX;
      ceiling_q <= left == LEFT_CEILING;
      uses_source_q <= right == RIGHT_PLUS || right == RIGHT_MINUS || right == RIGHT_TOWARDS_ZERO ||
          (right == RIGHT_IF_NEGATIVE && flags.negative) || (right == RIGHT_HALVING && flags.odd);
      negates_q <= right == RIGHT_MINUS || (right == RIGHT_TOWARDS_ZERO && !flags.negative);
      halves_q <= right == RIGHT_HALVING;
    end
  end

  logic [WORD-1:0] below_q, moved, left_q, right_q, sum_q, held_q;
  logic unit, carry_q, operands_valid_q, sum_valid_q;

  assign moved = raises_q ? below_q : doubles_q ? {acc[WORD-2:0], below_q[WORD-1]} : acc;
  assign unit  = (one_q && at_first) || (radix_q && at_second) || (ceiling_q && at_ceiling);

  always_ff @(posedge clk) begin
    if (rst) {valid_next, sum_valid_q, operands_valid_q} <= '0;
    else {valid_next, sum_valid_q, operands_valid_q} <= {sum_valid_q, operands_valid_q, valid};

    below_q <= valid ? acc : '0;
    left_q  <= uses_acc_q ? moved : WORD'(unit);
    right_q <= uses_source_q ? source ^ {WORD{negates_q}} : '0;

    if (operands_valid_q) {carry_q, sum_q} <= (WORD + 1)'(left_q) + (WORD + 1)'(right_q) + (WORD + 1)'(carry_q);
    else {carry_q, sum_q} <= {negates_q, WORD'(0)};

    held_q <= sum_q;
    if (!valid_next) result <= '0;
    else result <= halves_q ? {sum_q[0], held_q[WORD-1:1]} : held_q;
  end

endmodule
