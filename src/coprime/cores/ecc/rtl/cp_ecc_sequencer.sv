// SPDX-License-Identifier: Apache-2.0
//
// Steps through the program. No data enters this module, so no data can change the core's timing.
//
// An instruction is issued for CHUNKS cycles and then idles for its `n`. The address of the next one
// is set in its first cycle, which leaves time for the ROM. Calls nest two deep; loops do not nest.
//
// Latency: `done` comes when the last instruction's result has been written.
module cp_ecc_sequencer #(
    parameter int CHUNKS = 4,
    parameter int PROGRAM_WORDS = 1024,
    parameter FILE = "",
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS)
) (
    input  logic                                 clk,
    input  logic                                 rst,
    input  logic                                 start,
    input  logic [                          2:0] entry,
    output logic                                 done,
    output logic                                 issuing,
    output logic [         CHUNK_INDEX_BITS-1:0] chunk,
    output logic [                          3:0] op,
    output logic [cp_ecc_pkg::REGISTER_BITS-1:0] dst,
    output logic [cp_ecc_pkg::REGISTER_BITS-1:0] a_number,
    output logic [  cp_ecc_pkg::REGISTER_BITS:0] b_number,
    output logic                                 indexed,
    output logic                                 use_order
);
  import cp_ecc_pkg::*;

  localparam int PC_BITS = $clog2(PROGRAM_WORDS);
  localparam int WORD_BITS = $bits(instruction_t);
  localparam int WRITE_DELAY = 3;  // cycles from the issue of a chunk to its write

  if (PC_BITS > ADDRESS_BITS) begin : g_check
    $error("cp_ecc_sequencer cannot address so many PROGRAM_WORDS");
  end

  instruction_t now_q;
  logic [WORD_BITS-1:0] fetched;
  logic [PC_BITS-1:0] pc_q, following, loop_q, return_q, outer_return_q;
  logic [ADDRESS_BITS-1:0] idle_q, turns_q;
  logic running_q, first, issued, finished, stopping;

  cp_rom #(.WIDTH(WORD_BITS), .DEPTH(PROGRAM_WORDS), .BLOCK(1'b1), .FILE(FILE)) u_program (
      .clk, .read(running_q), .addr(pc_q), .data(fetched)
  );

  assign op        = now_q.op;
  assign dst       = now_q.dst;
  assign a_number  = now_q.a;
  assign b_number  = now_q.b;
  assign indexed   = now_q.indexed;

  assign first     = issuing && chunk == '0;
  assign issued    = chunk == CHUNK_INDEX_BITS'(CHUNKS - 1);
  assign finished  = running_q && issued && idle_q == '0;
  assign stopping  = finished && now_q.flow == FLOW_STOP;
  assign following = pc_q + 1'b1;

  // A program is entered as if by a call.
  always_ff @(posedge clk) begin
    if (start) now_q <= {OP_CALL, FLOW_NEXT, (WORD_BITS - $bits(op_e) - $bits(flow_e))'(entry)};
    else if (finished && !stopping) now_q <= fetched;

    if (start || finished) chunk <= '0;
    else if (issuing && !issued) chunk <= chunk + 1'b1;

    if (first) idle_q <= now_q.op == OP_CALL || now_q.op == OP_REPEAT ? '0 : now_q.n;
    else if (issued && !finished) idle_q <= idle_q - 1'b1;

    running_q <= !rst && (start || (running_q && !stopping));
    issuing   <= !rst && (start || (finished && !stopping) || (issuing && !issued));
  end

  always_ff @(posedge clk) begin
    if (start) begin
      {pc_q, loop_q, return_q, outer_return_q, turns_q, use_order} <= '0;
    end else if (first) begin
      if (now_q.op == OP_CALL) begin
        {pc_q, return_q, outer_return_q} <= {now_q.n[PC_BITS-1:0], following, return_q};
      end else if (now_q.flow == FLOW_RETURN) begin
        {pc_q, return_q} <= {return_q, outer_return_q};
      end else if (now_q.flow == FLOW_AGAIN && turns_q != ADDRESS_BITS'(1)) begin
        pc_q    <= loop_q;
        turns_q <= turns_q - 1'b1;
      end else if (now_q.flow != FLOW_STOP) begin
        pc_q <= following;
      end
      if (now_q.op == OP_REPEAT) {loop_q, turns_q} <= {following, now_q.n};
      if (now_q.op == OP_MOD_P || now_q.op == OP_MOD_N) use_order <= now_q.op == OP_MOD_N;
    end
  end

  cp_valid_delay #(.CYCLES(WRITE_DELAY)) u_done (.clk, .rst, .in(stopping), .out(done));

endmodule
