// SPDX-License-Identifier: Apache-2.0
//
// The a/b pipeline (the paper's PipeAB), the memories of a0 and b0, and what the planner needs to
// know about all four.
//
// Widths: |a|, |b| < 2^BITS, so the operands' words and a sign hold them. |a +- b| < 2^(BITS+1).
//
// Latency: 4 cycles from the first word of a pass to the low bits, and from its last word to the flags.
module cp_xgcd_felix_values #(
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
    input  logic                     load,       // load_word is the word at addr of an operand
    input  logic [         WORD-1:0] load_word,
    output logic [         WORD-1:0] stored,     // b at addr
    output logic [       2*WORD-1:0] bases,      // a0 and b0, two cycles after addr
    output logic [    MAX_SHIFT-1:0] a_low,
    output logic [    MAX_SHIFT-1:0] b_low,
    output logic [              1:0] a0_low,
    output logic [              1:0] b0_low,
    output logic [              1:0] negative,   // the signs of b and a
    output logic [              1:0] zero,       // b == 0 and a == 0
    output logic                     b_one,      // b == 1, if the pass that wrote b did not shift
    output logic                     b0_zero,
    output logic                     b0_one
);

  localparam int TOP = MAX_SHIFT + 1;

  logic [WORD-1:0] fill_q, written, a0_word, b0_word;
  logic [TOP+WORD-1:0] sum, sum_q;
  logic [ADDR_BITS-1:0] base_addr_q, write_addr;
  logic sum_first, sum_last, sum_zero, sum_one;
  logic write_first_q, write_last_q, write_a, write_b, write_a0, write_b0;
  logic unused_step;

  assign unused_step = ^{step.values_only, step.lift};

  always_ff @(posedge clk) begin
    if (!load) fill_q <= '0;
    else fill_q <= load_word;

    sum_q <= sum;
    base_addr_q <= addr;
    bases <= {a0_word, b0_word};
    {write_first_q, write_last_q} <= {sum_first, sum_last};
  end

  cp_xgcd_felix_column #(
      .WORD     (WORD),
      .WORDS    (WORDS),
      .MAX_SHIFT(MAX_SHIFT)
  ) u_column (
      .clk,
      .addr,
      .first,
      .last,
      .use_a   (step.use_a),
      .use_b   (step.use_b),
      .subtract(step.subtract),
      .shift   (step.shift),
      .to_a    (step.to_a),
      .to_b    (step.to_b),
      .fill    (fill_q),
      .sum,
      .result  (sum_q),
      .written,
      .stored,
      .negative
  );

  cp_delay #(
      .WIDTH (2),
      .CYCLES(2)
  ) u_sum_delay (
      .clk,
      .in ({first, last}),
      .out({sum_first, sum_last})
  );

  cp_delay #(
      .WIDTH (ADDR_BITS + 4),
      .CYCLES(3)
  ) u_write_delay (
      .clk,
      .in ({addr, step.to_a, step.to_b, step.to_a && step.rebase, step.to_b && step.rebase}),
      .out({write_addr, write_a, write_b, write_a0, write_b0})
  );

  cp_lutram #(
      .WIDTH(WORD),
      .DEPTH(WORDS)
  ) u_a0 (
      .clk,
      .write     (write_a0),
      .write_addr,
      .write_data(written),
      .read_addr (base_addr_q),
      .read_data (a0_word)
  );

  cp_lutram #(
      .WIDTH(WORD),
      .DEPTH(WORDS)
  ) u_b0 (
      .clk,
      .write     (write_b0),
      .write_addr,
      .write_data(written),
      .read_addr (base_addr_q),
      .read_data (b0_word)
  );

  // Shifts are exact, so the sum is zero exactly if the shifted sum is.
  cp_xgcd_felix_monitor #(
      .WORD(WORD),
      .TOP (TOP)
  ) u_monitor (
      .clk,
      .first(sum_first),
      .last (sum_last),
      .in   (sum_q),
      .zero (sum_zero),
      .one  (sum_one)
  );

  always_ff @(posedge clk) begin
    if (write_first_q) begin
      if (write_a) a_low <= written[MAX_SHIFT-1:0];
      if (write_b) b_low <= written[MAX_SHIFT-1:0];
      if (write_a0) a0_low <= written[1:0];
      if (write_b0) b0_low <= written[1:0];
    end
    if (write_last_q) begin
      if (write_a) zero[0] <= sum_zero;
      if (write_b) {zero[1], b_one} <= {sum_zero, sum_one};
      if (write_b0) {b0_zero, b0_one} <= {sum_zero, sum_one};
    end
  end

endmodule
