// SPDX-License-Identifier: Apache-2.0
//
// Takes an operation through loading, its passes and sending, and counts the words of each.
//
// In constant time nothing here depends on the operands: every frame, good or bad, runs for PASSES
// passes. The first pass is idle, while the last words of b reach memory.
//
// Latency: none. The outputs describe the word of this cycle.
module cp_xgcd_felix_sequencer #(
    parameter int WORDS = 32,         // in an operand
    parameter int PASS_CYCLES = 32,   // at least WORDS
    parameter int RESULT_WORDS = 33,  // WORDS or WORDS + 1
    parameter int RESULTS = 3,
    parameter bit CONSTANT_TIME = 1'b1,
    parameter int PASSES = 2052,
    localparam int COUNT_BITS = $clog2(PASSES + 1),
    localparam int ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic                  store,        // an operand's word is accepted
    input  logic                  frame_done,
    input  logic                  stop,         // in variable time: this pass is the last
    input  logic                  send_ready,
    output logic                  loading,
    output logic                  running,
    output logic                  sending,
    output logic [           1:0] part,         // which operand or result
    output logic [ ADDR_BITS-1:0] addr,
    output logic                  first,
    output logic                  last,         // addr is WORDS - 1
    output logic                  beyond,       // past the last word in memory
    output logic                  pass_end,
    output logic [COUNT_BITS-1:0] passes_left,  // after this one
    output logic                  send_last
);

  // The index may overflow at a result's extra word, which `beyond` marks and no memory holds.
  localparam int INDEX_BITS = $clog2(PASS_CYCLES);

  logic [INDEX_BITS-1:0] index_q;
  logic expired_q, advance, result_end, wrap, run_done, send_done;

  assign addr       = index_q[ADDR_BITS-1:0];
  assign result_end = RESULT_WORDS > WORDS ? beyond : last;
  assign send_last  = result_end && part == 2'(RESULTS - 1);

  assign advance    = store || running || (sending && send_ready);
  assign wrap       = loading ? last : running ? pass_end : result_end;
  assign run_done   = pass_end && (CONSTANT_TIME ? expired_q : stop);
  assign send_done  = sending && send_ready && send_last;

  always_ff @(posedge clk) begin
    if (rst || send_done) {loading, running, sending} <= 3'b100;
    else if (frame_done) {loading, running, sending} <= 3'b010;
    else if (run_done) {loading, running, sending} <= 3'b001;

    if (rst || frame_done || (advance && wrap)) begin
      index_q <= '0;
      first   <= 1'b1;
      last    <= WORDS == 1;
      beyond  <= 1'b0;
    end else if (advance) begin
      index_q <= index_q + 1'b1;
      first   <= 1'b0;
      last    <= WORDS > 1 && index_q == INDEX_BITS'(WORDS - 2);
      beyond  <= beyond || last;
    end

    if (rst || running || send_done) part <= '0;
    else if (advance && wrap) part <= part + 1'b1;

    pass_end <= !rst && running && index_q == INDEX_BITS'(PASS_CYCLES - 2);

    if (!running) passes_left <= COUNT_BITS'(PASSES - 1);
    else if (pass_end) passes_left <= passes_left - 1'b1;
    expired_q <= passes_left == '0;
  end

`ifndef SYNTHESIS
  if (PASS_CYCLES < WORDS || RESULT_WORDS < WORDS || RESULT_WORDS > WORDS + 1) begin : g_check
    $error("cp_xgcd_felix_sequencer needs PASS_CYCLES >= WORDS, and RESULT_WORDS of WORDS or one more");
  end

  always @(posedge clk) begin
    if (!rst && advance && !beyond) begin
      assert (int'(addr) < WORDS) else $fatal(1, "an address is past the last word");
    end
  end
`endif

endmodule
