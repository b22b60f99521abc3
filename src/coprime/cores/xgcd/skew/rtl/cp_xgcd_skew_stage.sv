// SPDX-License-Identifier: Apache-2.0
//
// One half-delta divstep in one cycle, on variables that stream through a word a cycle.
//
//     g odd, delta > 0:  (delta, f, g) <- (1 - delta, 2g, g - f)
//     g odd:             (delta, f, g) <- (1 + delta, 2f, g + f)
//     g even:            (delta, f, g) <- (1 + delta, 2f, g)
//
// Halving g would have to wait for its next word, so everything else is doubled instead. Each stage
// therefore finds its variables one bit further up than the one before. The ring picks out the bits
// that the decision needs, which lets all stages be one module. delta is carried as d = delta - 1/2.
//
// Cost: 2 LUTs a bit for f and g, and 2 for each column.
// Latency: 1 cycle, for every signal. The registers are at the inputs.
// Reference: Bernstein and Yang, "Fast constant-time gcd computation and modular inversion".
module cp_xgcd_skew_stage #(
    parameter int WORD    = 32,
    parameter int COLUMNS = 2,
    parameter int D_BITS  = 11
) (
    input  logic                         clk,
    input  logic                         head_in,       // word 0 is on the inputs
    input  logic [ D_BITS-1:0]           d_in,          // from here to v1: see cp_xgcd_skew_decide
    input  logic [        4:0]           forecast_in,
    input  logic                         f1,
    input  logic                         g1,
    input  logic                         m1,
    input  logic                         w1,
    input  logic                         v1,
    input  logic [   WORD-1:0]           f_in,
    input  logic [   WORD-1:0]           g_in,
    input  logic [COLUMNS-1:0][WORD-1:0] w_in,
    input  logic [COLUMNS-1:0][WORD-1:0] v_in,
    input  logic [COLUMNS-1:0][WORD-1:0] m_in,          // each column's modulus
    output logic                         head_out,
    output logic [ D_BITS-1:0]           d_out,         // these two hold until the next head_out
    output logic [        4:0]           forecast_out,
    output logic [   WORD-1:0]           f_out,
    output logic [   WORD-1:0]           g_out,
    output logic [COLUMNS-1:0][WORD-1:0] w_out,
    output logic [COLUMNS-1:0][WORD-1:0] v_out,
    output logic [COLUMNS-1:0][WORD-1:0] m_out
);

  logic g_odd, v_odd, swap, subtract, reflect, will_reflect, odd_q, swap_q, adjust_q, reflect_q;
  logic [WORD-1:0] f_q, g_q, addend;

  cp_xgcd_skew_decide #(.D_BITS(D_BITS)) u_decide (.*);

  assign will_reflect = head_in ? reflect : reflect_q;

  always_ff @(posedge clk) begin
    head_out  <= head_in;
    f_q       <= f_in;
    g_q       <= g_in;
    reflect_q <= will_reflect;
    if (head_in) begin
      odd_q    <= g_odd;
      adjust_q <= g_odd ? subtract : v_odd;
    end
  end

  assign addend = !odd_q ? '0 : swap_q ? ~f_q : f_q;

  cp_xgcd_divstep_adder #(.WORD(WORD)) u_step (
      .clk, .restart(head_in), .carry_in(swap), .x(g_q), .y(addend), .sum(g_out)
  );

  cp_xgcd_skew_double #(.WORD(WORD)) u_f (.clk, .restart(head_in), .in(swap_q ? g_q : f_q), .out(f_out));

  for (genvar c = 0; c < COLUMNS; c++) begin : g_column
    cp_xgcd_skew_column #(.WORD(WORD)) u_column (
        .clk, .head_in, .will_subtract(subtract), .will_reflect, .odd(odd_q), .adjust(adjust_q),
        .swap(swap_q), .reflect(reflect_q), .w_in(w_in[c]), .v_in(v_in[c]), .m_in(m_in[c]),
        .w_out(w_out[c]), .v_out(v_out[c]), .m_out(m_out[c])
    );
  end

endmodule
