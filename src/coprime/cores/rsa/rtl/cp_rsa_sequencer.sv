// SPDX-License-Identifier: Apache-2.0
//
// Steps through the program. It issues an instruction when the units that it needs are free, and moves
// on while they work. It also keeps the verdicts of the program's checks.
//
// Constant time is settled here, whatever the program: operands reach the flow of control through
// `data_holds` alone, which is low unless the command is `public`.
//
// Latency: at least 3 cycles from one instruction to the next.
module cp_rsa_sequencer #(
    parameter int PROGRAM_WORDS = 256,
    parameter FILE = ""
) (
    input  logic                     clk,
    input  logic                     rst,
    input  logic                     wiping,
    input  logic                     is_public,
    input  logic                     is_private,
    input  logic                     is_exp,
    input  logic                     bad_frame,
    input  logic                     more_bits,
    input  logic                     last_bit,
    input  cp_rsa_pkg::flags_t       flags,
    input  logic                     porting,       // a frame is being read or written
    input  logic                     fetching,      // the window is about to change
    input  logic                     reading,       // the registers' read port is taken
    input  logic                     writing,       // a result is not yet whole
    input  logic                     can_multiply,
    output cp_rsa_pkg::instruction_t instruction,
    output logic                     issue,
    output logic                     bad_operand,
    output logic                     fault
);

  import cp_rsa_pkg::*;

  localparam int ROM_BITS = $clog2(PROGRAM_WORDS);

  if (ROM_BITS > PC_BITS) begin : g_check
    $error("cp_rsa_sequencer cannot address so long a program");
  end

  logic [PC_BITS-1:0] pc_q, back_q, further_back_q;
  logic [COUNT_BITS-1:0] repeats_q;
  logic fetched_q;  // `instruction` is the one at pc_q
  logic ready_q, multiplies_q, again_q, holds_q;  // these follow it by one cycle
  logic free, window_pending, data_holds, holds, met, step;
  logic [3:0] op;

  cp_rom #(.WIDTH($bits(instruction_t)), .DEPTH(PROGRAM_WORDS), .LOGIC(1'b1), .FILE(FILE)) u_program (
      .clk, .read(1'b1), .addr(pc_q[ROM_BITS-1:0]), .data(instruction)
  );

  assign op             = instruction.op;
  assign window_pending = instruction.indexed && fetching;

  always_comb begin
    case (op)
      OP_MULTIPLY: free = !porting && !window_pending;
      OP_FETCH: free = !porting && !fetching && !reading;
      OP_POINT, OP_JUMP, OP_CALL, OP_RETURN: free = !porting && !fetching;
      default: free = !porting && !fetching && !reading && !writing;
    endcase
  end

  assign data_holds = is_public && (
      (instruction.test == TEST_BIT_SET && last_bit) || (instruction.test == TEST_BIT_CLEAR && !last_bit) ||
      (instruction.test == TEST_TOP_WORD && flags.top_word) || (instruction.test == TEST_TOP_BIT && flags.top_bit));

  assign holds = data_holds || instruction.test == TEST_ALWAYS ||
      (instruction.test == TEST_MORE && more_bits) || (instruction.test == TEST_BAD_FRAME && bad_frame) ||
      (instruction.test == TEST_PRIVATE && is_private) || (instruction.test == TEST_EXP && is_exp);

  assign met = (instruction.need == NEED_ZERO && flags.zero) || (instruction.need == NEED_ODD && flags.odd) ||
      (instruction.need == NEED_NEGATIVE && flags.negative);

  assign issue = ready_q && (!multiplies_q || can_multiply);
  assign step  = issue && (!again_q || holds_q);

  always_ff @(posedge clk) begin
    fetched_q    <= !rst && !step;
    ready_q      <= !rst && fetched_q && !issue && free;
    multiplies_q <= op == OP_MULTIPLY;
    again_q      <= op != OP_POINT && repeats_q != instruction.count;
    holds_q      <= holds;

    if (!fetched_q) repeats_q <= '0;
    else if (issue) repeats_q <= repeats_q + 1'b1;

    if (rst) pc_q <= '0;
    else if (step && op == OP_RETURN) pc_q <= back_q;
    else if (step && holds_q && op != OP_ADD) pc_q <= instruction.next;
    else if (step) pc_q <= pc_q + 1'b1;

    if (wiping) {further_back_q, back_q} <= '0;
    else if (issue && op == OP_CALL) {further_back_q, back_q} <= {back_q, pc_q + 1'b1};
    else if (issue && op == OP_RETURN) back_q <= further_back_q;

    if (wiping) {bad_operand, fault} <= '0;
    else if (issue && op == OP_REQUIRE && !met) bad_operand <= 1'b1;
    else if (issue && op == OP_CONFIRM && !met) fault <= 1'b1;
  end

endmodule
