// SPDX-License-Identifier: Apache-2.0
//
// The sequence of an operation, in passes of WORDS cycles.
//
//     LOAD -> FILL -> RUN -> [TRY0 -> TRY1 ->] COPY -> SEND -> LOAD
//                                               ^        |
//                                               +- WAIT -+   for x and y
//
// RUN lasts PASSES + 1 passes: the last only shows the sign of f. Nothing here depends on the
// operands unless `stop` does.
module cp_xgcd_divstep_control #(
    parameter int WORDS        = 33,
    parameter int PASSES       = 295,
    parameter int READ_LATENCY = 7,    // of the buffers
    parameter int RESULT_WORDS = 33,
    parameter bit INVERSE      = 1'b0
) (
    input  logic       clk,
    input  logic       rst,
    input  logic       loaded,     // the buffers seek the operands in this cycle
    input  logic       stop,       // with `head`: leave RUN early
    input  logic       out_ready,
    output logic       tail,       // the ring shows its last word
    output logic       head,       // the ring shows word 0
    output logic       fresh,      // the ring takes the operands
    output logic       loading,
    output logic       searching,  // RUN is over
    output logic       copying,    // a result goes from the ring to the buffer
    output logic       sending,    // and from there to the port
    output logic       will_copy,  // in the cycle before `copying`
    output logic       will_send,  // in the cycle before `sending`
    output logic [1:0] which,      // results copied so far
    output logic       out_valid,
    output logic       out_last,
    output logic       finished    // the last beat is handed over
);

  typedef enum logic [2:0] {LOAD, FILL, RUN, TRY0, TRY1, COPY, SEND, WAIT} state_e;

  localparam int RESULTS = INVERSE ? 1 : 3;
  localparam int PLACE_BITS = $clog2(WORDS > READ_LATENCY ? WORDS : READ_LATENCY);
  localparam int PASS_BITS = $clog2(PASSES + 1);
  localparam int SENT_BITS = $clog2(READ_LATENCY + RESULT_WORDS);

  state_e state_q;
  logic [PLACE_BITS-1:0] place_q;  // cycles until the one before `tail`
  logic [PASS_BITS-1:0] pass_q;
  logic [SENT_BITS-1:0] sent_q;    // words that the buffer has advanced in SEND
  logic wraps, last_pass_q, settled, last_word_q, sent;

  assign loading   = state_q == LOAD;
  assign searching = state_q != RUN;
  assign copying   = state_q == COPY;
  assign sending   = state_q == SEND;

  assign wraps     = !loading && place_q == '0;
  assign settled   = state_q == RUN && (last_pass_q || stop);
  assign will_copy = head && (INVERSE ? state_q == TRY1 : settled || state_q == WAIT);
  assign will_send = head && copying;
  assign sent      = last_word_q && out_ready;
  assign out_last  = last_word_q && which == 2'(RESULTS);
  assign finished  = out_last && out_ready;

  always_ff @(posedge clk) begin
    if (rst || finished) state_q <= LOAD;
    else if (loaded) state_q <= FILL;
    else if (sent) state_q <= WAIT;
    else if (will_copy) state_q <= COPY;
    else if (will_send) state_q <= SEND;
    else if (head && state_q == FILL) state_q <= RUN;
    else if (head && INVERSE && settled) state_q <= TRY0;
    else if (head && INVERSE && state_q == TRY0) state_q <= TRY1;
  end

  always_ff @(posedge clk) begin
    if (loading) place_q <= PLACE_BITS'(READ_LATENCY - 1);
    else place_q <= wraps ? PLACE_BITS'(WORDS - 1) : place_q - 1'b1;
    tail <= wraps;
    head <= tail && !loading;

    if (loading) fresh <= 1'b1;
    else if (wraps && state_q == RUN) fresh <= 1'b0;

    if (state_q != RUN) pass_q <= '0;
    else if (head) pass_q <= pass_q + 1'b1;
    last_pass_q <= pass_q == PASS_BITS'(PASSES);

    if (loading) which <= '0;
    else if (will_send) which <= which + 1'b1;
  end

  always_ff @(posedge clk) begin
    if (!sending) sent_q <= '0;
    else if (out_ready) sent_q <= sent_q + 1'b1;

    if (rst || sent) begin
      {out_valid, last_word_q} <= '0;
    end else if (sending && out_ready) begin
      if (sent_q == SENT_BITS'(READ_LATENCY - 1)) out_valid <= 1'b1;
      last_word_q <= sent_q == SENT_BITS'(READ_LATENCY + RESULT_WORDS - 2);
    end
  end

`ifndef SYNTHESIS
  if (RESULT_WORDS > WORDS || READ_LATENCY < 1) begin : g_check
    $error("cp_xgcd_divstep_control needs RESULT_WORDS <= WORDS and READ_LATENCY >= 1");
  end

  always @(posedge clk) begin
    if (!rst && state_q == RUN) assert (int'(pass_q) <= PASSES) else $fatal(1, "RUN passed its last pass");
    if (!rst && out_valid) assert (sending) else $fatal(1, "a beat is offered outside SEND");
  end
`endif

endmodule
