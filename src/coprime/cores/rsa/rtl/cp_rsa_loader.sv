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
    output logic                 is_public,      // all four are low if the header is refused
    output logic                 is_private,
    output logic                 is_exp,
    output logic                 is_square,
    output logic [BEAT_BITS-1:0] e_last,         // the number of e's last beat
    output logic                 bad_frame,
    output logic                 too_long,       // an operand has a bit past BITS or PRIME_BITS
    output logic                 alarm           // a bit flipped a cycle ago
);

  import cp_rsa_pkg::*;

  localparam bit GUARDED = !PUBLIC_ONLY;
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

  logic [2:0] state_q, state_d;
  logic [31:0] beat_q;
  logic [BEAT_BITS-1:0] beats_q;
  logic [STEP_BITS-1:0] beat_step_q, word_step_q;
  logic in_frame_q;  // a frame's first beat has been taken, and its last has not
  logic half_q, sized_q, exponent_q, last_beat_q;
  logic accept, shifts, beat_ends, word_ends, at_top;
  logic [2:0] differs;

  assign s_axis_tready = state_q == TAKE_HEADER || state_q == TAKE_BEAT || state_q == DROP_BEATS;
  assign accept = s_axis_tvalid && s_axis_tready;
  assign busy = state_q != IDLE;
  assign shifts = state_q == SHIFT_BEAT || (state_q == FILL_WORD && word_step_q != '0);
  assign beat_ends = state_q == SHIFT_BEAT && &beat_step_q;
  assign word_ends = word_step_q == STEP_BITS'(exponent_q ? EXPONENT_WORD / STEP - 1 : WORD / STEP - 1);
  assign at_top = beats_q == BEAT_BITS'(half_q ? HALF_LAST : FULL_LAST);

  always_comb begin
    state_d = state_q;
    case (state_q)
      TAKE_HEADER: if (s_axis_tvalid) state_d = IDLE;
      TAKE_BEAT: if (s_axis_tvalid) state_d = SHIFT_BEAT;
      SHIFT_BEAT:
      if (beat_ends && (last_beat_q || !in_frame_q)) state_d = FILL_WORD;
      else if (beat_ends) state_d = TAKE_BEAT;
      FILL_WORD: if (!shifts) state_d = IDLE;
      DROP_BEATS: if (s_axis_tvalid && s_axis_tlast) state_d = IDLE;
      default:
      if (start_header) state_d = TAKE_HEADER;
      else if (start_operand && in_frame_q) state_d = TAKE_BEAT;
      else if (start_finish && in_frame_q) state_d = DROP_BEATS;
      else state_d = IDLE;
    endcase
  end

  cp_rsa_state #(.WIDTH(5), .GUARDED(GUARDED)) u_state (
      .clk, .clear(rst), .enable(1'b1), .q({state_q, in_frame_q, word_valid}), .differs(differs[0]),
      .d({state_d, accept ? !s_axis_tlast : in_frame_q, shifts && word_ends})
  );

  // ---- The header ----

  logic [15:0] e_beats;
  logic [7:0] code;
  logic [3:0] commands;
  logic [BEAT_BITS:0] e_last_d;  // all ones if e_beats is 0
  logic e_fits;

  assign e_beats = s_axis_tdata[31:16];
  assign code = s_axis_tdata[7:0];
  assign e_last_d = e_beats[BEAT_BITS:0] - 1'b1;
  assign e_fits = e_beats[15:BEAT_BITS+1] == '0 && e_last_d <= (BEAT_BITS + 1)'(FULL_LAST);

  assign commands = {
    code == COMMAND_PUBLIC && e_fits,
    code == COMMAND_PRIVATE && e_fits && !PUBLIC_ONLY,
    code == COMMAND_EXP && !PUBLIC_ONLY,
    code == COMMAND_SQUARE
  };

  cp_rsa_state #(.WIDTH(4 + BEAT_BITS), .GUARDED(GUARDED)) u_header (
      .clk, .clear(rst || wiping), .enable(accept && !in_frame_q), .d({commands, e_last_d[BEAT_BITS-1:0]}),
      .q({is_public, is_private, is_exp, is_square, e_last}), .differs(differs[1])
  );

  // ---- Operands. Once they are stored, only the two verdicts matter. ----

  logic wrong_length_q, ends_wrongly, spills;

  assign bad_frame = wrong_length_q || !(is_public || is_private || is_exp || is_square);
  assign ends_wrongly = in_frame_q ? start_finish : start_operand || (beat_ends && !last_beat_q);
  assign spills = state_q == SHIFT_BEAT && beat_step_q == '0 && at_top && !(sized_q && is_square) &&
      (beat_q & (half_q ? HALF_SPARE : FULL_SPARE)) != '0;

  cp_rsa_state #(.WIDTH(2), .GUARDED(GUARDED)) u_verdicts (
      .clk, .clear(rst || wiping), .enable(1'b1), .q({wrong_length_q, too_long}), .differs(differs[2]),
      .d({wrong_length_q || ends_wrongly, too_long || spills})
  );

  always_ff @(posedge clk) begin
    if (wiping) {half_q, sized_q, exponent_q} <= '0;
    else if (start_operand) {half_q, sized_q, exponent_q} <= {half, sized, exponent};

    if (state_q == IDLE) beats_q <= '0;
    else if (beat_ends) beats_q <= beats_q + 1'b1;
    last_beat_q <= sized_q ? beats_q == e_last || is_square : at_top;  // t is one beat

    if (state_q == IDLE) {beat_step_q, word_step_q} <= '0;
    else if (shifts) {beat_step_q, word_step_q} <= {beat_step_q + 1'b1, word_ends ? STEP_BITS'(0) : word_step_q + 1'b1};

    beat_q <= state_q == TAKE_BEAT ? s_axis_tdata : beat_q >> STEP;

    if (wiping) word <= '0;
    else if (shifts) word <= {beat_q[STEP-1:0], word[WORD-1:STEP]};

    alarm <= !rst && differs != '0;
  end

endmodule
