// SPDX-License-Identifier: Apache-2.0
//
// SHA-2's padding: a message becomes whole blocks of 16 words, which end with the byte 80, zeros, and
// the message's length in bits. Here the first byte of a word is in the low bits on the way in, and in
// the high bits on the way out.
//
//   resume   a saved state comes first. Its eight words of H pass on, and its count of bits stays here
//   save     the message is whole blocks, and is not padded
//
// The count has 64 bits, so a message is shorter than 2^61 bytes. `refused` rises for a longer one, for a
// saved count that is not whole blocks, and for a message to be saved that is not. The words go on as usual.
//
// Latency: 1 cycle, one word a cycle. No cycle depends on the data or on `in_bytes`.
// Reference: FIPS 180-4, section 5.1.
module cp_sha2_pad #(
    parameter int WORD = 32,
    localparam int BYTE_BITS = $clog2(WORD / 8)
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 resume,
    input  logic                 save,
    input  logic [     WORD-1:0] in_data,
    input  logic                 in_valid,
    output logic                 in_ready,
    input  logic                 in_last,
    input  logic [BYTE_BITS-1:0] in_bytes,  // with in_last
    output logic [     WORD-1:0] out_word,
    output logic                 out_valid,
    input  logic                 out_ready,
    output logic                 ended,     // the last word has been taken
    output logic [         63:0] bits,      // once ended: the length of all the message so far
    output logic                 refused
);

  localparam int BLOCK_BITS = $clog2(16 * WORD);  // the bits of a count that lie within a block
  localparam int LAST_OF_STATE = 7 + 64 / WORD;

  typedef enum logic [1:0] {
    MESSAGE,  // a saved state first, if there is one
    ZEROS,
    LENGTH,   // the last two words of the last block
    ENDED
  } phase_e;

  phase_e phase_q;
  logic [3:0] place_q;  // of the next word in its block, or in the saved state
  logic restored_q;     // a saved state has come whole
  logic advance, take, ends, restoring, at_count, stops, emit;

  assign advance   = !out_valid || out_ready;
  assign in_ready  = advance && phase_q == MESSAGE;
  assign take      = in_valid && in_ready;
  assign ends      = take && in_last;
  assign restoring = resume && !restored_q;
  assign at_count  = restoring && place_q[3];
  assign stops     = save && in_last && place_q == '0;
  assign emit      = phase_q == MESSAGE ? in_valid && !at_count && !stops : phase_q != ENDED;
  assign ended     = phase_q == ENDED && !out_valid;

  always_ff @(posedge clk) begin
    if (rst) begin
      phase_q    <= MESSAGE;
      place_q    <= '0;
      restored_q <= 1'b0;
    end else if (take && restoring && place_q == 4'(LAST_OF_STATE)) begin
      place_q    <= '0;
      restored_q <= 1'b1;
    end else if (ends && stops) begin
      phase_q <= ENDED;
    end else if (take || (advance && emit)) begin
      place_q <= place_q + 1'b1;
      if (ends) phase_q <= ZEROS;
      if ((ends || phase_q == ZEROS) && place_q == 4'd13) phase_q <= LENGTH;
      if (phase_q == LENGTH && place_q[0]) phase_q <= ENDED;
    end
  end

  // ---- The words ----

  logic [WORD-1:0] marked, message_word, length_word;
  logic [127:0] length;  // SHA-256 writes the low 64 bits of it

  cp_end_mark #(.BYTES(WORD / 8)) u_mark (.word(in_data), .last(in_last), .bytes(in_bytes), .mark(8'h80), .marked);

  for (genvar i = 0; i < WORD / 8; i++) begin : g_byte
    assign message_word[WORD-1-8*i-:8] = marked[8*i+:8];
  end

  assign length      = 128'(bits);
  assign length_word = WORD'(place_q[0] ? length : length >> WORD);

  always_ff @(posedge clk) begin
    if (rst) out_valid <= 1'b0;
    else if (advance) out_valid <= emit;

    if (rst || (advance && phase_q == ZEROS)) out_word <= '0;
    else if (advance && emit) out_word <= phase_q == LENGTH ? length_word : message_word;
  end

  // ---- The count of bits ----

  logic [63:BLOCK_BITS] blocks_q;
  logic [BLOCK_BITS-1:3] rest_q;  // the bytes after the last whole block
  logic [64:BLOCK_BITS] one_more;
  logic [63:0] saved;
  logic ends_block, sets_high, sets_low;

  assign bits       = {blocks_q, rest_q, 3'b000};
  assign one_more   = {1'b0, blocks_q} + 1'b1;
  assign ends_block = take && !in_last && &place_q;
  assign saved      = {(64 / WORD) {message_word}};
  assign sets_high  = take && at_count && !place_q[0];
  assign sets_low   = take && restoring && place_q == 4'(LAST_OF_STATE);

  always_ff @(posedge clk) begin
    if (rst) begin
      blocks_q <= '0;
      rest_q   <= '0;
      refused  <= 1'b0;
    end else begin
      if (sets_high || ends_block) blocks_q[63:32] <= restoring ? saved[63:32] : one_more[63:32];
      if (sets_low || ends_block) blocks_q[31:BLOCK_BITS] <= restoring ? saved[31:BLOCK_BITS] : one_more[31:BLOCK_BITS];
      if (ends) rest_q <= {place_q, in_bytes};
      if (sets_low && saved[BLOCK_BITS-1:0] != '0) refused <= 1'b1;
      if (ends_block && one_more[64]) refused <= 1'b1;
      if (ends && save && {place_q, in_bytes} != '0) refused <= 1'b1;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && ends) assert (!restoring) else $fatal(1, "the input ended within a saved state");
    if (!rst && phase_q == LENGTH) assert (place_q >= 4'd14) else $fatal(1, "the length is not at the end of its block");
  end
`endif

endmodule
