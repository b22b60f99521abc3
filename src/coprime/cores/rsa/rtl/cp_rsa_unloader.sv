// SPDX-License-Identifier: Apache-2.0
//
// Sends a register as an output frame. Its words are recut into beats STEP bits at a time.
//
// The next word is read while the present one is shifted out: `word` must be the first 2 cycles after
// `start`, and the next one 2 cycles after `next_word`. The port shows zeros unless the status is ok, in
// the same time.
//
// The status follows `status` until the first beat is sent. After that it cannot change, so if a bit of
// the control flips, the frame stops where it is and is never finished. Only a reset ends that.
//
// Latency: 1 + 32 / STEP cycles a beat, and 1 more for each word.
module cp_rsa_unloader #(
    parameter bit GUARDED = 1'b1,
    parameter int BEATS   = 64,
    parameter int WORD    = 24,
    parameter int STEP    = 8
) (
    input  logic            clk,
    input  logic            rst,
    input  logic            wiping,
    input  logic            start,
    input  logic            one_beat,       // the answer to a refused header
    input  logic [     2:0] status,
    input  logic            alarmed,        // a bit flipped a cycle ago, in any unit
    input  logic            doubt,          // or earlier; `status` is then fault
    input  logic [WORD-1:0] word,
    output logic            next_word,
    output logic            busy,
    output logic            alarm,          // a bit flipped a cycle ago
    output logic [    31:0] m_axis_tdata,
    output logic            m_axis_tvalid,
    input  logic            m_axis_tready,
    output logic            m_axis_tlast,
    output logic [     2:0] m_axis_tuser
);

  if (WORD / STEP < 2) begin : g_check
    $error("cp_rsa_unloader needs a WORD of at least two STEPs, to read the next one in time");
  end

  localparam int STEP_BITS = $clog2(32 / STEP);
  localparam int BEAT_BITS = $clog2(BEATS + 1);

  typedef enum logic [2:0] {
    IDLE,
    READ_FIRST,
    LOAD_WORD,
    SHIFT_WORD,
    OFFER_BEAT
  } state_e;

  logic [2:0] state_q, state_d, status_q;
  logic [WORD-1:0] word_q;
  logic [31:0] beat_q;
  logic [BEAT_BITS-1:0] beats_q;
  logic [STEP_BITS-1:0] beat_step_q, word_step_q;
  logic doubts_q;  // status_q already says that a bit has flipped
  logic last_q, begun_q, port_valid, port_ready, port_differs, word_ends, offers, sends;
  logic [3:0] differs;

  assign busy = state_q != IDLE;
  assign next_word = state_q == LOAD_WORD;
  assign word_ends = word_step_q == STEP_BITS'(WORD / STEP - 1);
  // The state and the port would act in the very cycle of a flip, and so cannot wait for the alarm.
  assign offers = state_q == OFFER_BEAT && !differs[0] && !port_differs && (doubts_q || !(doubt || alarmed));
  assign sends = offers && port_ready;

  always_comb begin
    state_d = state_q;
    case (state_q)
      READ_FIRST: state_d = LOAD_WORD;
      LOAD_WORD: state_d = SHIFT_WORD;
      SHIFT_WORD:
      if (&beat_step_q) state_d = OFFER_BEAT;
      else if (word_ends) state_d = LOAD_WORD;
      OFFER_BEAT:
      if (sends && last_q) state_d = IDLE;
      else if (sends && word_step_q == '0) state_d = LOAD_WORD;
      else if (sends) state_d = SHIFT_WORD;
      default: state_d = start ? READ_FIRST : IDLE;
    endcase
  end

  cp_rsa_state #(.WIDTH(4), .GUARDED(GUARDED)) u_state (
      .clk, .clear(rst), .enable(1'b1), .q({state_q, last_q}), .differs(differs[0]),
      .d({state_d, one_beat || beats_q == BEAT_BITS'(BEATS - 1)})
  );

  cp_rsa_state #(.WIDTH(2 * STEP_BITS), .GUARDED(GUARDED)) u_steps (
      .clk, .clear(rst || !busy), .enable(state_q == SHIFT_WORD), .q({beat_step_q, word_step_q}),
      .d({beat_step_q + 1'b1, word_ends ? STEP_BITS'(0) : word_step_q + 1'b1}), .differs(differs[1])
  );

  cp_rsa_state #(.WIDTH(BEAT_BITS + 1), .GUARDED(GUARDED)) u_beats (
      .clk, .clear(rst || !busy), .enable(sends), .d({beats_q + 1'b1, 1'b1}), .q({beats_q, begun_q}),
      .differs(differs[2])
  );

  cp_rsa_state #(.WIDTH(4), .GUARDED(GUARDED)) u_status (
      .clk, .clear(rst), .enable(!begun_q && !sends), .d({doubt, status}), .q({doubts_q, status_q}),
      .differs(differs[3])
  );

  always_ff @(posedge clk) begin
    if (wiping) {word_q, beat_q} <= '0;
    else if (state_q == LOAD_WORD) word_q <= word;
    else if (state_q == SHIFT_WORD) {word_q, beat_q} <= {word_q, beat_q} >> STEP;

    alarm <= !rst && (differs != '0 || port_differs);
  end

  cp_stream_out #(.WIDTH(32)) u_port (
      .clk, .rst, .in_data(beat_q), .in_valid(offers), .in_ready(port_ready), .in_last(last_q),
      .in_status(status_q), .m_axis_tdata, .m_axis_tvalid(port_valid), .m_axis_tready, .m_axis_tlast,
      .m_axis_tuser
  );

  // A flipped valid or last would add, drop or misplace a beat, so the port is silent unless a copy agrees.
  // The copy has another encoding, so that synthesis cannot take it for the port's own registers.
  if (GUARDED) begin : g_copy
    logic [1:0] copy_q;
    cp_kept #(.WIDTH(2)) u_copy (
        .clk, .clear(rst), .enable(port_ready), .d({offers && last_q, offers && !last_q}), .q(copy_q)
    );
    assign port_differs = copy_q != {port_valid && m_axis_tlast, port_valid && !m_axis_tlast};
  end else begin : g_alone
    assign port_differs = 1'b0;
  end

  assign m_axis_tvalid = port_valid && !port_differs;

endmodule
