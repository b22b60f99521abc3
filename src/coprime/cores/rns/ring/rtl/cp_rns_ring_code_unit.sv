// SPDX-License-Identifier: Apache-2.0
//
// The code unit: it turns the program into one step a cycle, which every functional unit obeys.
//
// An instruction is a run of steps on one row of moduli. Its steps walk up the work RAM, a word a
// step; or, if it rotates, a word every UNITS steps, the ring passing the units' words round in between.
// Nothing here checks for hazards: the assembler has spaced the instructions.
//
// Latency: the outputs come in the cycles that cp_rns_ring_unit asks for.
module cp_rns_ring_code_unit
  import cp_rns_ring_pkg::*;
#(
    parameter int UNITS = 4,
    parameter int ROW_BITS = 2,
    parameter int WORK_BITS = 2,
    parameter int VALUE_BITS = 1,  // address bits within a slot
    parameter int SLOT_BITS = 1,
    parameter int STEP_BITS = 2,
    parameter int CONSTANT_BITS = 2,
    parameter int WRITE_CYCLE = 7,
    parameter int LENGTH = 2,
    parameter logic [ROUTINES*$clog2(LENGTH)-1:0] ENTRIES = '0,
    parameter logic [ROUTINES*CONSTANT_BITS-1:0] FIRST_CONSTANTS = '0,  // of each routine
    parameter FILE = "",
    localparam int OPERAND_BITS = SLOT_BITS + VALUE_BITS
) (
    input  logic                     clk,
    input  logic                     rst,
    // The script
    input  call_t                    script_call,
    input  routine_e                 next_routine,
    output logic                     next_call,
    // Cycle 0
    output logic                     wants_word,
    input  logic                     has_word,
    output logic                     wants_to_send,
    input  logic                     may_send,
    input  logic                     hold,
    output logic [    WORK_BITS-1:0] work_addr,
    output logic [ OPERAND_BITS-1:0] operand_addr,
    output logic [CONSTANT_BITS-1:0] constant_addr,
    // Cycle 1
    output logic                     move,
    output logic                     fetch,
    output kind_e                    kind,
    output routine_e                 routine,
    output factor_e                  factor,
    output logic [     ROW_BITS-1:0] row,
    output logic                     first,
    output logic                     ends_frame,
    // Cycle WRITE_CYCLE
    output logic                     write_work,
    output logic [    WORK_BITS-1:0] write_work_addr,
    output logic                     write_operand,
    output logic [ OPERAND_BITS-1:0] write_operand_addr
);

  // All zeros is one step that does nothing.
  typedef struct packed {
    kind_e                kind;
    factor_e              factor;
    logic                 rotates;
    logic                 first;       // its first step starts a new sum
    logic                 writes;      // its last step stores the sum
    logic                 is_result;   // where the call says, and not just in the work RAM
    logic                 ends_frame;  // its last step sends the frame's last word
    logic [ ROW_BITS-1:0] row;
    logic [WORK_BITS-1:0] source;
    logic [WORK_BITS-1:0] target;
    logic [STEP_BITS-1:0] last_step;
  } instruction_t;

  localparam int TURN_BITS = $clog2(UNITS);

  if (VALUE_BITS > ROW_BITS || VALUE_BITS > WORK_BITS || SLOT_BITS > 2) begin : g_check
    $error("VALUE_BITS must be at most ROW_BITS and WORK_BITS, and SLOT_BITS at most 2");
  end

  instruction_t fetched, now_q;
  call_t fetched_call, call_q;
  logic fetched_valid, fetched_opens;
  logic [STEP_BITS-1:0] step_q;
  logic [TURN_BITS-1:0] turn_q;  // how far the ring has turned since it was filled
  logic go, at_last_step, advance, round_ends, stores;

  cp_rns_ring_fetch #(
      .WIDTH($bits(instruction_t)), .LENGTH(LENGTH), .ENTRIES(ENTRIES), .FILE(FILE)
  ) u_fetch (
      .clk, .rst, .script_call, .next_routine, .next_call, .advance,
      .valid(fetched_valid), .instruction(fetched), .call(fetched_call), .opens(fetched_opens)
  );

  assign wants_word    = now_q.kind == RECEIVE;
  assign wants_to_send = now_q.kind == SEND;
  assign go            = !hold && (!wants_word || has_word) && (!wants_to_send || may_send);
  assign at_last_step  = step_q == now_q.last_step;
  assign advance       = go && at_last_step;
  assign round_ends    = !now_q.rotates || turn_q == TURN_BITS'(UNITS - 1);
  assign stores        = advance && now_q.writes;

  always_ff @(posedge clk) begin
    if (rst || !fetched_valid) now_q <= '0;
    else if (advance) now_q <= fetched;
    else if (go) begin
      now_q.first <= 1'b0;
      if (round_ends) now_q.source <= now_q.source + 1'b1;
    end

    if (advance) call_q <= fetched_call;

    if (rst || advance) step_q <= '0;
    else if (go) step_q <= step_q + 1'b1;

    if (advance || (go && round_ends)) turn_q <= '0;
    else if (go) turn_q <= turn_q + 1'b1;

    // The constants lie in the order of their use.
    if (advance && fetched_opens) begin
      constant_addr <= FIRST_CONSTANTS[fetched_call.routine*CONSTANT_BITS+:CONSTANT_BITS];
    end else if (go && now_q.factor == BY_CONSTANT) begin
      constant_addr <= constant_addr + 1'b1;
    end
  end

  logic [1:0] source_slot, target_slot;
  logic unused_slots;

  assign source_slot  = now_q.factor == BY_KEY ? 2'(SLOT_KEY) : 2'(call_q.source);
  assign target_slot  = call_q.target;
  assign unused_slots = source_slot[1] || target_slot[1];  // montmul has two slots
  assign work_addr    = now_q.source;
  assign operand_addr = {source_slot[SLOT_BITS-1:0], now_q.row[VALUE_BITS-1:0]};

  always_ff @(posedge clk) begin
    if (rst) move <= 1'b0;
    else if (!hold) move <= go;

    if (!hold) begin
      fetch      <= turn_q == '0 && (now_q.kind == COMPUTE || now_q.kind == SEND);
      kind       <= now_q.kind;
      ends_frame <= at_last_step && now_q.ends_frame;
    end
    routine <= call_q.routine;
    factor  <= now_q.factor;
    row     <= now_q.row;
    first   <= now_q.first;
  end

  // No reset: a write that outlives one lands before the next frame's, which replace every word in use.
  logic [SLOT_BITS-1:0] write_slot;

  cp_delay #(.WIDTH(2 + SLOT_BITS + WORK_BITS), .CYCLES(WRITE_CYCLE)) u_write (
      .clk,
      .in({
        stores && (!now_q.is_result || call_q.sets_z),
        stores && now_q.is_result,
        target_slot[SLOT_BITS-1:0],
        now_q.target
      }),
      .out({write_work, write_operand, write_slot, write_work_addr})
  );

  assign write_operand_addr = {write_slot, write_work_addr[VALUE_BITS-1:0]};

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && hold) assert (!now_q.writes || wants_word) else $fatal(1, "a stalled port held up a sum");
    if (!rst && go && now_q.factor == BY_CONSTANT)
      assert (constant_addr != '1) else $fatal(1, "the constants' address overflowed");
  end
`endif

endmodule
