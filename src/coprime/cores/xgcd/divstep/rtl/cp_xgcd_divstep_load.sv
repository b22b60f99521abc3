// SPDX-License-Identifier: Apache-2.0
//
// Takes an input frame, hands its words to the two buffers and notes what is wrong with it.
//
// Latency: a word is on `word` 1 cycle after its beat. `loaded` comes 3 cycles after the last beat;
// the outputs below it hold from then until `clear`.
module cp_xgcd_divstep_load #(
    parameter int BITS        = 1024,
    parameter int WORD        = 32,
    parameter int ADDR_BITS   = 6,
    parameter bit INVERSE     = 1'b0,
    parameter bit ODD_MODULUS = 1'b0,
    localparam int SHIFT_BITS = $clog2(WORD)
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic                  clear,      // get ready for a frame; includes rst
    input  logic [      WORD-1:0] s_data,
    input  logic                  s_valid,
    output logic                  s_ready,
    input  logic                  s_last,
    output logic [      WORD-1:0] word,
    output logic                  write_a,
    output logic                  write_b,
    output logic                  loaded,
    output logic [           2:0] status,
    output logic [ ADDR_BITS-1:0] twos_word,  // common factors of two; none are sought for an inverse
    output logic [SHIFT_BITS-1:0] twos_bit,
    output logic                  b_odd       // b is odd without them
);

  localparam int WORDS = (BITS + WORD - 1) / WORD;
  localparam int TOP_BITS = BITS - (WORDS - 1) * WORD;  // in use in an operand's top word
  localparam int BEAT_BITS = $clog2(2 * WORDS);

  logic [BEAT_BITS-1:0] beat;
  logic [ADDR_BITS-1:0] index_q;  // of `word` in its operand
  logic store, done, bad, in_b, bad_frame_q, too_wide_q, even_modulus, no_inverse;

  cp_frame_in #(.BEATS(2 * WORDS)) u_frame (
      .clk, .rst, .accept(s_valid && s_ready), .last(s_last), .index(beat), .store, .done, .bad
  );

  cp_valid_delay #(.CYCLES(3)) u_loaded (.clk, .rst, .in(done), .out(loaded));

  assign in_b = beat >= BEAT_BITS'(WORDS);

  always_ff @(posedge clk) begin
    word    <= s_data;
    index_q <= ADDR_BITS'(beat) - (in_b ? ADDR_BITS'(WORDS) : '0);
    write_a <= !rst && store && !in_b;
    write_b <= !rst && store && in_b;
    if (done) bad_frame_q <= bad;

    if (clear) s_ready <= 1'b1;
    else if (done) s_ready <= 1'b0;

    if (clear) too_wide_q <= 1'b0;
    else if ((write_a || write_b) && index_q == ADDR_BITS'(WORDS - 1)) begin
      too_wide_q <= too_wide_q || ({1'b0, word} >> TOP_BITS) != '0;
    end
  end

  if (INVERSE) begin : g_parities
    logic a_odd_q, b_odd_q, b_zero_q;

    always_ff @(posedge clk) begin
      if (write_a && index_q == '0) a_odd_q <= word[0];
      if (write_b && index_q == '0) b_odd_q <= word[0];
      if (write_a) b_zero_q <= 1'b1;
      else if (write_b && word != '0) b_zero_q <= 1'b0;
    end

    assign {twos_word, twos_bit} = '0;
    assign b_odd        = ODD_MODULUS || b_odd_q;
    assign even_modulus = ODD_MODULUS && !b_odd_q;
    assign no_inverse   = !b_odd && (b_zero_q || !a_odd_q);
  end else begin : g_twos
    cp_xgcd_divstep_twos #(.WORD(WORD), .ADDR_BITS(ADDR_BITS), .LAST_WORD(WORDS - 1)) u_twos (
        .clk, .clear, .in_a(write_a), .in_b(write_b), .index(index_q), .word, .twos_word, .twos_bit, .b_odd
    );

    assign {even_modulus, no_inverse} = '0;
  end

  always_ff @(posedge clk) begin
    if (bad_frame_q) status <= cp_status_pkg::STATUS_BAD_FRAME;
    else if (too_wide_q || even_modulus) status <= cp_status_pkg::STATUS_BAD_OPERAND;
    else if (no_inverse) status <= cp_status_pkg::STATUS_NO_INVERSE;
    else status <= cp_status_pkg::STATUS_OK;
  end

endmodule
