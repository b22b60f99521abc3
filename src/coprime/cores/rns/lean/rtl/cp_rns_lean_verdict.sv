// SPDX-License-Identifier: Apache-2.0
//
// Decides whether a frame's four lists of constants belong to its n.
//
// The channel unit does the arithmetic, and hands over differences that should be zero. A residue lies
// in [-2^17, 2^17) and every modulus is above 2^17, so a multiple of one can only show as 0.
//
// Let E(A) and E(B) bound whatever an extension from that base can give (each is just over half its
// product), and let N = 2^BITS - 1, which lies in base B's exact range. Every channel is compared:
//
//  1. n is converted from binary to base B, and key_b must equal it.
//  2. n is extended to base A, exactly, and n key_a must be the key's fixed factor. So after 1 and 2
//     both key lists are the right ones, and n is coprime to A.
//  3. square_b is extended to base A, and square_a must equal that. So the two are the residues of
//     one integer S, with |S| <= E(B).
//  4. Two Montgomery multiplications by 1 give T = (S + V n) / A and U = (T + V' n) / A, where
//     |V|, |V'| <= E(A). Then |T| <= c n, with c = max(1, (E(A) + E(B)) / A) < 1.0001, and |U| < n.
//     Either every channel of U must be 1, or every channel 1 - n. As 2n < B, U is then that very
//     number, and so S = A^2 mod n.
//
// The right lists pass, because 0 <= A^2 mod n < n extends exactly and U = 1 mod n lies in (-n, n).
// No error in one list passes. For a key list that is 1 and 2. If square_b is right, 3 fixes square_a.
// If square_a is right, S equals A^2 mod n modulo A and modulo n, and is too small to differ by A n.
//
// What else passes is S = (A^2 mod n) + t n in both square lists at once, and it gives the right result.
// A factor in [-n, n] times S has a product within c n. Factors within c n keep theirs there, because
// c N + E(A) <= A; it extends exactly, because c N is in B's exact range; and the last multiplication,
// by 1 or by b, returns to (-n, n), for the first reason. That is why `mul` enters a before its product.
// `tolerates_any_square` in bases.py holds those inequalities, and the tests try them on the bases of every
// size. So the status ok means that the result is right.
//
// Latency: 2 cycles. Nothing that happens here changes any timing.
module cp_rns_lean_verdict (
    input  logic                      clk,
    input  logic                      clear,  // before an operation's first difference
    input  logic                      valid,
    input  cp_rns_lean_pkg::test_e    test,
    input  cp_rns_lean_pkg::residue_t difference,
    output logic                      refused
);

  import cp_rns_lean_pkg::*;

  test_e test_q;
  logic differs_q;
  logic failed_q, either_failed_q, or_failed_q;

  always_ff @(posedge clk) begin
    test_q    <= test;
    differs_q <= valid && difference != '0;

    if (clear) begin
      {failed_q, either_failed_q, or_failed_q} <= '0;
    end else if (differs_q) begin
      if (test_q == TEST_ZERO) failed_q <= 1'b1;
      if (test_q == TEST_EITHER) either_failed_q <= 1'b1;
      if (test_q == TEST_OR) or_failed_q <= 1'b1;
    end
  end

  assign refused = failed_q || (either_failed_q && or_failed_q);

endmodule
