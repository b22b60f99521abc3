// SPDX-License-Identifier: Apache-2.0
//
// What a stage will do in this pass, and the forecast from which the next stage decides.
//
// It looks one step ahead. If the next g is odd, the next step will halve v + w or v - w, so this
// stage must hand on a w with the parity of the next v. A reflection, w <- m - w, changes the parity,
// since m is odd. If the next g is even, w is put back to u, which is where a result must stand.
//
// Bit 1 of each variable comes late, from the adders of the stage before. All else that a decision
// needs was forecast there, and comes from registers.
//
// Latency: none to the decisions; 1 cycle to d_out and forecast_out, which hold for a pass.
module cp_xgcd_skew_decide #(
    parameter int D_BITS = 11
) (
    input  logic              clk,
    input  logic              head_in,       // the inputs are valid
    input  logic [D_BITS-1:0] d_in,          // delta - 1/2
    input  logic [       4:0] forecast_in,   // all zeros if d_in < 0, w is u, and g, w and v are even
    input  logic              f1,            // bit 1 of f, whose bit 0 is 1
    input  logic              g1,
    input  logic              m1,            // bit 1 of an odd modulus...
    input  logic              w1,            // ...and of the column that belongs to it
    input  logic              v1,
    output logic              g_odd,
    output logic              v_odd,
    output logic              swap,
    output logic              subtract,      // the step takes v - w
    output logic              reflect,
    output logic              swap_q,        // `swap`, held from the next cycle on
    output logic [D_BITS-1:0] d_out,
    output logic [       4:0] forecast_out
);

  logic positive;   // delta > 0
  logic reflected;  // w is m - u, not u; only if g is odd
  logic w_odd, next_positive, next_g_odd, next_v_odd, stays_reflected;
  logic [D_BITS-1:0] d_q;

  assign {positive, reflected, g_odd, w_odd, v_odd} = forecast_in;

  assign swap          = g_odd && positive;
  assign subtract      = g_odd && positive != reflected;
  assign next_positive = swap ? d_in == '0 : positive || d_in == '1;

  // Bit 1 of each sum. Two odd numbers carry into it when they are added, and never borrow from it.
  assign next_g_odd = g1 ^ (g_odd && f1 == positive);
  assign next_v_odd = v1 ^ (g_odd ? w1 ^ (v_odd && !subtract) : v_odd && !m1);

  // A swap replaces w by v, which is not reflected and has the parity of w.
  assign stays_reflected = reflected && !swap;
  assign reflect         = next_g_odd ? w_odd ^ next_v_odd : stays_reflected;

  always_ff @(posedge clk) begin
    if (head_in) begin
      d_q          <= d_in;
      swap_q       <= swap;
      forecast_out <= {next_positive, stays_reflected ^ reflect, next_g_odd, w_odd ^ reflect, next_v_odd};
    end
  end

  assign d_out = (swap_q ? ~d_q : d_q) + 1'b1;

endmodule
