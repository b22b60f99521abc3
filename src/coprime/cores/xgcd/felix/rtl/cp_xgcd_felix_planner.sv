// SPDX-License-Identifier: Apache-2.0
//
// Decides each pass while the one before it is still running.
//
//   REDUCE  While a and b are both even, strip twos from a and a0 in one pass, and from b and b0 in
//           the next. Then take plus-minus steps until a or b is zero. A zero is even, so surplus
//           steps shift it and leave the other row, the live one, alone. Copy that row to both.
//   SIGN    Negate the row if its value is negative. For an inverse, also bring u into [0, b0).
//   DOUBLE  Put the common twos back, a pass each, as a + b. One idle pass drains the pipelines.
//
// With z common twos, stripping takes at most z + 1 passes, the steps at most 2(BITS - z) - 1 and
// doubling z: 2 BITS in all. An inverse needs no stripping, as it does not exist for z > 0.
//
// Latency: `step` changes in the cycle after pass_end.
module cp_xgcd_felix_planner #(
    parameter int BITS = 1024,
    parameter int MAX_SHIFT = 2,
    parameter bit CONSTANT_TIME = 1'b1,
    parameter bit INVERSE = 1'b0,
    parameter int COUNT_BITS = 12
) (
    input  logic                     clk,
    input  logic                     clear,        // no operation is running
    input  logic                     pass_end,
    input  logic [   COUNT_BITS-1:0] passes_left,  // in constant time: after this one
    input  logic [    MAX_SHIFT-1:0] a_low,
    input  logic [    MAX_SHIFT-1:0] b_low,
    input  logic [              1:0] zero,         // row b and row a, as are the signs
    input  logic [              1:0] value_negative,
    input  logic [              1:0] coefficient_negative,  // of y and u
    input  logic                     b0_one,
    output cp_xgcd_felix_pkg::step_t step,
    output logic                     finished      // this pass is the idle one at the end
);

  typedef enum logic [1:0] {
    REDUCE,
    SIGN,
    DOUBLE
  } phase_e;

  // With |a| < 2^A and |b| < 2^B, the balance is A - B (the paper's g). A and B are in [1, BITS] until
  // a or b is zero, and from then on the balance is not used.
  localparam int BALANCE_BITS = $clog2(BITS) + 1;

  phase_e phase_q, phase_d;
  cp_xgcd_felix_pkg::step_t step_d;
  logic [BALANCE_BITS-1:0] balance_q;
  logic signed [3:0] tilt_q;      // what this pass adds to the balance; 0 after its first cycle
  logic [COUNT_BITS-1:0] owed_q;  // passes that must follow the reduction, or still remain after it
  logic signed [3:0] owe_q;       // what this pass adds to owed_q; 0 after its first cycle
  logic reduced_q, doubling_q, live_q;
  logic both_even, both_odd, subtract, to_b, mid_strip, closing, live;
  logic [2:0] shift, strip_shift, gain;

  cp_xgcd_felix_chooser #(
      .MAX_SHIFT (MAX_SHIFT),
      .EVEN_SHIFT(CONSTANT_TIME ? 1 : MAX_SHIFT)
  ) u_chooser (
      .clk,
      .a_low,
      .b_low,
      .b_larger(balance_q[BALANCE_BITS-1]),
      .both_even,
      .both_odd,
      .subtract,
      .to_b,
      .shift
  );

  assign mid_strip = step.rebase && step.to_a;
  assign strip_shift = mid_strip ? step.shift : shift;
  assign closing = phase_q != REDUCE || reduced_q;
  assign live = CONSTANT_TIME ? !a_low[0] : zero[0];  // 1 for row b
  assign gain = shift - 3'(both_odd);  // a sum is one bit longer than its terms

  always_comb begin
    step_d  = '0;
    phase_d = phase_q;
    if (phase_q == SIGN) begin
      // Modulo 1 the inverse is 0. Modulo anything else u is neither 0 nor +-b0, so one lift is enough.
      step_d.use_b    = !(INVERSE && b0_one);
      step_d.subtract = value_negative[live_q];
      step_d.lift     = INVERSE && !b0_one && value_negative[live_q] != coefficient_negative[live_q];
      step_d.to_a     = 1'b1;
      step_d.to_b     = 1'b1;
      phase_d         = DOUBLE;
    end else if (phase_q != REDUCE) begin
      step_d.use_a       = doubling_q;
      step_d.use_b       = doubling_q;
      step_d.to_a        = doubling_q;
      step_d.to_b        = doubling_q;
      step_d.values_only = 1'b1;
    end else if (reduced_q) begin
      step_d.use_a = !live;
      step_d.use_b = live;
      step_d.to_a  = 1'b1;
      step_d.to_b  = 1'b1;
      phase_d      = SIGN;
    end else if (!INVERSE && (mid_strip || both_even)) begin
      step_d.use_a       = !mid_strip;
      step_d.use_b       = mid_strip;
      step_d.shift       = strip_shift;
      step_d.to_a        = !mid_strip;
      step_d.to_b        = mid_strip;
      step_d.values_only = 1'b1;
      step_d.rebase      = 1'b1;
    end else begin
      step_d.use_a    = both_odd || !to_b;
      step_d.use_b    = both_odd || to_b;
      step_d.subtract = subtract;
      step_d.shift    = shift;
      step_d.to_a     = !to_b;
      step_d.to_b     = to_b;
    end
  end

  always_ff @(posedge clk) begin
    if (clear) begin
      phase_q <= REDUCE;
      step    <= '0;
    end else if (pass_end) begin
      phase_q <= phase_d;
      step    <= step_d;
    end
    if (phase_q == REDUCE) live_q <= live;
  end

  // A pass is at least six cycles long, so the counters and their comparisons take a cycle each.
  always_ff @(posedge clk) begin
    if (clear || !pass_end) begin
      tilt_q <= '0;
      owe_q  <= '0;
    end else begin
      tilt_q <= step_d.rebase ? 4'sd0 : to_b ? 4'(gain) : -4'(gain);
      owe_q  <= closing ? -4'sd1 : mid_strip ? 4'(step.shift) : 4'sd0;
    end

    if (clear) begin
      balance_q <= '0;
      owed_q    <= COUNT_BITS'(cp_xgcd_felix_pkg::closing_passes());
    end else begin
      balance_q <= balance_q + BALANCE_BITS'(tilt_q);
      owed_q    <= owed_q + COUNT_BITS'(owe_q);
    end

    reduced_q  <= CONSTANT_TIME ? passes_left <= owed_q : zero != 2'b00;
    doubling_q <= !INVERSE && owed_q > COUNT_BITS'(1);
    finished   <= owed_q == '0;
  end

`ifndef SYNTHESIS
  logic reducing, copying;  // what this pass does, for the assertions of cp_xgcd_felix
  assign reducing = phase_q == REDUCE;
  assign copying  = phase_q == SIGN;

  always @(posedge clk) begin
    if (!clear && pass_end) begin
      assert (int'(step_d.shift) <= MAX_SHIFT) else $fatal(1, "a shift passed MAX_SHIFT");
    end
  end
`endif

endmodule
