// SPDX-License-Identifier: Apache-2.0
//
// Sends a register as an output frame. Its words are recut into beats STEP bits at a time.
//
// The next word is read while the present one is shifted out: `word` must be word `offset` 2 cycles
// after that changes. The port shows zeros unless the status is ok, in the same time.
//
// Latency: 1 + 32 / STEP cycles a beat, and 1 more for each word.
module cp_rsa_unloader #(
    parameter int BEATS       = 64,
    parameter int WORD        = 24,
    parameter int STEP        = 8,
    parameter int OFFSET_BITS = 7
) (
    input  logic                   clk,
    input  logic                   rst,
    input  logic                   wiping,
    input  logic                   start,
    input  logic                   one_beat,       // the answer to a refused header
    input  logic [            2:0] status,
    input  logic [       WORD-1:0] word,
    output logic [OFFSET_BITS-1:0] offset,
    output logic                   busy,
    output logic [           31:0] m_axis_tdata,
    output logic                   m_axis_tvalid,
    input  logic                   m_axis_tready,
    output logic                   m_axis_tlast,
    output logic [            2:0] m_axis_tuser
);

  if (WORD / STEP < 2) begin : g_check
    $error("cp_rsa_unloader needs a WORD of at least two STEPs, to read the next one in time");
  end

  localparam int STEP_BITS = $clog2(32 / STEP);
  localparam int BEAT_BITS = $clog2(BEATS + 1);

  typedef enum logic [2:0] {
    IDLE,
    ADDRESS_FIRST,
    READ_FIRST,
    LOAD_WORD,
    SHIFT_WORD,
    OFFER_BEAT
  } state_e;

  state_e state_q;
  logic [WORD-1:0] word_q;
  logic [31:0] beat_q;
  logic [BEAT_BITS-1:0] beats_q;
  logic [STEP_BITS-1:0] beat_step_q, word_step_q;
  logic last_q, port_ready, word_ends;
  logic [2:0] status_q;

  assign busy      = state_q != IDLE;
  assign word_ends = word_step_q == STEP_BITS'(WORD / STEP - 1);

  always_ff @(posedge clk) begin
    case (state_q)
      ADDRESS_FIRST: state_q <= READ_FIRST;
      READ_FIRST: state_q <= LOAD_WORD;
      LOAD_WORD: state_q <= SHIFT_WORD;
      SHIFT_WORD:
      if (&beat_step_q) state_q <= OFFER_BEAT;
      else if (word_ends) state_q <= LOAD_WORD;
      OFFER_BEAT:
      if (port_ready && last_q) state_q <= IDLE;
      else if (port_ready && word_step_q == '0) state_q <= LOAD_WORD;
      else if (port_ready) state_q <= SHIFT_WORD;
      default:
      if (start) state_q <= ADDRESS_FIRST;
      else state_q <= IDLE;
    endcase
    if (rst) state_q <= IDLE;

    if (!busy) begin
      {offset, beats_q, beat_step_q, word_step_q} <= '0;
    end else begin
      if (state_q == LOAD_WORD) offset <= offset + 1'b1;
      if (state_q == SHIFT_WORD) beat_step_q <= beat_step_q + 1'b1;
      if (state_q == SHIFT_WORD) word_step_q <= word_ends ? '0 : word_step_q + 1'b1;
      if (state_q == OFFER_BEAT && port_ready) beats_q <= beats_q + 1'b1;
    end
    last_q   <= one_beat || beats_q == BEAT_BITS'(BEATS - 1);
    status_q <= busy ? status : '0;

    if (wiping) {word_q, beat_q} <= '0;
    else if (state_q == LOAD_WORD) word_q <= word;
    else if (state_q == SHIFT_WORD) {word_q, beat_q} <= {word_q, beat_q} >> STEP;
  end

  cp_stream_out #(.WIDTH(32)) u_port (
      .clk, .rst, .in_data(beat_q), .in_valid(state_q == OFFER_BEAT), .in_ready(port_ready), .in_last(last_q),
      .in_status(status_q), .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

endmodule
