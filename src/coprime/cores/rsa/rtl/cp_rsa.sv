// SPDX-License-Identifier: Apache-2.0
//
// RSA from the key alone: x^e mod n for a public or a secret e, and the private operation by the
// Chinese remainder theorem, whose result is checked before it leaves.
//
// Method: word-serial Montgomery products (Montgomery, "Modular multiplication without trial
// division") on a chain of LANES multipliers, and a word-serial adder that derives each modulus's
// constants. A program drives both; its listing comes with the bundle. It starts by wiping every
// memory and register, and goes back there after each frame.
//
//   s_axis --> cp_rsa_loader --> cp_rsa_datapath --> cp_rsa_unloader --> m_axis
//                                  ^         |
//                     cp_rsa_sequencer <-- cp_rsa_exponent
//
// Frames: a header and the operands, 32 bits a beat and lowest first; then the result.
// Latency: see the datasheet. That of `private` and `exp` follows from the parameters and the header.
module cp_rsa #(
    parameter int BITS = 2048,  // the longest n
    parameter int PRIME_BITS = 1040,  // the longest p or q
    parameter bit PUBLIC_ONLY = 1'b0,
    parameter int LANES = 32,
    parameter int WORD = 24,  // the unsigned widths of a multiplier's two ports
    parameter int DIGIT = 17,
    // A number modulo n: its words, the highest that n may fill, and the passes of a product.
    parameter int FULL_WORDS = 91,
    parameter int FULL_TOP = 88,
    parameter int FULL_PASSES = 8,
    // The same modulo a prime.
    parameter int HALF_WORDS = 46,
    parameter int HALF_TOP = 43,
    parameter int HALF_PASSES = 4,
    parameter int ADDR_BITS = 11,  // of the register file
    parameter logic [1023:0] BASES = '0,  // the address of register i's lowest word is at [16 i +: 16]
    parameter bit DISTRIBUTED = 1'b1,  // keep the three memories of one number each in LUTs
    parameter int PROGRAM_WORDS = 256,
    parameter ROM_PREFIX = ""
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [31:0] s_axis_tdata,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic        s_axis_tlast,
    output logic [31:0] m_axis_tdata,
    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic        m_axis_tlast,
    output logic [ 2:0] m_axis_tuser
);

  import cp_rsa_pkg::*;

  if (WORD < EXPONENT_WORD || WORD > 31 || FULL_TOP + 2 > FULL_WORDS || HALF_WORDS > FULL_WORDS) begin : g_check
    $error("cp_rsa needs a WORD of 16 to 31 bits, a word above the top one, and no prime longer than n");
  end

  localparam int STEP = WORD % 8 == 0 ? 8 : WORD % 2 == 0 ? 2 : 1;  // bits recut in a cycle at the ports
  localparam int BEATS = (BITS + 31) / 32;
  localparam int BEAT_BITS = BEATS > 2 ? $clog2(BEATS) : 1;
  localparam int POINTER_BITS = BEAT_BITS + 5;

  instruction_t instruction;
  flags_t flags;
  logic [REGISTER_BITS-1:0] source_register, target_register;
  logic [ADDR_BITS-1:0] base_of[2**REGISTER_BITS];
  logic [WINDOW_BITS-1:0] window;
  logic [BEAT_BITS-1:0] e_last;
  logic [POINTER_BITS-5:0] exponent_offset;
  logic [$clog2(FULL_WORDS)-1:0] output_offset;
  logic [WORD-1:0] input_word, source;
  logic [2:0] status;
  logic issue, wiping, loading, unloading, fetching, reading, writing, can_multiply, input_valid, more_bits;
  logic is_public, is_private, is_exp, bad_frame, too_long, bad_operand, fault, in_range, unused;

  assign unused = ^{instruction.test, instruction.need, instruction.next, instruction.count};  // the sequencer's

  logic start_sum, start_product, start_header, start_input, start_finish, start_output, point, fetch, half;

  assign start_sum     = issue && instruction.op == OP_ADD;
  assign start_product = issue && instruction.op == OP_MULTIPLY;
  assign start_header  = issue && instruction.op == OP_HEADER;
  assign start_input   = issue && instruction.op == OP_INPUT;
  assign start_finish  = issue && instruction.op == OP_FINISH;
  assign start_output  = issue && instruction.op == OP_OUTPUT;
  assign point         = issue && instruction.op == OP_POINT;
  assign fetch         = issue && instruction.op == OP_FETCH;
  assign half          = instruction.size == SIZE_HALF;

  // A table's first entry has a number that is a multiple of 16.
  assign source_register = instruction.source | (instruction.indexed ? REGISTER_BITS'(window) : '0);
  assign target_register = instruction.target;

  for (genvar i = 0; i < 2 ** REGISTER_BITS; i++) begin : g_register
    assign base_of[i] = BASES[BASE_PITCH*i+:ADDR_BITS];
  end

  assign in_range = !bad_frame && !too_long && !bad_operand && !fault;

  always_comb begin
    if (bad_frame) status = cp_status_pkg::STATUS_BAD_FRAME;
    else if (too_long || bad_operand) status = cp_status_pkg::STATUS_BAD_OPERAND;
    else if (fault) status = cp_status_pkg::STATUS_FAULT;
    else status = cp_status_pkg::STATUS_OK;
  end

  cp_rsa_sequencer #(.PROGRAM_WORDS(PROGRAM_WORDS), .FILE({ROM_PREFIX, "program.mem"})) u_sequencer (
      .clk, .rst, .wiping, .is_public, .is_private, .is_exp, .bad_frame, .more_bits, .last_bit(window[0]),
      .flags, .porting(loading || unloading), .fetching, .reading, .writing, .can_multiply, .instruction,
      .issue, .bad_operand, .fault
  );

  cp_rsa_loader #(
      .BITS(BITS), .PRIME_BITS(PRIME_BITS), .WORD(WORD), .STEP(STEP), .BEAT_BITS(BEAT_BITS),
      .PUBLIC_ONLY(PUBLIC_ONLY)
  ) u_loader (
      .clk, .rst, .wiping, .s_axis_tdata, .s_axis_tvalid, .s_axis_tready, .s_axis_tlast, .start_header,
      .start_operand(start_input), .start_finish, .half, .sized(instruction.sized),
      .exponent(instruction.exponent), .busy(loading), .word_valid(input_valid), .word(input_word),
      .is_public, .is_private, .is_exp, .e_last, .bad_frame, .too_long
  );

  cp_rsa_exponent #(.POINTER_BITS(POINTER_BITS)) u_exponent (
      .clk, .rst, .wiping, .point, .fetch, .fresh(instruction.fresh),
      .top_bit(instruction.sized ? {e_last, 5'd31} : instruction.count[POINTER_BITS-1:0]),
      .word(source[WORD-1-:EXPONENT_WORD]), .offset(exponent_offset), .busy(fetching), .more(more_bits), .window
  );

  cp_rsa_datapath #(
      .WORD(WORD), .DIGIT(DIGIT), .LANES(LANES), .ADDR_BITS(ADDR_BITS), .FULL_WORDS(FULL_WORDS),
      .FULL_TOP(FULL_TOP), .FULL_PASSES(FULL_PASSES), .HALF_WORDS(HALF_WORDS), .HALF_TOP(HALF_TOP),
      .HALF_PASSES(HALF_PASSES), .DISTRIBUTED(DISTRIBUTED)
  ) u_datapath (
      .clk, .rst, .start_sum, .start_product, .start_input, .start_peek(fetch || start_output),
      .size(instruction.size), .left(instruction.left), .right(instruction.right), .stores(instruction.stores),
      .to_m(instruction.to_m), .source_base(base_of[source_register]), .target_base(base_of[target_register]),
      .offset(unloading ? ADDR_BITS'(output_offset) : ADDR_BITS'(exponent_offset)), .input_valid, .input_word,
      .in_range, .source, .flags, .reading, .writing, .can_multiply, .wiping
  );

  cp_rsa_unloader #(.BEATS(BEATS), .WORD(WORD), .STEP(STEP), .OFFSET_BITS($clog2(FULL_WORDS))) u_unloader (
      .clk, .rst, .wiping, .start(start_output), .one_beat(!(is_public || is_private || is_exp)), .status,
      .word(source), .offset(output_offset), .busy(unloading), .m_axis_tdata, .m_axis_tvalid, .m_axis_tready,
      .m_axis_tlast, .m_axis_tuser
  );

endmodule
