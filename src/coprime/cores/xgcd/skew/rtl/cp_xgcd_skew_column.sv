// SPDX-License-Identifier: Apache-2.0
//
// One divstep on one column of coefficients (u, v) with the modulus m, in two adders.
//
// To halve v - u or v + u, a third term, m, is needed whenever the sum is odd. Here the stage before
// has already put it in: the column carries w, which is u or its reflection m - u.
//
//                      w = u      w = m - u
//     swap:            v - w      v + w = v - u + m
//     else g odd:      v + w      v - w = v + u - m
//     else:            v, or v + m if v is odd
//
// The reflection shares its LUT with the swap's multiplexer. For that, its other operand must come
// straight from a register, so m is held twice, and the flip-flops' own clear masks one copy.
//
// Cost: 2 LUTs a bit.
// Latency: 1 cycle. The outputs are twice the step's results: w and m are doubled, and v not halved.
module cp_xgcd_skew_column #(
    parameter int WORD = 32
) (
    input  logic            clk,
    input  logic            head_in,        // word 0 is on the inputs
    input  logic            will_subtract,  // with head_in
    input  logic            will_reflect,   // with every word on the inputs
    input  logic            odd,            // these four are for the word in the registers
    input  logic            adjust,         // if `odd`: subtract w. Otherwise: add m
    input  logic            swap,
    input  logic            reflect,
    input  logic [WORD-1:0] w_in,
    input  logic [WORD-1:0] v_in,
    input  logic [WORD-1:0] m_in,
    output logic [WORD-1:0] w_out,
    output logic [WORD-1:0] v_out,
    output logic [WORD-1:0] m_out
);

  logic [WORD-1:0] w_q, v_q, m_q, mirror_q, addend, kept, w_next;

  always_ff @(posedge clk) begin
    w_q      <= w_in;
    v_q      <= v_in;
    m_q      <= m_in;
    mirror_q <= will_reflect ? m_in : '0;
  end

  assign addend = odd ? (adjust ? ~w_q : w_q) : (adjust ? m_q : '0);
  assign kept   = swap ? v_q : w_q;

  cp_xgcd_divstep_adder #(.WORD(WORD)) u_step (
      .clk, .restart(head_in), .carry_in(will_subtract), .x(v_q), .y(addend), .sum(v_out)
  );

  cp_xgcd_divstep_adder #(.WORD(WORD)) u_reflect (
      .clk, .restart(head_in), .carry_in(will_reflect), .x(mirror_q), .y(reflect ? ~kept : kept),
      .sum(w_next)
  );

  cp_xgcd_skew_double #(.WORD(WORD)) u_w (.clk, .restart(head_in), .in(w_next), .out(w_out));
  cp_xgcd_skew_double #(.WORD(WORD)) u_m (.clk, .restart(head_in), .in(m_q), .out(m_out));

endmodule
