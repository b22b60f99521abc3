// SPDX-License-Identifier: Apache-2.0
//
// Reads an input frame as the program asks: its header, each operand, and its end.
//
// Beats are recut into words STEP bits at a time. Once a short frame has ended, the operands that it
// lacks are passed over. The surplus beats of a long one are accepted and dropped.
//
// Latency: 1 + 32 / STEP cycles a beat.
module cp_rsa_loader #(
    parameter int BITS        = 2048,
    parameter int PRIME_BITS  = 1040,
    parameter int WORD        = 24,
    parameter int STEP        = 8,     // divides WORD and 16
    parameter int BEAT_BITS   = 6,     // enough to number the beats of an operand
    parameter bit PUBLIC_ONLY = 1'b0
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 wiping,
    input  logic [         31:0] s_axis_tdata,
    input  logic                 s_axis_tvalid,
    output logic                 s_axis_tready,
    input  logic                 s_axis_tlast,
    input  logic                 start_header,
    input  logic                 start_operand,
    input  logic                 start_finish,
    input  logic                 half,           // these three describe the operand that starts
    input  logic                 sized,
    input  logic                 exponent,
    output logic                 busy,
    output logic                 word_valid,
    output logic [     WORD-1:0] word,
    output logic                 is_public,      // all three are low if the header is refused
    output logic                 is_private,
    output logic                 is_exp,
    output logic [BEAT_BITS-1:0] e_last,         // the number of e's last beat
    output logic                 bad_frame,
    output logic                 too_long        // an operand has a bit past BITS or PRIME_BITS
);

  import cp_rsa_pkg::*;

  localparam int FULL_LAST = (BITS - 1) / 32;
  localparam int HALF_LAST = (PRIME_BITS - 1) / 32;
  localparam logic [31:0] FULL_SPARE = ~32'd1 << (BITS - 1) % 32;
  localparam logic [31:0] HALF_SPARE = ~32'd1 << (PRIME_BITS - 1) % 32;
  localparam int STEP_BITS = $clog2(32 / STEP);

  typedef enum logic [2:0] {
    IDLE,
    TAKE_HEADER,
    TAKE_BEAT,
    SHIFT_BEAT,
    FILL_WORD,  // with zeros, after the last beat
    DROP_BEATS
  } state_e;

  state_e state_q;
  logic [31:0] beat_q;
  logic [BEAT_BITS-1:0] beats_q;
  logic [STEP_BITS-1:0] beat_step_q, word_step_q;
  logic in_frame_q;  // a frame's first beat has been taken, and its last has not
  logic half_q, sized_q, exponent_q, last_beat_q;
  logic accept, shifts, beat_ends, word_ends, at_top;

  assign s_axis_tready = state_q == TAKE_HEADER || state_q == TAKE_BEAT || state_q == DROP_BEATS;
  assign accept = s_axis_tvalid && s_axis_tready;
  assign busy = state_q != IDLE;
  assign shifts = state_q == SHIFT_BEAT || (state_q == FILL_WORD && word_step_q != '0);
  assign beat_ends = state_q == SHIFT_BEAT && &beat_step_q;
  assign word_ends = word_step_q == STEP_BITS'(exponent_q ? EXPONENT_WORD / STEP - 1 : WORD / STEP - 1);
  assign at_top = beats_q == BEAT_BITS'(half_q ? HALF_LAST : FULL_LAST);

  always_ff @(posedge clk) begin
    case (state_q)
      TAKE_HEADER: if (s_axis_tvalid) state_q <= IDLE;
      TAKE_BEAT: if (s_axis_tvalid) state_q <= SHIFT_BEAT;
      SHIFT_BEAT:
      if (beat_ends && (last_beat_q || !in_frame_q)) state_q <= FILL_WORD;
      else if (beat_ends) state_q <= TAKE_BEAT;
      FILL_WORD: if (!shifts) state_q <= IDLE;
      DROP_BEATS: if (s_axis_tvalid && s_axis_tlast) state_q <= IDLE;
      default:
      if (start_header) state_q <= TAKE_HEADER;
      else if (start_operand && in_frame_q) state_q <= TAKE_BEAT;
      else if (start_finish && in_frame_q) state_q <= DROP_BEATS;
      else state_q <= IDLE;
    endcase
    if (rst) state_q <= IDLE;

    if (rst) in_frame_q <= 1'b0;
    else if (accept) in_frame_q <= !s_axis_tlast;
  end

  // ---- The header ----

  logic [15:0] e_beats;
  logic [7:0] code;
  logic e_fits;

  assign e_beats = s_axis_tdata[31:16];
  assign code = s_axis_tdata[7:0];
  assign e_fits = e_beats[15:BEAT_BITS+1] == '0 && e_beats[BEAT_BITS:0] != '0 &&
      e_beats[BEAT_BITS:0] <= (BEAT_BITS + 1)'(FULL_LAST + 1);

  always_ff @(posedge clk) begin
    if (wiping) begin
      {is_public, is_private, is_exp, e_last} <= '0;
    end else if (accept && !in_frame_q) begin
      is_public  <= code == COMMAND_PUBLIC && e_fits;
      is_private <= code == COMMAND_PRIVATE && e_fits && !PUBLIC_ONLY;
      is_exp     <= code == COMMAND_EXP && !PUBLIC_ONLY;
      e_last     <= e_beats[BEAT_BITS-1:0] - 1'b1;
    end
  end

  // ---- Operands ----

  logic wrong_length_q;

  assign bad_frame = wrong_length_q || !(is_public || is_private || is_exp);

  always_ff @(posedge clk) begin
    if (wiping) {half_q, sized_q, exponent_q} <= '0;
    else if (start_operand) {half_q, sized_q, exponent_q} <= {half, sized, exponent};

    if (state_q == IDLE) beats_q <= '0;
    else if (beat_ends) beats_q <= beats_q + 1'b1;
    last_beat_q <= sized_q ? beats_q == e_last : at_top;

    if (state_q == IDLE) {beat_step_q, word_step_q} <= '0;
    else if (shifts) {beat_step_q, word_step_q} <= {beat_step_q + 1'b1, word_ends ? STEP_BITS'(0) : word_step_q + 1'b1};
    word_valid <= shifts && word_ends;

    beat_q <= state_q == TAKE_BEAT ? s_axis_tdata : beat_q >> STEP;

    if (wiping) word <= '0;
    else if (shifts) word <= {beat_q[STEP-1:0], word[WORD-1:STEP]};

    if (wiping) wrong_length_q <= 1'b0;
    else if ((!in_frame_q && (start_operand || (beat_ends && !last_beat_q))) || (start_finish && in_frame_q))
      wrong_length_q <= 1'b1;

    if (wiping) too_long <= 1'b0;
    else if (state_q == SHIFT_BEAT && beat_step_q == '0 && at_top && (beat_q & (half_q ? HALF_SPARE : FULL_SPARE)) != '0)
      too_long <= 1'b1;
  end

endmodule
