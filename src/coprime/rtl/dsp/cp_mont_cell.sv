// SPDX-License-Identifier: Apache-2.0
//
// One step of a Montgomery product, on two multipliers. Numbers stream through, lowest word first.
//
// With B = 2^DIGIT, and m = 1/B modulo the odd modulus:
//
//   t_out = floor(t / B) + (t mod B) m + (a mod B) b        a_out = floor(a / B)
//
// so t_out is congruent to t/B + (a mod B) b. This is the form of Orup, "Simplifying quotient
// determination in high-radix modular multiplication": the quotient digit is t's lowest digit as it
// stands, so no third product lies between one cell and the next. A digit may be narrower than a
// word, which lets both ports of a DSP block be filled.
//
// A pass is a run of cycles with `valid` high. It must be long enough to hold t_out, and at least one
// idle cycle must follow it. t and m run one cycle behind valid, a and b. Outside a pass t must be
// zero, and all outputs are zero, so an idle chain of cells empties itself.
//
// Latency: 3 cycles on every stream, one word a cycle.
module cp_mont_cell #(
    parameter int WORD  = 24,
    parameter int DIGIT = 17
) (
    input  logic            clk,
    input  logic            rst,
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

  if (DIGIT > WORD) begin : g_check
    $error("cp_mont_cell needs a DIGIT no wider than a WORD");
  end

  localparam int PRODUCT = WORD + DIGIT;

  logic idle1_q, idle2_q, idle3_q;  // `valid`, inverted, for they clear other registers
  logic [WORD-1:0] a1_q, a2_q, b1_q, b2_q, m1_q, m2_q, t1_q, t_shifted;
  logic [DIGIT-1:0] a_digit_q, t_digit_q;
  logic [PRODUCT-1:0] ab_q, tm_q;  // at most (2^DIGIT - 1) (2^WORD - 1)
  logic [PRODUCT-1:0] partial_q;  // ab_q and a word: at most 2^DIGIT (2^WORD - 1)
  logic [PRODUCT:0] carried, sum_q;  // those two and a carry below 2^(DIGIT+1): below 2^(PRODUCT+1)

  always_ff @(posedge clk) begin
    if (rst) {idle3_q, idle2_q, idle1_q} <= '1;
    else {idle3_q, idle2_q, idle1_q} <= {idle2_q, idle1_q, !valid};

    a1_q  <= a;
    a2_q  <= idle1_q ? '0 : WORD'({a, a1_q} >> DIGIT);
    a_out <= a2_q;
    b1_q  <= b;
    b2_q  <= idle1_q ? '0 : b1_q;
    b_out <= b2_q;
    m1_q  <= m;
    m2_q  <= idle2_q ? '0 : m1_q;
    m_out <= m2_q;
    t1_q  <= t;
  end

  assign t_shifted = WORD'({t, t1_q} >> DIGIT);
  // The one adder that two DSP blocks have no room for.
  assign carried   = (PRODUCT + 1)'(partial_q) + (PRODUCT + 1)'(sum_q[PRODUCT:WORD]);
  assign t_out     = sum_q[WORD-1:0];
  assign valid_out = !idle3_q;

  always_ff @(posedge clk) begin
    // Each digit follows its stream until the first word has passed, and then holds.
    if (idle1_q) a_digit_q <= a[DIGIT-1:0];
    if (idle2_q) t_digit_q <= t[DIGIT-1:0];
    ab_q      <= PRODUCT'(b1_q) * PRODUCT'(a_digit_q);
    tm_q      <= PRODUCT'(m1_q) * PRODUCT'(t_digit_q);
    partial_q <= ab_q + PRODUCT'(t_shifted);
    sum_q     <= idle3_q ? '0 : (PRODUCT + 1)'(tm_q) + carried;
  end

endmodule
