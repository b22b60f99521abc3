// SPDX-License-Identifier: Apache-2.0
//
// RSA from the key alone: x^e mod n for a public or a secret e, x^(2^t) mod n, and the private operation
// by the Chinese remainder theorem, whose result is checked before it leaves.
//
// Method: word-serial Montgomery products (Montgomery, "Modular multiplication without trial
// division") on a chain of LANES multipliers, and a word-serial adder that derives each modulus's
// constants. A program drives both; its listing comes with the bundle. It starts by wiping every
// memory and register, and goes back there after each frame.
//
//   s_axis --> cp_rsa_loader --> cp_rsa_datapath --> cp_rsa_unloader --> m_axis
//                                  ^         |
//                     cp_rsa_sequencer <-- cp_rsa_exponent, cp_rsa_tally
//
// Once its operands are stored, no single flipped bit makes `private` answer ok with a wrong result:
//
//  - Each register that decides which instruction runs, where a result is written, what a check found or
//    what the port sends is a cp_rsa_state, with a twin. The instruction has a parity bit. A flip there
//    raises an alarm in the next cycle, which is the first in which it could reach the port's register.
//    Nothing is ok from then until a wipe starts.
//  - So the program runs as it is written, and no word is written outside its target. Any other register
//    can only spoil the numbers that pass. The program stores r, checks that the stored r is in [0, n)
//    and that its e-th power is x, and sends those very words.
//  - That check cannot see a change in x, or one in r after it. The last instructions before the output
//    read x, n and r once more, with their parity.
//
// What is left is one bit of r: in memory after that last reading, or in the registers on the way out.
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
    // For size i, at [16 i +: 16]: the words of a number, the passes of a product, and the top word,
    // which holds the bit below the ceiling in the place in which n's highest word holds bit BITS - 1.
    parameter logic [63:0] WORDS = {16'd34, 16'd46, 16'd68, 16'd91},
    parameter logic [63:0] PASSES = {16'd3, 16'd4, 16'd6, 16'd8},
    parameter logic [63:0] TOPS = {16'd32, 16'd44, 16'd66, 16'd89},
    parameter bit LOOPS = 1'b1,  // products of half size go round the chain without a memory between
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

  localparam bit GUARDED = !PUBLIC_ONLY;
  localparam int STEP = WORD % 8 == 0 ? 8 : WORD % 2 == 0 ? 2 : 1;  // bits recut in a cycle at the ports
  localparam int BEATS = (BITS + 31) / 32;
  localparam int BEAT_BITS = BEATS > 2 ? $clog2(BEATS) : 1;
  localparam int POINTER_BITS = BEAT_BITS + 5;
  localparam int EXPONENT_AT = POINTER_BITS - 4;  // e is at address 0, and a prime's exponent at 2^EXPONENT_AT

  if (WORD < EXPONENT_WORD || WORD > 31 || ADDR_BITS <= EXPONENT_AT) begin : g_check
    $error("cp_rsa needs a WORD of 16 to 31 bits, and room for an exponent");
  end

  instruction_t instruction;
  destination_t destination;
  flags_t flags;
  logic [REGISTER_BITS-1:0] window_source, target;
  logic [REPEAT_BITS-1:0] repeats;
  logic [ADDR_BITS-1:0] source_base;
  logic [BEAT_BITS-1:0] e_last;
  logic [EXPONENT_AT:0] exponent_address;
  logic [WORD-1:0] input_word, source;
  logic [3:1] fits;
  logic [2:0] status;
  logic [1:0] size;
  logic issue, holds, wiping, loading, unloading, fetching, working, can_multiply, can_chain, peeking;
  logic input_valid, next_word, more_bits, last_bit, tallied, is_public, is_private, is_exp, is_square;
  logic bad_frame, too_long, bad_operand, fault, damaged, in_range, unused;

  assign unused = ^{instruction, repeats, source_base};  // the sequencer and the datapath use the rest

  logic start_sum, start_product, start_header, start_input, start_finish, start_output, point, fetch, window;

  assign start_sum     = issue && instruction.op == OP_ADD && !holds;
  assign start_product = issue && instruction.op == OP_MULTIPLY;
  assign start_header  = issue && instruction.op == OP_HEADER;
  assign start_input   = issue && instruction.op == OP_INPUT;
  assign start_finish  = issue && instruction.op == OP_FINISH;
  assign start_output  = issue && instruction.op == OP_OUTPUT;
  assign point         = issue && instruction.op == OP_POINT;
  assign window        = issue && instruction.op == OP_WINDOW;
  assign fetch         = issue && (instruction.op == OP_FETCH || (instruction.fetches && repeats[2:0] != '0));

  logic of_prime, second_exponent;

  assign of_prime = PUBLIC_ONLY ? 1'b0 : instruction.span == SPAN_PRIME;
  assign second_exponent = PUBLIC_ONLY ? 1'b0 : source_base[EXPONENT_AT];
  assign target = instruction.target | (instruction.tabled ? REGISTER_BITS'(repeats[3:0]) : '0);
  assign destination = {target, instruction.stores, instruction.to_m, instruction.span == SPAN_ALL, size};

  // ---- The status ----

  logic [3:0] alarms;
  logic alarmed, doubt_q;

  assign alarmed = alarms != '0;

  // A flip that starts a wipe raises its alarm after that, so the doubt outlasts any wipe but a sound one.
  always_ff @(posedge clk) begin
    if (rst) doubt_q <= 1'b0;
    else if (alarmed) doubt_q <= GUARDED;
    else if (start_sum && destination.all) doubt_q <= 1'b0;
  end

  assign in_range = !bad_frame && !too_long && !bad_operand && !fault;

  always_comb begin
    if (doubt_q) status = cp_status_pkg::STATUS_FAULT;
    else if (bad_frame) status = cp_status_pkg::STATUS_BAD_FRAME;
    else if (too_long || bad_operand) status = cp_status_pkg::STATUS_BAD_OPERAND;
    else if (PUBLIC_ONLY ? 1'b0 : fault || damaged) status = cp_status_pkg::STATUS_FAULT;
    else status = cp_status_pkg::STATUS_OK;
  end

  // ---- The units ----

  cp_rsa_sequencer #(
      .GUARDED(GUARDED), .PROGRAM_WORDS(PROGRAM_WORDS), .FILE({ROM_PREFIX, "program.mem"})
  ) u_sequencer (
      .clk, .rst, .wiping, .is_public, .is_private, .is_exp, .is_square, .bad_frame, .more_bits, .last_bit,
      .tallied, .fits, .flags, .porting(loading || unloading), .fetching, .working, .can_multiply, .can_chain,
      .instruction, .repeats, .size, .issue, .holds, .bad_operand, .fault, .alarm(alarms[0])
  );

  cp_rsa_loader #(
      .BITS(BITS), .PRIME_BITS(PRIME_BITS), .WORD(WORD), .STEP(STEP), .BEAT_BITS(BEAT_BITS),
      .PUBLIC_ONLY(PUBLIC_ONLY)
  ) u_loader (
      .clk, .rst, .wiping, .s_axis_tdata, .s_axis_tvalid, .s_axis_tready, .s_axis_tlast, .start_header,
      .start_operand(start_input), .start_finish, .half(of_prime), .sized(instruction.sized),
      .exponent(instruction.exponent), .busy(loading), .word_valid(input_valid), .word(input_word), .is_public,
      .is_private, .is_exp, .is_square, .e_last, .bad_frame, .too_long, .alarm(alarms[1])
  );

  cp_rsa_exponent #(.WINDOWS(!PUBLIC_ONLY), .POINTER_BITS(POINTER_BITS)) u_exponent (
      .clk, .rst, .wiping, .point, .fetch, .window, .products(instruction.count[2:0]), .repeats(repeats[2:0]),
      .top_bit({second_exponent, instruction.sized ? {e_last, 5'd31} : instruction.count[POINTER_BITS-1:0]}),
      .table_at(instruction.source[REGISTER_BITS-1:4]), .address(exponent_address), .peeking,
      .word(source[WORD-1-:EXPONENT_WORD]), .busy(fetching), .more(more_bits), .last_bit, .source(window_source)
  );

  cp_rsa_tally u_tally (
      .clk, .wiping, .accept(s_axis_tvalid && s_axis_tready), .beat(s_axis_tdata),
      .count(issue && instruction.tallies), .tallied
  );

  cp_rsa_datapath #(
      .GUARDED(GUARDED), .WORD(WORD), .DIGIT(DIGIT), .LANES(LANES), .SPLIT((BITS - 1) % WORD + 1), .WORDS(WORDS),
      .PASSES(PASSES), .TOPS(TOPS), .LOOPS(LOOPS), .ADDR_BITS(ADDR_BITS), .BASES(BASES), .DISTRIBUTED(DISTRIBUTED)
  ) u_datapath (
      .clk, .rst, .start_sum, .start_product, .start_input, .start_output, .left(instruction.left),
      .right(instruction.right), .source_register(instruction.windowed ? window_source : instruction.source),
      .destination, .exponent_address(ADDR_BITS'(exponent_address)), .unloading, .next_word, .input_valid,
      .input_word, .in_range, .source_base, .source, .peeking, .flags, .fits, .working, .can_multiply, .can_chain,
      .wiping, .damaged, .alarm(alarms[2])
  );

  cp_rsa_unloader #(.GUARDED(GUARDED), .BEATS(BEATS), .WORD(WORD), .STEP(STEP)) u_unloader (
      .clk, .rst, .wiping, .start(start_output), .one_beat(!(is_public || is_private || is_exp || is_square)),
      .status, .alarmed, .doubt(doubt_q), .word(source), .next_word, .busy(unloading), .alarm(alarms[3]),
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

endmodule
