// SPDX-License-Identifier: Apache-2.0
//
// Reads a frame's first beat, and then issues one step a cycle for the lanes.
//
//   forward   LOAD   FORWARD x STAGES                                                 UNLOAD
//   inverse   LOAD                                                 INVERSE x STAGES   UNLOAD
//   matvec    LOAD  [FORWARD x STAGES]  (MULTIPLY [COMBINE]) x rows  [INVERSE x STAGES]  UNLOAD
//
// A pass sweeps over the polynomials in turn, and a sweep over their lines or pairs of lines. Nothing
// but the first beat and the handshakes steers it. A short frame runs on without its missing beats,
// and the surplus of a long one is dropped before UNLOAD; both then leave as bad-frame.
//
// The lanes cannot stall, so a step must come LATENCY cycles after any whose result it reads. With P
// pairs of lines in a polynomial, the closest such steps of two passes are P/2 apart (1 if P is 1),
// and P more if the passes have several polynomials. Those of two sweeps of MULTIPLY are 2 P apart.
// A pause makes up the rest. Large transforms need none.
//
// Latency: none. The outputs describe the step that `issue` starts in this cycle.
module cp_ntt_sequencer #(
    parameter int STAGES      = 8,
    parameter int LINES       = 128,
    parameter bit INCOMPLETE  = 1'b1,
    parameter int MAX_ROWS    = 5,
    parameter int MAX_COLUMNS = 4,
    parameter int SLOT_BITS   = 3,
    parameter int LATENCY     = 14,
    localparam int LINE_BITS  = $clog2(LINES),
    localparam int STAGE_BITS = $clog2(STAGES)
) (
    input  logic                  clk,
    input  logic                  rst,
    input  cp_ntt_pkg::header_t   header,
    input  logic                  s_axis_tvalid,
    output logic                  s_axis_tready,
    input  logic                  s_axis_tlast,
    input  logic                  room,        // in the output queue
    input  logic                  sent,        // the last beat of the result leaves
    output logic                  issue,
    output cp_ntt_pkg::pass_e     pass,
    output logic [STAGE_BITS-1:0] stage,
    output logic [ SLOT_BITS-1:0] row,         // of the matrix
    output logic [ SLOT_BITS-1:0] slot,        // which polynomial; in MULTIPLY, the column
    output logic                  page,        // which half of the memory is read, or loaded
    output logic [ LINE_BITS-1:0] line,        // or pair of lines
    output logic                  phase,       // incomplete products take two steps
    output logic                  multiplies,  // the frame has MULTIPLY
    output logic                  inverts,     // the frame has INVERSE
    output logic                  last_step,   // of the pass
    output logic                  bad_frame
);

  import cp_ntt_pkg::*;

  localparam int PAIRS = LINES / 2;
  localparam int CLOSEST = (PAIRS + 1) / 2;
  localparam int LONG_PAUSE = LATENCY > CLOSEST ? LATENCY - CLOSEST : 0;
  localparam int SHORT_PAUSE = LONG_PAUSE > PAIRS ? LONG_PAUSE - PAIRS : 0;
  localparam int PAUSE_BITS = $clog2(LONG_PAUSE + 2);
  localparam logic [STAGE_BITS-1:0] LAST_STAGE = STAGE_BITS'(STAGES - 1);

  // ---- The first beat ----

  logic is_forward, is_inverse, is_matvec, sizes_fit, is_known, will_transform;

  assign is_forward = header.command == COMMAND_FORWARD;
  assign is_inverse = header.command == COMMAND_INVERSE;
  assign is_matvec = header.command == COMMAND_MATVEC;
  assign sizes_fit = header.rows != '0 && header.rows <= 8'(MAX_ROWS)
      && header.columns != '0 && header.columns <= 8'(MAX_COLUMNS);
  assign is_known = is_forward || is_inverse || (is_matvec && sizes_fit);
  assign will_transform = is_forward || (is_matvec && !header.vector_form);

  // ---- Where this step stands ----

  logic transforms_q;  // the frame has FORWARD
  logic refused_q;     // the first beat was not known, so UNLOAD has one step
  logic ended_q;       // the last beat that came had tlast
  logic paused_q;
  logic [PAUSE_BITS-1:0] pause_q;  // the cycles left, while paused
  logic [SLOT_BITS-1:0] last_row_q, last_slot_q;
  logic in_product, in_pairs, takes_beat, last_line, last_slot, last_row, last_beat;
  logic line_done, sweep_done, row_done, several;

  assign in_product = pass == PASS_MULTIPLY || pass == PASS_COMBINE;
  assign in_pairs = pass == PASS_FORWARD || pass == PASS_INVERSE || pass == PASS_COMBINE;
  assign takes_beat = pass == PASS_LOAD || (pass == PASS_MULTIPLY && !phase);

  assign last_line = &(line | (in_pairs ? LINE_BITS'(PAIRS) : '0));
  assign last_slot = slot == last_slot_q || pass == PASS_COMBINE;
  assign last_row = row == last_row_q;
  assign last_beat = takes_beat && last_line && last_slot && last_row && (in_product || !multiplies);

  assign line_done = !INCOMPLETE || !in_product || phase;
  assign sweep_done = line_done && last_line;
  assign last_step = (sweep_done && last_slot) || refused_q;
  assign row_done = pass == (INCOMPLETE ? PASS_COMBINE : PASS_MULTIPLY);
  assign several = (in_product ? last_row_q : last_slot_q) != '0;

  assign s_axis_tready = pass == PASS_HEADER
      || (!ended_q && (pass == PASS_UNLOAD || (takes_beat && !paused_q)));

  always_comb begin
    if (paused_q || pass == PASS_HEADER || pass == PASS_FINISH) issue = 1'b0;
    else if (pass == PASS_UNLOAD) issue = ended_q && room;
    else issue = !takes_beat || s_axis_tvalid || ended_q;
  end

  // ---- The next step ----

  // ended_q is always set in PASS_HEADER. Naming it shows, to a reader or a prover, that no beat but a
  // frame's first can steer the core.
  logic starting;

  assign starting = pass == PASS_HEADER && s_axis_tvalid && ended_q;

  always_ff @(posedge clk) begin
    if (rst) ended_q <= 1'b1;
    else if (s_axis_tvalid && s_axis_tready) ended_q <= s_axis_tlast;

    if (s_axis_tvalid && s_axis_tready) bad_frame <= !last_beat;  // the beat with tlast decides
  end

  always_ff @(posedge clk) begin
    if (rst) pass <= PASS_HEADER;
    else if (pass == PASS_HEADER) begin
      if (starting && is_known) pass <= PASS_LOAD;
      else if (starting) pass <= PASS_UNLOAD;
    end else if (pass == PASS_FINISH) begin
      if (sent) pass <= PASS_HEADER;
    end else if (issue && last_step) begin
      case (pass)
        PASS_LOAD:
        if (transforms_q) pass <= PASS_FORWARD;
        else if (multiplies) pass <= PASS_MULTIPLY;
        else pass <= PASS_INVERSE;

        PASS_FORWARD:
        if (stage == LAST_STAGE && multiplies) pass <= PASS_MULTIPLY;
        else if (stage == LAST_STAGE) pass <= PASS_UNLOAD;

        PASS_MULTIPLY, PASS_COMBINE:
        if (!row_done) pass <= PASS_COMBINE;
        else if (!last_row) pass <= PASS_MULTIPLY;
        else if (inverts) pass <= PASS_INVERSE;
        else pass <= PASS_UNLOAD;

        PASS_INVERSE: if (stage == '0) pass <= PASS_UNLOAD;

        default: pass <= PASS_FINISH;
      endcase
    end
  end

  always_ff @(posedge clk) begin
    if (pass == PASS_HEADER) begin
      {row, slot, line, phase} <= '0;
      if (starting) begin
        refused_q    <= !is_known;
        transforms_q <= will_transform;
        multiplies   <= is_matvec;
        inverts      <= is_inverse || (is_matvec && !header.result_form);
        last_row_q   <= is_matvec ? SLOT_BITS'(header.rows - 8'd1) : '0;
        last_slot_q  <= is_matvec ? SLOT_BITS'(header.columns - 8'd1) : '0;
        stage        <= is_inverse ? LAST_STAGE : '0;
        page         <= will_transform && STAGES % 2 == 1;  // so that the vector ends on page 0
      end
    end else if (issue) begin
      phase <= !line_done;
      if (line_done) line <= last_line ? '0 : line + 1'b1;
      if (sweep_done) slot <= last_slot ? '0 : slot + 1'b1;
      if (sweep_done && last_slot) begin
        if (pass == PASS_FORWARD || pass == PASS_INVERSE) page <= !page;
        if (pass == PASS_FORWARD) stage <= stage + 1'b1;
        if (pass == PASS_INVERSE) stage <= stage - 1'b1;
        if (row_done) row <= row + 1'b1;
        if (row_done && last_row) begin
          last_slot_q <= last_row_q;
          page        <= 1'b1;
          stage       <= LAST_STAGE - STAGE_BITS'(INCOMPLETE);  // COMBINE has done the move
        end
      end
    end
  end

  always_ff @(posedge clk) begin
    if (LONG_PAUSE == 0 || pass == PASS_HEADER) paused_q <= 1'b0;
    else if (paused_q) paused_q <= pause_q != PAUSE_BITS'(1);
    else paused_q <= issue && sweep_done && (last_slot || in_product) && (SHORT_PAUSE > 0 || !several);

    if (paused_q) pause_q <= pause_q - 1'b1;
    else pause_q <= several ? PAUSE_BITS'(SHORT_PAUSE) : PAUSE_BITS'(LONG_PAUSE);
  end

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && issue && !refused_q)
      assert (slot <= last_slot_q && (!in_product || row <= last_row_q))
      else $fatal(1, "a step is past the sizes of its frame");
`endif

endmodule
