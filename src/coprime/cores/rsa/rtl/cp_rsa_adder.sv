// SPDX-License-Identifier: Apache-2.0
//
// The word-serial adder: left + right, as cp_rsa_pkg names them, in two's complement.
//
// A condition chooses an operand and never skips the pass, so it does not show in the time.
//
// To quarter v modulo an odd n, it adds the q n, for q from -1 to 2, that makes the sum a multiple of 4.
// A run of quarterings therefore adds between -n/3 and 2n/3 in all.
//
// Latency: 4 cycles, one word a cycle. Outside a pass `result` is zero.
module cp_rsa_adder #(
    parameter int WORD        = 24,
    parameter int CEILING_BIT = 8
) (
    input  logic               clk,
    input  logic               rst,
    input  logic               wiping,
    input  logic               start,         // at least 1 cycle before the pass
    input  cp_rsa_pkg::left_e  left,
    input  cp_rsa_pkg::right_e right,
    input  cp_rsa_pkg::flags_t flags,
    input  logic               valid,
    input  logic               below_source,  // take zero for this word of the source
    input  logic               at_first,
    input  logic               at_second,
    input  logic               at_ceiling,
    input  logic [   WORD-1:0] acc,
    input  logic [   WORD-1:0] source,
    output logic               uses_source,   // in this cycle
    output logic [   WORD-1:0] result
);

  import cp_rsa_pkg::*;

  logic uses_acc_q, doubles_q, one_q, radix_q, ceiling_q, uses_source_q, twice_q, negates_q, halves_q, quarters_q;
  logic modulus_twos_q;  // bit 1 of the last halving's source
  logic quartering, unused_zero;

  assign quartering  = right == RIGHT_QUARTERING;
  assign unused_zero = flags.zero;

  always_ff @(posedge clk) begin
    if (start) begin
      uses_acc_q <= left == LEFT_ACC || left == LEFT_TWICE || left == LEFT_BIT_UP;
      doubles_q <= left == LEFT_TWICE || (left == LEFT_BIT_UP && !flags.top_bit);
      one_q <= left == LEFT_ONE;
      radix_q <= left == LEFT_RADIX;
      ceiling_q <= left == LEFT_CEILING;
      uses_source_q <= right == RIGHT_PLUS || right == RIGHT_MINUS || right == RIGHT_TOWARDS_ZERO ||
          right == RIGHT_RAISED || (right == RIGHT_IF_NEGATIVE && flags.negative) ||
          (right == RIGHT_HALVING && (flags.odd || left == LEFT_ONE)) || (quartering && (flags.odd || flags.twos));
      twice_q <= quartering && !flags.odd;
      negates_q <= right == RIGHT_MINUS || (right == RIGHT_TOWARDS_ZERO && !flags.negative) ||
          (quartering && flags.odd && flags.twos == modulus_twos_q);
      halves_q <= right == RIGHT_HALVING;
      quarters_q <= quartering;
    end

    if (wiping) modulus_twos_q <= 1'b0;
    else if (valid && at_first && halves_q) modulus_twos_q <= source[1];
  end

  logic [WORD-1:0] unit, left_q, right_q, sum_q, held_q;
  logic [1:0] above;  // the two bits above held_q
  logic acc_top_q, source_top_q, carry_q, operands_valid_q, sum_valid_q, held_valid_q;

  assign unit = WORD'((one_q && at_first) || (radix_q && at_second)) | WORD'(ceiling_q && at_ceiling) << CEILING_BIT;
  assign above = sum_valid_q ? sum_q[1:0] : {2{held_q[WORD-1]}};
  assign uses_source = valid && uses_source_q && !below_source;

  always_ff @(posedge clk) begin
    if (rst) {held_valid_q, sum_valid_q, operands_valid_q} <= '0;
    else {held_valid_q, sum_valid_q, operands_valid_q} <= {sum_valid_q, operands_valid_q, valid};

    {acc_top_q, source_top_q} <= valid ? {acc[WORD-1], source[WORD-1]} : '0;
    left_q <= !uses_acc_q ? unit : doubles_q ? {acc[WORD-2:0], acc_top_q} : acc;
    if (!uses_source) right_q <= '0;
    else right_q <= twice_q ? {source[WORD-2:0], source_top_q} : source ^ {WORD{negates_q}};

    if (operands_valid_q) {carry_q, sum_q} <= (WORD + 1)'(left_q) + (WORD + 1)'(right_q) + (WORD + 1)'(carry_q);
    else {carry_q, sum_q} <= {negates_q, WORD'(0)};

    held_q <= sum_q;
    if (!held_valid_q) result <= '0;
    else result <= quarters_q ? {above, held_q[WORD-1:2]} : halves_q ? {above[0], held_q[WORD-1:1]} : held_q;
  end

endmodule
