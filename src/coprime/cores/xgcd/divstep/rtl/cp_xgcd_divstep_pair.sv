// SPDX-License-Identifier: Apache-2.0
//
// One divstep on one pair of word-serial signed integers: (f, g) or a column of coefficients.
//
//     swap:      (f, g) <- (g, (g - f) >> 1)
//     else odd:  (f, g) <- (f, (g + f) >> 1)
//     else:      (f, g) <- (f,  g      >> 1)
//
// Integers follow each other with no gap, and their top word has room for the sum's sign.
//
// Latency: 2 cycles. In cycle 0 word 0 is on the inputs, in cycle 1 it is added, and in cycle 2 it
// leaves with the lowest bit of word 1 shifted in.
module cp_xgcd_divstep_pair #(
    parameter int WORD = 32
) (
    input  logic            clk,
    input  logic            cycle0,
    input  logic            cycle1,
    input  logic            will_swap,  // in cycle 0
    input  logic            swap,       // from cycle 1 on
    input  logic            odd,        // from cycle 1 on; set whenever `swap` is
    input  logic [WORD-1:0] f_in,
    input  logic [WORD-1:0] g_in,
    output logic            dropped,    // in cycle 1: the bit that the shift drops
    output logic [WORD-1:0] f_out,
    output logic [WORD-1:0] g_out
);

  logic [WORD-1:0] f_q, g_q, addend, sum;
  logic [WORD-2:0] half_q;

  assign addend = !odd ? '0 : swap ? ~f_q : f_q;

  cp_xgcd_divstep_adder #(.WORD(WORD)) u_add (
      .clk, .restart(cycle0), .carry_in(will_swap), .x(g_q), .y(addend), .sum
  );

  always_ff @(posedge clk) begin
    f_q    <= f_in;
    g_q    <= g_in;
    f_out  <= swap ? g_q : f_q;
    half_q <= sum[WORD-1:1];
  end

  // In cycle 1 the top word of the integer before is leaving, so its sign is shifted in.
  assign g_out   = {cycle1 ? half_q[WORD-2] : sum[0], half_q};
  assign dropped = sum[0];

endmodule
