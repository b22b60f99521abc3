// SPDX-License-Identifier: Apache-2.0
//
// Steps through the program. It issues an instruction when the units that it needs are free, and moves
// on while they work. It also keeps the present size, and the verdicts of the program's checks.
//
// Constant time is settled here, whatever the program: operands reach the flow of control through
// `data_holds` alone, which is low unless the command is `public` or `square`.
//
// Latency: at least 3 cycles from one instruction to the next.
module cp_rsa_sequencer #(
    parameter bit GUARDED = 1'b1,
    parameter int PROGRAM_WORDS = 256,
    parameter FILE = ""
) (
    input  logic                               clk,
    input  logic                               rst,
    input  logic                               wiping,
    input  logic                               is_public,
    input  logic                               is_private,
    input  logic                               is_exp,
    input  logic                               is_square,
    input  logic                               bad_frame,
    input  logic                               more_bits,
    input  logic                               last_bit,
    input  logic                               tallied,
    input  logic [                        3:1] fits,          // for each size but the full one
    input  cp_rsa_pkg::flags_t                 flags,
    input  logic                               porting,       // a frame is being read or written
    input  logic                               fetching,      // a bit of the exponent is on its way
    input  logic                               working,       // a result is not yet whole
    input  logic                               can_multiply,
    input  logic                               can_chain,     // a product of half size may start now too
    output cp_rsa_pkg::instruction_t           instruction,
    output logic [cp_rsa_pkg::REPEAT_BITS-1:0] repeats,       // how often it has been issued
    output logic [                        1:0] size,          // the size that it works at
    output logic                               issue,
    output logic                               holds,         // its test
    output logic                               bad_operand,
    output logic                               fault,
    output logic                               alarm          // a bit flipped a cycle ago
);

  import cp_rsa_pkg::*;

  localparam int ROM_BITS = $clog2(PROGRAM_WORDS);

  if (ROM_BITS > PC_BITS) begin : g_check
    $error("cp_rsa_sequencer cannot address so long a program");
  end

  logic [ROM_BITS-1:0] pc_q, back_q, further_back_q, following;
  logic [1:0] size_q;
  logic fetched_q;  // `instruction` is the one at pc_q
  logic ready_q, multiplies_q, half_q, again_q;  // these follow it by one cycle, as `holds` does
  logic free, data_holds, test_holds, met, step, calls, returns, fetches;
  logic [6:0] differs;
  logic [3:0] op, test;
  logic [1:0] need;

  cp_rom #(.WIDTH($bits(instruction_t)), .DEPTH(PROGRAM_WORDS), .LOGIC(1'b1), .FILE(FILE)) u_program (
      .clk, .read(1'b1), .addr(pc_q), .data(instruction)
  );

  assign {op, test, need, fetches} = {instruction.op, instruction.test, instruction.need, instruction.fetches};
  assign size = instruction.span == SPAN_SIZE ? size_q : SIZE_FULL;

  always_comb begin
    case (op)
      OP_MULTIPLY: free = !porting && !(fetches && fetching);
      OP_FETCH, OP_POINT, OP_WINDOW, OP_JUMP, OP_CALL, OP_RETURN: free = !porting && !fetching;
      default: free = !porting && !fetching && !working;
    endcase
  end

  assign data_holds = (is_public || is_square) && (
      (test == TEST_BIT_CLEAR && !last_bit) || (test == TEST_TOP_BIT && flags.top_bit) ||
      (test == TEST_THREE_QUARTERS && fits[SIZE_THREE_QUARTERS]) || (test == TEST_HALF && fits[SIZE_HALF]) ||
      (test == TEST_QUARTER && fits[SIZE_QUARTER]) || (test == TEST_TALLIED && tallied));

  assign test_holds = data_holds || test == TEST_ALWAYS || (test == TEST_BAD_FRAME && bad_frame) ||
      (test == TEST_MORE && more_bits) || (test == TEST_NO_MORE && !more_bits) ||
      (test == TEST_PRIVATE && is_private) || (test == TEST_EXP && is_exp) || (test == TEST_SQUARE && is_square);

  assign met = (need == NEED_ZERO && flags.zero) || (need == NEED_ODD && flags.odd) ||
      (need == NEED_NEGATIVE && flags.negative) || (need == NEED_NOT_NEGATIVE && !flags.negative);

  assign issue     = ready_q && (!multiplies_q || can_multiply || (half_q && can_chain));
  assign step      = issue && (!again_q || holds);
  assign calls     = issue && op == OP_CALL;
  assign returns   = issue && op == OP_RETURN;
  assign following = pc_q + 1'b1;

  logic [ROM_BITS-1:0] pc_d, back_d;
  logic [1:0] verdicts_d;
  logic multiplies, half, again, resizes, unused;

  assign pc_d       = op == OP_RETURN ? back_q : holds && op != OP_ADD ? instruction.next[ROM_BITS-1:0] : following;
  assign back_d     = op == OP_CALL ? following : further_back_q;
  assign verdicts_d = {bad_operand || op == OP_REQUIRE, fault || op == OP_CONFIRM};
  assign multiplies = op == OP_MULTIPLY;
  assign half       = size == SIZE_HALF;
  assign again      = (op == OP_ADD || multiplies || op == OP_FETCH) && repeats != instruction.count[REPEAT_BITS-1:0];
  assign resizes    = issue && op == OP_RESIZE;
  assign unused     = flags.twos;

  cp_rsa_state #(.WIDTH(6), .GUARDED(GUARDED)) u_steps (
      .clk, .clear(rst), .enable(1'b1), .differs(differs[0]),
      .q({fetched_q, ready_q, multiplies_q, half_q, again_q, holds}),
      .d({!step, fetched_q && !issue && free, multiplies, half, again, test_holds})
  );

  cp_rsa_state #(.WIDTH(REPEAT_BITS), .GUARDED(GUARDED)) u_repeats (
      .clk, .clear(rst || step), .enable(issue), .d(repeats + 1'b1), .q(repeats), .differs(differs[1])
  );

  cp_rsa_state #(.WIDTH(ROM_BITS), .GUARDED(GUARDED)) u_pc (
      .clk, .clear(rst), .enable(step), .d(pc_d), .q(pc_q), .differs(differs[2])
  );

  cp_rsa_state #(.WIDTH(ROM_BITS), .GUARDED(GUARDED)) u_back (
      .clk, .clear(rst || wiping), .enable(calls || returns), .d(back_d), .q(back_q), .differs(differs[3])
  );

  cp_rsa_state #(.WIDTH(ROM_BITS), .GUARDED(GUARDED)) u_further_back (
      .clk, .clear(rst || wiping), .enable(calls), .d(back_q), .q(further_back_q), .differs(differs[4])
  );

  cp_rsa_state #(.WIDTH(2), .GUARDED(GUARDED)) u_size (
      .clk, .clear(rst || wiping), .enable(resizes), .d(instruction.count[1:0]), .q(size_q), .differs(differs[5])
  );

  cp_rsa_state #(.WIDTH(2), .GUARDED(GUARDED)) u_verdicts (
      .clk, .clear(rst || wiping), .enable(issue && !met), .d(verdicts_d), .q({bad_operand, fault}),
      .differs(differs[6])
  );

  // An instruction that is not yet `fetched_q` is not used, and after a reset it may be any word.
  always_ff @(posedge clk) alarm <= GUARDED && !rst && (differs != '0 || (fetched_q && ^instruction));

`ifndef SYNTHESIS
  int depth;
  always @(posedge clk) begin
    if (rst || wiping) depth <= 0;
    else depth <= depth + int'(calls) - int'(returns);
    if (!rst && calls) assert (depth < CALL_DEPTH) else $fatal(1, "calls go too deep");
    if (!rst && returns) assert (depth > 0) else $fatal(1, "a return has no call");
  end
`endif

endmodule
