// SPDX-License-Identifier: Apache-2.0
//
// SHA-2's working variables a to h and its chaining value H, with one round a cycle.
//
// The round's own adders do all the other work too, so no wide adder or multiplexer stands beside them:
//
//   step    needs                 does
//   ROUND                         a round, with kw = K(t) + W(t)
//   FOLD    kw = 0                a = H(i) = d + H(i) and e = H(4+i) = h + H(4+i), and the others move on as
//                                 in a round. Four of these, for i = 3 down to 0, end a block
//   LOAD    a to h all zero       H(index) = kw. A round of zeros gives that, and the variables do not take it.
//                                 Four folds then copy H to them
//   WIPE    the same, and kw = 0  H(i) = H(4+i) = 0
//
// h + kw is added a cycle ahead, which leaves three adders in a row.
//
// Latency: 1 cycle a step. `chained` is H(index) at once.
// Reference: FIPS 180-4, sections 4.1.2, 4.1.3, 6.2.2 and 6.4.2.
module cp_sha2_rounds #(
    parameter int WORD = 32
) (
    input  logic               clk,
    input  logic               rst,    // clears a to h
    input  logic               valid,
    input  cp_sha2_pkg::step_e step,
    input  logic [        2:0] index,  // its low two bits are the i above
    input  logic [   WORD-1:0] next_kw,  // the kw of the next cycle's step
    output logic [   WORD-1:0] chained
);

  import cp_sha2_pkg::*;

  localparam bit WIDE = WORD == 64;

  function automatic logic [WORD-1:0] big_sigma(logic [WORD-1:0] of_word, int first, int second, int third);
    big_sigma = WORD'({of_word, of_word} >> first) ^ WORD'({of_word, of_word} >> second)
        ^ WORD'({of_word, of_word} >> third);
  endfunction

  logic [WORD-1:0] a_q, b_q, c_q, d_q, e_q, f_q, g_q, h_q, hkw_q;
  logic [WORD-1:0] sum0, sum1, majority, choice, low, high, t1, next_a, next_e;
  logic folds, moves;

  // Kept, so that each sum is one carry chain. Yosys would merge them into trees that are half as large again.
  (* keep *) logic [WORD-1:0] with_sum1, t2;

  assign folds    = step == STEP_FOLD;
  assign moves    = valid && (folds || step == STEP_ROUND);
  assign sum0     = big_sigma(a_q, WIDE ? 28 : 2, WIDE ? 34 : 13, WIDE ? 39 : 22);
  assign sum1     = big_sigma(e_q, WIDE ? 14 : 6, WIDE ? 18 : 11, WIDE ? 41 : 25);
  assign majority = (a_q & b_q) ^ (a_q & c_q) ^ (b_q & c_q);
  assign choice   = (e_q & f_q) ^ (~e_q & g_q);

  assign with_sum1 = hkw_q + (folds ? '0 : sum1);
  assign t1        = with_sum1 + (folds ? '0 : choice);
  assign t2        = (folds ? d_q : sum0) + (folds ? low : majority);
  assign next_a    = t2 + (folds ? '0 : t1);
  assign next_e    = t1 + (folds ? high : d_q);

  always_ff @(posedge clk) begin
    if (rst) {a_q, b_q, c_q, d_q, e_q, f_q, g_q, h_q} <= '0;
    else if (moves) {a_q, b_q, c_q, d_q, e_q, f_q, g_q, h_q} <= {next_a, a_q, b_q, c_q, next_e, e_q, f_q, g_q};

    hkw_q <= next_kw + (moves ? g_q : h_q);
  end

  logic sets_both, sets_low, sets_high;

  assign sets_both = folds || step == STEP_WIPE;
  assign sets_low  = valid && (sets_both || (step == STEP_LOAD && !index[2]));
  assign sets_high = valid && (sets_both || (step == STEP_LOAD && index[2]));
  assign chained   = index[2] ? high : low;

  cp_lutram #(.WIDTH(WORD), .DEPTH(4)) u_low (
      .clk, .write(sets_low), .write_addr(index[1:0]), .write_data(next_a),
      .read_addr(index[1:0]), .read_data(low)
  );

  cp_lutram #(.WIDTH(WORD), .DEPTH(4)) u_high (
      .clk, .write(sets_high), .write_addr(index[1:0]), .write_data(next_e),
      .read_addr(index[1:0]), .read_data(high)
  );

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && valid && (step == STEP_LOAD || step == STEP_WIPE))
      assert ({a_q, b_q, c_q, d_q, e_q, f_q, g_q, h_q} == '0) else $fatal(1, "H was set while a variable was not zero");
    if (!rst && valid && sets_both) assert (hkw_q == h_q) else $fatal(1, "a fold or a wipe had a round's word");
  end
`endif

endmodule
