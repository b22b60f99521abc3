// SPDX-License-Identifier: Apache-2.0
//
// One half-delta divstep on f, g and their coefficients, which stream through a word a cycle.
//
//     g odd, delta > 0:  (delta, f, g) <- (1 - delta, g, (g - f) / 2)
//     g odd:             (delta, f, g) <- (1 + delta, f, (g + f) / 2)
//     g even:            (delta, f, g) <- (1 + delta, f,  g      / 2)
//
// delta is carried as the integer d = delta - 1/2. The coefficients keep
//
//     f = u[0]*a - u[1]*b,    g = v[0]*a - v[1]*b,
//
// and take the same step. If that would halve an odd number, the moduli (b, a) are first added to
// the two columns, which leaves g as it is. Since a or b is odd, both sums are then even. With one
// column b must be odd, and the equations hold modulo b.
//
// Cost: 2 LUTs a bit for f and g, and 3 for each column.
// Latency: 2 cycles, for every signal.
// Reference: Bernstein and Yang, "Fast constant-time gcd computation and modular inversion".
module cp_xgcd_divstep_stage #(
    parameter int WORD    = 32,
    parameter int COLUMNS = 2,
    parameter int D_BITS  = 11
) (
    input  logic                         clk,
    input  logic                         head_in,   // word 0 is on the inputs
    input  logic [ D_BITS-1:0]           d_in,      // valid with head_in and in the next cycle
    input  logic [   WORD-1:0]           f_in,
    input  logic [   WORD-1:0]           g_in,
    input  logic [COLUMNS-1:0][WORD-1:0] u_in,
    input  logic [COLUMNS-1:0][WORD-1:0] v_in,
    input  logic [COLUMNS-1:0][WORD-1:0] half_in,   // each column's modulus >> 1
    output logic                         head_out,
    output logic [ D_BITS-1:0]           d_out,     // holds until the next head_out
    output logic [   WORD-1:0]           f_out,
    output logic [   WORD-1:0]           g_out,
    output logic [COLUMNS-1:0][WORD-1:0] u_out,
    output logic [COLUMNS-1:0][WORD-1:0] v_out,
    output logic [COLUMNS-1:0][WORD-1:0] half_out
);

  logic head_q, will_swap, swap_q, odd_q, mend_q, unused_dropped;
  logic [COLUMNS-1:0] dropped;

  assign will_swap = g_in[0] && !d_in[D_BITS-1];

  always_ff @(posedge clk) begin
    head_q   <= head_in;
    head_out <= head_q;
    if (head_in) begin
      odd_q  <= g_in[0];
      swap_q <= will_swap;
    end
    if (head_q) begin
      d_out  <= (swap_q ? ~d_in : d_in) + 1'b1;
      mend_q <= |dropped;
    end
  end

  cp_xgcd_divstep_pair #(.WORD(WORD)) u_fg (
      .clk, .cycle0(head_in), .cycle1(head_q), .will_swap, .swap(swap_q), .odd(odd_q),
      .f_in, .g_in, .dropped(unused_dropped), .f_out, .g_out
  );

  for (genvar c = 0; c < COLUMNS; c++) begin : g_column
    logic [WORD-1:0] floored, addend;

    cp_xgcd_divstep_pair #(.WORD(WORD)) u_uv (
        .clk, .cycle0(head_in), .cycle1(head_q), .will_swap, .swap(swap_q), .odd(odd_q),
        .f_in(u_in[c]), .g_in(v_in[c]), .dropped(dropped[c]), .f_out(u_out[c]), .g_out(floored)
    );

    cp_delay #(.WIDTH(WORD), .CYCLES(2)) u_half (.clk, .in(half_in[c]), .out(half_out[c]));

    // For t and a modulus m of the same parity, (t + m) / 2 = (t >> 1) + (m >> 1) + t[0].
    assign addend = mend_q ? half_out[c] : '0;

    cp_xgcd_divstep_adder #(.WORD(WORD)) u_mend (
        .clk, .restart(head_q), .carry_in(dropped[c]), .x(floored), .y(addend), .sum(v_out[c])
    );
  end

endmodule
