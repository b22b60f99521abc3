// SPDX-License-Identifier: Apache-2.0
//
// The residue modulo 3 that a product of cp_ecc_multiplier must have: that of (a b + Q M') / R.
//
// The equation holds over the integers for the digits of Q that were really used. So a flip in any sum or
// term of the rows puts the product off by a power of two, which cp_ecc_alu sees when it takes it. A flip
// in a would be multiplied by b, which 3 may divide; so a's digits must have a's stored residue too.
// A flip in this module can only raise an alarm in vain.
//
// Latency: `product_residue` and `alarm` follow 1 cycle after `complete`.
module cp_ecc_predictor #(
    parameter int DIGIT_BITS = 4
) (
    input  logic                  clk,
    input  logic                  clear,
    input  logic [           1:0] r_residue,
    input  logic [           1:0] multiple_residue,
    input  logic [           1:0] a_residue,         // with LIFT; both in stage 0 of the last row
    input  logic [           1:0] b_residue,
    input  logic [DIGIT_BITS-1:0] digit,             // in stage 1
    input  logic [DIGIT_BITS-1:0] quotient,          // in stage 4
    input  logic                  fresh,             // `quotient` is a new digit of Q
    input  logic                  complete,          // the product's first cycle: 2 or more after its last `fresh`
    output logic [           1:0] product_residue,
    output logic                  alarm
);
  import cp_ecc_mod3_pkg::*;

  // One over the weight of a digit, modulo 3.
  localparam logic [1:0] STEP = DIGIT_BITS % 2 == 1 ? 2'd2 : 2'd1;

  logic [1:0] digit1, digit5, quotient4, quotient5_q, a4, b4;
  logic [1:0] a_over_r_q, q_over_r_q;  // by Horner's rule from the lowest digit
  logic fresh5_q;

  cp_ecc_residue #(.WIDTH(DIGIT_BITS)) u_digit (.number(digit), .residue(digit1));
  cp_ecc_residue #(.WIDTH(DIGIT_BITS)) u_quotient (.number(quotient), .residue(quotient4));
  cp_delay #(.WIDTH(6), .CYCLES(4)) u_later (.clk, .in({digit1, a_residue, b_residue}), .out({digit5, a4, b4}));

  always_ff @(posedge clk) begin
    quotient5_q <= quotient4;
    fresh5_q    <= !clear && fresh;

    if (clear || complete) begin
      {a_over_r_q, q_over_r_q} <= '0;
    end else if (fresh5_q) begin
      a_over_r_q <= times(STEP, plus(a_over_r_q, digit5));
      q_over_r_q <= times(STEP, plus(q_over_r_q, quotient5_q));
    end

    if (complete) product_residue <= plus(times(a_over_r_q, b4), times(q_over_r_q, multiple_residue));
    alarm <= !clear && complete && a_over_r_q != times(a4, r_residue);
  end

endmodule
