// SPDX-License-Identifier: Apache-2.0
//
// SHA-2's message schedule: W(t) is a word of the block for t < 16, and after that
// sigma1(W(t-2)) + W(t-7) + sigma0(W(t-15)) + W(t-16).
//
// The last three terms are added a step ahead. Their sum is zero when the next word is the block's,
// so that word passes through the one adder that is left, and needs no multiplexer after it.
//
// The window is in flip-flops, not in shift-register LUTs, so that `rst` wipes it in one cycle.
//
// Latency: 1 cycle from a step to its `w`.
// Reference: FIPS 180-4, sections 4.1.2, 4.1.3, 6.2.2 and 6.4.2.
module cp_sha2_schedule #(
    parameter int WORD = 32
) (
    input  logic            clk,
    input  logic            rst,
    input  logic            step,
    input  logic [WORD-1:0] word,          // this step's, unless the step before said `expands_next`
    input  logic            expands_next,  // the next step is one of 16 and later
    output logic [WORD-1:0] w
);

  localparam bit WIDE = WORD == 64;

  function automatic logic [WORD-1:0] sigma(logic [WORD-1:0] of_word, int first, int second, int shift);
    sigma = WORD'({of_word, of_word} >> first) ^ WORD'({of_word, of_word} >> second) ^ (of_word >> shift);
  endfunction

  logic [15*WORD-1:0] window_q;  // before step t, W(t-i) is at [(i-1) WORD +: WORD]
  logic [WORD-1:0] ahead_q, sigma0, sigma1;
  (* keep *) logic [WORD-1:0] oldest_two;  // kept, so that it is one carry chain
  logic expands_q;

  assign w = window_q[0+:WORD];
  assign sigma1 = sigma(window_q[1*WORD+:WORD], WIDE ? 19 : 17, WIDE ? 61 : 19, WIDE ? 6 : 10);

  // For step t + 1, whose W(t+1-16), W(t+1-15) and W(t+1-7) are now 15, 14 and 6 steps old.
  assign sigma0 = sigma(window_q[13*WORD+:WORD], WIDE ? 1 : 7, WIDE ? 8 : 18, WIDE ? 7 : 3);
  assign oldest_two = window_q[14*WORD+:WORD] + sigma0;

  always_ff @(posedge clk) begin
    if (rst) begin
      window_q  <= '0;
      expands_q <= 1'b0;
    end else if (step) begin
      window_q  <= {window_q[14*WORD-1:0], ahead_q + (expands_q ? sigma1 : word)};
      expands_q <= expands_next;
    end

    if (rst || (step && !expands_next)) ahead_q <= '0;
    else if (step) ahead_q <= oldest_two + window_q[5*WORD+:WORD];
  end

endmodule
