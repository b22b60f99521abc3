// SPDX-License-Identifier: Apache-2.0
//
// Steps through the program. No data enters this module, so no data can change the core's timing.
//
// An instruction is issued for a cycle a chunk and then idles. The address of the next one is set in its
// first cycle, which leaves time for the ROM. Calls nest CALL_DEPTH deep; loops do not nest.
//
// Flipped bits: an instruction's parity is checked where it is obeyed, which covers the ROM and its
// output too. All other state is stored twice. An alarm here ends the program, which might else not end.
//
// Latency: the first instruction is issued 3 cycles after `start`.
module cp_ecc_sequencer #(
    parameter int CHUNKS = 4,
    parameter int RINGS = 1,
    parameter int PROGRAM_WORDS = 1024,
    parameter int WAIT_BITS = 5,
    parameter FILE = "",
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS),
    localparam int PC_BITS = $clog2(PROGRAM_WORDS)
) (
    input  logic                                 clk,
    input  logic                                 clear,
    input  logic                                 start,
    input  logic [                  PC_BITS-1:0] entry,
    output logic                                 running,
    input  logic [         CHUNK_INDEX_BITS-1:0] last_chunk,  // in the current ring
    output logic                                 issuing,
    output logic [         CHUNK_INDEX_BITS-1:0] chunk,       // 0 unless `issuing`
    output logic                                 last,
    output logic [                          4:0] op,
    output logic [cp_ecc_pkg::REGISTER_BITS-1:0] dst,
    output logic [cp_ecc_pkg::REGISTER_BITS-1:0] a_number,
    output logic [  cp_ecc_pkg::CONSTANT_BITS:0] b_number,
    output logic [                    RINGS-1:0] ring,        // one bit is set; the lowest at the start
    output logic                                 alarm
);
  import cp_ecc_pkg::*;

  localparam int WORD_BITS = $bits(instruction_t);

  if (PC_BITS > 16 || RINGS > 16 || WAIT_BITS < 5 || WAIT_BITS > 16) begin : g_check
    $error("cp_ecc_sequencer needs an address, the RINGS and a pause to fit an instruction's 16 bits");
  end

  instruction_t now_q;
  logic [WORD_BITS-1:0] fetched;
  logic [PC_BITS-1:0] pc, following, loop_start;
  logic [CALL_DEPTH*PC_BITS-1:0] returns;  // the innermost lowest
  logic [TURN_BITS-1:0] turns;
  logic [WAIT_BITS-1:0] rest, pause;
  logic [15:0] n;
  logic [6:0] differs;
  logic first, resting, finished, continuing, unused_n;
  logic moving, calling, returning, repeating, again, changing_ring;

  cp_rom #(.WIDTH(WORD_BITS), .DEPTH(PROGRAM_WORDS), .BLOCK(1'b1), .FILE(FILE)) u_program (
      .clk, .read(running), .addr(pc), .data(fetched)
  );

  assign op       = now_q.op;
  assign dst      = now_q.dst;
  assign a_number = now_q.a;
  assign b_number = now_q.b;
  assign n        = {now_q.a, now_q.b};
  assign unused_n = ^n;

  // ---- Within an instruction ----

  assign first      = issuing && chunk == '0;
  assign last       = chunk == last_chunk;
  assign resting    = running && (last || !issuing);
  assign finished   = resting && rest == '0;
  assign continuing = finished && now_q.flow != FLOW_STOP;
  assign pause      = op == OP_WAIT ? WAIT_BITS'(n) : WAIT_BITS'(now_q.idle);

  always_ff @(posedge clk) begin
    if (clear || start) now_q <= '0;
    else if (continuing) now_q <= fetched;
  end

  cp_guarded #(.WIDTH(2 + CHUNK_INDEX_BITS)) u_issue (
      .clk, .clear(clear || alarm), .enable(1'b1),
      .d({start || (running && (continuing || !finished)), continuing || (issuing && !last),
          issuing && !last ? chunk + 1'b1 : CHUNK_INDEX_BITS'(0)}),
      .q({running, issuing, chunk}), .differs(differs[0])
  );

  cp_guarded #(.WIDTH(WAIT_BITS)) u_rest (
      .clk, .clear, .enable(start || first || (resting && !finished)),
      .d(start ? WAIT_BITS'(1) : first ? pause : rest - 1'b1), .q(rest), .differs(differs[1])
  );

  // ---- From one instruction to the next ----

  assign following = pc + 1'b1;
  assign moving    = first && now_q.flow != FLOW_STOP;
  assign calling   = first && op == OP_CALL;
  assign repeating = first && op == OP_REPEAT;
  assign returning = first && now_q.flow == FLOW_RETURN;
  assign again     = first && now_q.flow == FLOW_AGAIN && turns != TURN_BITS'(1);

  cp_guarded #(.WIDTH(PC_BITS)) u_pc (
      .clk, .clear, .enable(start || moving),
      .d(start ? entry : calling ? PC_BITS'(n) : returning ? returns[PC_BITS-1:0] :
         again ? loop_start : following),
      .q(pc), .differs(differs[2])
  );

  cp_guarded #(.WIDTH(CALL_DEPTH * PC_BITS)) u_returns (
      .clk, .clear, .enable(calling || returning),
      .d(calling ? (CALL_DEPTH * PC_BITS)'({returns, following}) : returns >> PC_BITS),
      .q(returns), .differs(differs[3])
  );

  cp_guarded #(.WIDTH(PC_BITS)) u_loop_start (
      .clk, .clear, .enable(repeating), .d(following), .q(loop_start), .differs(differs[4])
  );

  cp_guarded #(.WIDTH(TURN_BITS)) u_turns (
      .clk, .clear, .enable(repeating || again), .d(repeating ? TURN_BITS'(n) : turns - 1'b1),
      .q(turns), .differs(differs[5])
  );

  assign changing_ring = first && op == OP_RING;

  cp_guarded #(.WIDTH(RINGS)) u_ring (
      .clk, .clear(1'b0), .enable(clear || changing_ring), .d(clear ? RINGS'(1) : RINGS'(n)),
      .q(ring), .differs(differs[6])
  );

  always_ff @(posedge clk) alarm <= !clear && (alarm || differs != '0 || ^now_q);

`ifndef SYNTHESIS
  // No call returns to address 0, so an entry of `returns` is in use exactly if it is not 0.
  always @(posedge clk) begin
    if (!clear && !alarm && differs == '0 && !(^now_q)) begin
      if (calling) assert (returns[(CALL_DEPTH-1)*PC_BITS+:PC_BITS] == '0) else $fatal(1, "calls nest too deep");
      if (returning) assert (returns[PC_BITS-1:0] != '0) else $fatal(1, "a return had no call");
      if (repeating) assert (turns <= TURN_BITS'(1)) else $fatal(1, "a loop began within another");
    end
  end
`endif

endmodule
