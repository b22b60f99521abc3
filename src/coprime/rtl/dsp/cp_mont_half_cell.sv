// SPDX-License-Identifier: Apache-2.0
//
// The odd multiplier of a chain. It does the work of one cp_mont_cell in two passes.
//
//   adds high:  t_out = t + (a mod B) b B           a_out = floor(a / B)    b_out = b B
//   adds low:   t_out = floor(t / B) + (t mod B) m  a_out = a               b_out = b
//
// Between the two, t stands one digit higher than usual, and so the cells that follow get b B.
// `adds` holds for a pass and runs with `valid`. B, m and the streams' timing are cp_mont_cell's.
//
// Latency: 3 cycles on every stream, one word a cycle.
module cp_mont_half_cell #(
    parameter int WORD  = 24,
    parameter int DIGIT = 17
) (
    input  logic            clk,
    input  logic            rst,
    input  logic            adds,
    input  logic            valid,
    input  logic [WORD-1:0] a,
    input  logic [WORD-1:0] b,
    input  logic [WORD-1:0] m,
    input  logic [WORD-1:0] t,
    output logic            valid_out,
    output logic [WORD-1:0] a_out,
    output logic [WORD-1:0] b_out,
    output logic [WORD-1:0] m_out,
    output logic [WORD-1:0] t_out
);

  localparam int PRODUCT = WORD + DIGIT;

  logic idle1_q, idle2_q, idle3_q, adds1_q, adds2_q;
  logic [WORD-1:0] a1_q, a2_q, b1_q, b2_q, m1_q, m2_q, t1_q, factor_q, addend_q;
  logic [DIGIT-1:0] b_top_q, digit_q;
  logic [WORD:0] carried;  // a word and a carry below 2^DIGIT
  logic [PRODUCT-1:0] product_q, sum_q;  // (2^DIGIT - 1) (2^WORD - 1) and `carried` are below 2^PRODUCT

  always_ff @(posedge clk) begin
    if (rst) {idle3_q, idle2_q, idle1_q} <= '1;
    else {idle3_q, idle2_q, idle1_q} <= {idle2_q, idle1_q, !valid};
    {adds2_q, adds1_q} <= {adds1_q, adds};

    a1_q <= a;
    if (idle1_q) a2_q <= '0;
    else a2_q <= adds1_q ? WORD'({a, a1_q} >> DIGIT) : a1_q;
    a_out   <= a2_q;
    b_top_q <= valid ? b[WORD-1-:DIGIT] : '0;
    b1_q    <= adds ? WORD'({b, b_top_q}) : b;
    b2_q    <= idle1_q ? '0 : b1_q;
    b_out   <= b2_q;
    m1_q    <= m;
    m2_q    <= idle2_q ? '0 : m1_q;
    m_out   <= m2_q;
    t1_q    <= t;
  end

  assign carried   = (WORD + 1)'(addend_q) + (WORD + 1)'(sum_q[PRODUCT-1:WORD]);
  assign t_out     = sum_q[WORD-1:0];
  assign valid_out = !idle3_q;

  always_ff @(posedge clk) begin
    if (idle2_q) digit_q <= adds1_q ? a1_q[DIGIT-1:0] : t[DIGIT-1:0];
    factor_q  <= adds1_q ? b1_q : m;
    product_q <= PRODUCT'(factor_q) * PRODUCT'(digit_q);
    addend_q  <= adds2_q ? t1_q : WORD'({t, t1_q} >> DIGIT);
    sum_q     <= idle3_q ? '0 : product_q + PRODUCT'(carried);
  end

endmodule
