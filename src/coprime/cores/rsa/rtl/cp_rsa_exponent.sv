// SPDX-License-Identifier: Apache-2.0
//
// Walks down an exponent, a bit at each fetch, and gathers the bits in a window.
//
// An exponent is stored 16 bits to a word, so that the number of a bit is its word and its place.
//
// Latency: 4 cycles from `fetch` to the new window. `word` must be word `offset` 2 cycles after it.
module cp_rsa_exponent #(
    parameter int POINTER_BITS = 11
) (
    input  logic                                 clk,
    input  logic                                 rst,
    input  logic                                 wiping,
    input  logic                                 point,
    input  logic [             POINTER_BITS-1:0] top_bit,
    input  logic                                 fetch,
    input  logic                                 fresh,
    input  logic [cp_rsa_pkg::EXPONENT_WORD-1:0] word,
    output logic [             POINTER_BITS-5:0] offset,
    output logic                                 busy,
    output logic                                 more,     // bit 0 has not been fetched
    output logic [  cp_rsa_pkg::WINDOW_BITS-1:0] window
);

  import cp_rsa_pkg::*;

  logic [POINTER_BITS:0] pointer_q;  // the next bit, or -1
  logic [EXPONENT_WORD-1:0] word_q;
  logic [2:0] stage_q;

  assign offset = pointer_q[POINTER_BITS-1:4];
  assign more   = !pointer_q[POINTER_BITS];
  assign busy   = stage_q != '0;

  always_ff @(posedge clk) begin
    stage_q <= rst ? '0 : {stage_q[1:0], fetch};
    word_q  <= word;

    if (wiping) pointer_q <= '0;
    else if (point) pointer_q <= {1'b0, top_bit};
    else if (stage_q[2]) pointer_q <= pointer_q - 1'b1;

    if (wiping || (fetch && fresh)) window <= '0;
    else if (stage_q[2]) window <= {window[WINDOW_BITS-2:0], word_q[pointer_q[3:0]]};
  end

endmodule
