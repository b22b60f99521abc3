// SPDX-License-Identifier: Apache-2.0
//
// SHA-224 and SHA-256 with a WORD of 32 bits, or SHA-384 and SHA-512 with one of 64, at a round a cycle.
//
// After `rst` it takes one message, in words with the first byte low. The last word holds 0 to
// WORD/8 - 1 bytes. It then gives a saved state in the same order of bytes, until `rst` wipes it for the
// next message. `truncated`, `resume` and `save` must hold from the first word on.
//
// A saved state is H, written as a digest is, and then the count of bits so far in 8 bytes, highest
// first. So the digest is its first bytes.
//
//   resume   a saved state comes before the message
//   save     the message is whole blocks and is not padded
//
//   in --> cp_sha2_pad --> cp_sha2_compress --> out
//
// Latency: 68 cycles a block, or 84 with words of 64 bits. The wipe ends 6 cycles after `rst`.
// Reference: FIPS 180-4.
module cp_sha2 #(
    parameter int WORD = 32,
    parameter ROM_FILE = "",  // see cp_sha2_constants
    localparam int BYTE_BITS = $clog2(WORD / 8)
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 truncated,  // start from the initial value of SHA-224 or SHA-384
    input  logic                 resume,
    input  logic                 save,
    input  logic [     WORD-1:0] in_data,
    input  logic                 in_valid,
    output logic                 in_ready,
    input  logic                 in_last,
    input  logic [BYTE_BITS-1:0] in_bytes,   // with in_last
    output logic [     WORD-1:0] out_data,
    output logic                 out_valid,
    input  logic                 out_ready,
    output logic                 refused     // with out_valid: cp_sha2_pad gives the reasons
);

  logic [WORD-1:0] word, chained, answer;
  logic [63:0] bits;
  logic [2:0] index;
  logic word_valid, word_ready, ended;
  logic past_h_q;

  cp_sha2_pad #(.WORD(WORD)) u_pad (
      .clk, .rst, .resume, .save, .in_data, .in_valid, .in_ready, .in_last, .in_bytes, .out_word(word),
      .out_valid(word_valid), .out_ready(word_ready), .ended, .bits, .refused
  );

  cp_sha2_compress #(.WORD(WORD), .ROM_FILE(ROM_FILE)) u_compress (
      .clk, .rst, .truncated, .resume, .in_word(word), .in_valid(word_valid), .in_ready(word_ready), .ended,
      .out_word(chained), .out_index(index), .out_valid, .out_ready
  );

  always_ff @(posedge clk) past_h_q <= !rst && (past_h_q || (out_valid && out_ready && &index));

  assign answer = !past_h_q ? chained : WORD == 32 && index[0] ? bits[WORD-1:0] : bits[63-:WORD];

  for (genvar i = 0; i < WORD / 8; i++) begin : g_byte
    assign out_data[8*i+:8] = answer[WORD-1-8*i-:8];
  end

endmodule
