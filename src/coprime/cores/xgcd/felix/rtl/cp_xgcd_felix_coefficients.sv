// SPDX-License-Identifier: Apache-2.0
//
// The u/y and m/n pipelines (the paper's PipeUY and PipeMN).
//
// With U = u +- y and M = m +- n, a pass writes (U + c*b0) >> shift and (M - c*a0) >> shift. Some c
// makes both shifts exact, and whichever of a0 and b0 is odd tells which. The paper adds c a bit at a
// time and shifts after each bit. Here a stage adds a digit of c in {-1, 0, 1, 2}, which clears two
// bits, and one shifter follows the last stage.
//
// Widths: |c| <= 2^shift - 2 when two rows are added, and |c| < 2^shift when one is halved. So
// |u|, |y| <= max(b0, 1) and |m|, |n| <= max(a0, 1) always: the operands' words and a sign hold them.
// Before the shift they are at most 2^MAX_SHIFT times that, hence TOP = MAX_SHIFT + 1 with the sign.
//
// Latency: a word can be read again 4 + DIGITS cycles after it was read.
module cp_xgcd_felix_coefficients #(
    parameter int WORD = 32,
    parameter int WORDS = 32,
    parameter int MAX_SHIFT = 2,
    localparam int ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1
) (
    input  logic                     clk,
    input  logic [    ADDR_BITS-1:0] addr,
    input  logic                     first,
    input  logic                     last,
    input  cp_xgcd_felix_pkg::step_t step,
    input  logic                     loading,
    input  logic [       2*WORD-1:0] bases,    // a0 and b0, two cycles after addr
    input  logic [              1:0] a0_low,
    input  logic [              1:0] b0_low,
    output logic [       2*WORD-1:0] stored,   // n and y at addr
    output logic [              3:0] negative  // the signs of n, m, y and u
);

  localparam int TOP = MAX_SHIFT + 1;
  localparam int DIGITS = cp_xgcd_felix_pkg::digits(MAX_SHIFT);

  logic [1:0] to_row;
  logic unused_bits;

  assign to_row = step.values_only ? 2'b00 : {step.to_b, step.to_a};
  assign unused_bits = ^{step.rebase, a0_low[0]};

  // Digit k is chosen while the first word is in the adder before stage k, and kept for the pass.
  for (genvar k = 0; k < DIGITS; k++) begin : g_digit
    logic choose, lift, first_q, flip;
    logic [2:0] shift;
    logic [1:0] residue, wanted, digit_q;

    cp_delay #(
        .WIDTH (5),
        .CYCLES(1 + k)
    ) u_delay (
        .clk,
        .in ({first, step.lift, step.shift}),
        .out({choose, lift, shift})
    );

    // -U/b0 or M/a0 modulo 4. An odd number is its own inverse there, so this is +-U or +-M.
    assign residue = b0_low[0] ? g_column[0].g_stage[k].x_d[2*k+:2] : g_column[1].g_stage[k].x_d[2*k+:2];
    assign flip = b0_low[0] ? !b0_low[1] : a0_low[1];
    assign wanted = {residue[1] ^ (flip && residue[0]), residue[0]};

    always_ff @(posedge clk) begin
      first_q <= choose;
      if (choose) begin
        digit_q[0] <= shift > 3'(2 * k) ? wanted[0] : lift && k == 0;
        digit_q[1] <= shift > 3'(2 * k + 1) && MAX_SHIFT > 2 * k + 1 && wanted[1];
      end
    end
  end

  for (genvar i = 0; i < 2; i++) begin : g_column
    logic one_q;  // loading writes the identity matrix: u = 1 with a, and n = 1 with b
    logic [TOP+WORD-1:0] row_sum, result_q, unused_base;
    logic [WORD-1:0] unused_written;

    always_ff @(posedge clk) begin
      one_q    <= loading && first && to_row[i];
      result_q <= g_stage[DIGITS-1].sum;
    end

    cp_xgcd_felix_column #(
        .WORD     (WORD),
        .WORDS    (WORDS),
        .MAX_SHIFT(MAX_SHIFT),
        .STAGES   (DIGITS)
    ) u_column (
        .clk,
        .addr,
        .first,
        .last,
        .use_a   (step.use_a),
        .use_b   (step.use_b),
        .subtract(step.subtract),
        .shift   (step.shift),
        .to_a    (to_row[0]),
        .to_b    (to_row[1]),
        .fill    (WORD'(one_q)),
        .sum     (row_sum),
        .result  (result_q),
        .written (unused_written),
        .stored  (stored[i*WORD+:WORD]),
        .negative(negative[2*i+:2])
    );

    for (genvar k = 0; k < DIGITS; k++) begin : g_stage
      logic [TOP+WORD-1:0] x_d, x_q, base, sum, next_base;

      if (k == 0) begin : g_first
        assign x_d  = row_sum;
        assign base = {TOP'(0), bases[i*WORD+:WORD]};
      end else begin : g_next
        assign x_d = g_stage[k-1].sum;
        always_ff @(posedge clk) base <= g_stage[k-1].next_base;
      end

      always_ff @(posedge clk) x_q <= x_d;

      cp_xgcd_felix_multiple #(
          .WORD    (WORD),
          .TOP     (TOP),
          .SUBTRACT(i == 1)
      ) u_multiple (
          .clk,
          .first(g_digit[k].first_q),
          .digit(g_digit[k].digit_q),
          .x    (x_q),
          .base,
          .sum,
          .next_base
      );
    end

    assign unused_base = g_stage[DIGITS-1].next_base;
  end

endmodule
