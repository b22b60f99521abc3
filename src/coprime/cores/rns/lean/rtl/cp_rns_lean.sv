// SPDX-License-Identifier: Apache-2.0
//
// Modular multiplication and exponentiation by RNS Montgomery multiplication, binary in and out.
//
// The base extension is OSBE (Debelle, Tisserand and Bigou, "RNS Base Extension through Operand
// Scaling on FPGA for Large Integers") on signed digits, which makes its two modes one operation.
// It is a matrix-vector product, so LANES bare multiply-accumulators do nearly all the work, and a
// single modular multiplier reduces each sum once and does the products between the extensions:
//
//     port -> loader -> words <-> matrix (LANES DSPs) <-> channels (3 DSPs)
//                         |          ^                       ^
//     port <- modulus <---+       sequencer <-- script --> sequencer
//
// The frame brings four lists of constants that follow from n. With CHECK_CONSTANTS the core tests them
// against n before it starts, in a fixed time, and cp_rns_lean_verdict shows that the status ok then
// means a right result. Without it they are trusted.
//
// Latency: with enough channels to keep the lanes busy, a multiplication takes
// 2 (CHANNELS ceil((CHANNELS+1) / LANES) + 16) cycles. The datasheet gives an operation's cycles.
// Only the exponent can change them, and only if CONSTANT_TIME is 0.
module cp_rns_lean #(
    parameter int BITS = 32,
    parameter bit EXP = 1'b1,  // x^e mod n
    parameter bit MONTMUL = 1'b0,  // a b / A mod n; with neither this nor EXP, a b mod n
    parameter bit CHECK_CONSTANTS = 1'b0,  // refuse constants that do not belong to n
    parameter bit CONSTANT_TIME = 1'b1,
    parameter int WINDOW = 1,  // exponent bits a multiplication; 1 unless this is a constant-time exp
    parameter int CHANNELS = 2,  // k, the moduli in each base
    parameter int LANES = 2,
    parameter int BLOCK = 1,  // 16-bit words that are converted at a time
    parameter int MATRIX_ROWS = 2,
    parameter int MATRIX_PROGRAM = 2,  // the depth and entry points of each sequencer's ROM
    parameter logic [16*cp_rns_lean_pkg::ROUTINES-1:0] MATRIX_ENTRIES = '0,
    parameter int CHANNEL_PROGRAM = 2,
    parameter logic [16*cp_rns_lean_pkg::ROUTINES-1:0] CHANNEL_ENTRIES = '0,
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

  import cp_rns_lean_pkg::*;

  localparam int BEATS = (BITS + BEAT_BITS - 1) / BEAT_BITS;
  localparam int BLOCKS = (2 * BEATS + BLOCK) / BLOCK;  // two words a beat, and one for the sign
  localparam int PLACE_BITS = $clog2(BLOCKS * BLOCK + 1);
  localparam int INDEX_BITS = $clog2(CHANNELS + 1);
  localparam int STEP_BITS = $clog2((BLOCK > CHANNELS ? BLOCK : CHANNELS) + 1);  // a vector or a block
  localparam int BEAT_INDEX_BITS = BEATS > 1 ? $clog2(BEATS) : 1;
  localparam int SUM_BITS = 2 * RESIDUE_BITS - 1 + INDEX_BITS;  // derived in cp_rns_lean_matrix

  if (CHANNELS < 2 || CHANNELS > 255 || LANES < 2 || LANES > 64) begin : g_check_sizes
    $error("CHANNELS must be 2 to 255, and LANES 2 to 64");
  end

  // ---- The input frame ----

  logic in_valid, in_top, loaded, bad_frame, sent;
  segment_e in_segment;
  logic [INDEX_BITS-1:0] in_index;
  logic [BEAT_BITS-1:0] in_data;
  logic in_constant, in_key, in_base_b, in_modulus, in_second, in_factor;

  cp_rns_lean_loader #(.BITS(BITS), .CHANNELS(CHANNELS)) u_loader (
      .clk, .rst, .s_axis_tdata, .s_axis_tvalid, .s_axis_tready, .s_axis_tlast, .resume(sent),
      .valid(in_valid), .segment(in_segment), .index(in_index), .top(in_top), .data(in_data),
      .loaded, .bad_frame
  );

  assign in_constant = in_valid && in_segment < SEGMENT_MODULUS;
  assign in_key      = in_segment == SEGMENT_KEY_A || in_segment == SEGMENT_KEY_B;
  assign in_base_b   = in_segment == SEGMENT_KEY_B || in_segment == SEGMENT_SQUARE_B;
  assign in_modulus  = in_valid && in_segment == SEGMENT_MODULUS;
  assign in_second   = in_segment == SEGMENT_SECOND;
  assign in_factor   = in_valid && (in_segment == SEGMENT_FIRST || (in_second && !EXP));

  // ---- Control ----

  logic start, matrix_busy, channel_busy, done, second, of_modulus;
  logic [2:0] routine;
  logic [WINDOW:0] current, other, result;
  logic [PLACE_BITS-1:0] block;
  logic take, exponent_bit, lowest, exhausted, zero;

  cp_rns_lean_script #(
      .BITS(BITS), .EXP(EXP), .MONTMUL(MONTMUL), .CHECK_CONSTANTS(CHECK_CONSTANTS),
      .CONSTANT_TIME(CONSTANT_TIME), .WINDOW(WINDOW), .BLOCK(BLOCK), .BLOCKS(BLOCKS), .PLACE_BITS(PLACE_BITS)
  ) u_script (
      .clk, .rst, .loaded, .done, .busy(matrix_busy || channel_busy), .start, .routine,
      .current, .other, .result, .second, .modulus(of_modulus), .block,
      .take, .exponent_bit, .lowest, .exhausted, .zero
  );

  if (EXP) begin : g_exponent
    // The script's first `take` drops the leading one, which in constant time is imagined.
    cp_rns_exponent #(
        .BITS(BITS), .WORD_BITS(BEAT_BITS), .CONSTANT_TIME(CONSTANT_TIME), .TOP(BITS)
    ) u_exponent (
        .clk, .clear(rst || sent), .load(in_valid && in_second), .load_index(BEAT_INDEX_BITS'(in_index)),
        .load_data(in_data), .take, .value(exponent_bit), .lowest, .exhausted, .zero
    );
  end else begin : g_no_exponent
    logic unused_take;
    assign unused_take = take;
    assign {exponent_bit, lowest, exhausted, zero} = '0;
  end

  logic matrix_valid, matrix_ending, channel_valid, unused_channel_ending;
  logic [STEP_BITS-1:0] matrix_step, channel_step;
  matrix_job_t matrix_job;
  channel_job_t channel_job;

  cp_rns_lean_sequencer #(
      .JOB_BITS($bits(matrix_job_t)), .DEPTH(MATRIX_PROGRAM), .ENTRIES(MATRIX_ENTRIES),
      .STEP_BITS(STEP_BITS), .FILE({ROM_PREFIX, "matrix_program.mem"})
  ) u_matrix_sequencer (
      .clk, .rst, .start, .routine, .busy(matrix_busy),
      .valid(matrix_valid), .ending(matrix_ending), .step(matrix_step), .job(matrix_job)
  );

  cp_rns_lean_sequencer #(
      .JOB_BITS($bits(channel_job_t)), .DEPTH(CHANNEL_PROGRAM), .ENTRIES(CHANNEL_ENTRIES),
      .STEP_BITS(STEP_BITS), .FILE({ROM_PREFIX, "channel_program.mem"})
  ) u_channel_sequencer (
      .clk, .rst, .start, .routine, .busy(channel_busy),
      .valid(channel_valid), .ending(unused_channel_ending), .step(channel_step), .job(channel_job)
  );

  // ---- Arithmetic ----

  logic [$clog2(LANES)-1:0] lane;
  logic [SUM_BITS-1:0] sum;
  logic [WORD_BITS-1:0] word;
  logic emit, emit_first, digit_write, value_valid, bad_constants;
  logic [INDEX_BITS:0] digit_addr;
  test_e test;
  residue_t value;

  cp_rns_lean_matrix #(
      .CHANNELS(CHANNELS), .LANES(LANES), .BLOCK(BLOCK), .ROWS(MATRIX_ROWS), .SUM_BITS(SUM_BITS),
      .STEP_BITS(STEP_BITS), .ROM_PREFIX(ROM_PREFIX)
  ) u_matrix (
      .clk, .rst, .valid(matrix_valid), .ending(matrix_ending), .step(matrix_step), .job(matrix_job),
      .word, .digit_write, .digit_addr, .digit_data(value), .lane, .sum
  );

  cp_rns_lean_channels #(
      .CHANNELS(CHANNELS), .LANES(LANES), .WINDOW(WINDOW), .CHECK_CONSTANTS(CHECK_CONSTANTS),
      .SUM_BITS(SUM_BITS), .STEP_BITS(STEP_BITS), .ROM_PREFIX(ROM_PREFIX)
  ) u_channels (
      .clk, .rst, .valid(channel_valid), .step(channel_step), .job(channel_job),
      .current, .other, .result,
      .load(in_constant), .load_key(in_key), .load_addr({in_base_b, in_index}),
      .load_data(in_data[RESIDUE_BITS-1:0]),
      .lane, .sum, .emit, .emit_first, .digit_write, .digit_addr, .value_valid, .test, .value
  );

  if (CHECK_CONSTANTS) begin : g_verdict
    cp_rns_lean_verdict u_verdict (
        .clk, .clear(loaded), .valid(value_valid), .test, .difference(value), .refused(bad_constants)
    );
  end else begin : g_trust
    logic unused_test;
    assign unused_test = value_valid && test != TEST_NONE;
    assign bad_constants = 1'b0;
  end

  // ---- The binary side, and the output frame ----

  logic sending, negative;
  logic [BEAT_INDEX_BITS-1:0] read_index, send_index;
  logic [BEAT_BITS-1:0] modulus, beat;

  cp_rns_lean_words #(
      .BEATS(BEATS), .OPERANDS(EXP ? 1 : 2), .PLACE_BITS(PLACE_BITS), .SUM_BITS(SUM_BITS)
  ) u_words (
      .clk, .rst,
      .load(in_factor), .load_second(in_second), .load_index(BEAT_INDEX_BITS'(in_index)), .load_data(in_data),
      .second, .of_modulus(CHECK_CONSTANTS && of_modulus), .block, .step(PLACE_BITS'(matrix_step)), .word,
      .emit, .emit_first, .sum,
      .read_index, .modulus, .sending, .send_index, .beat, .negative
  );

  cp_rns_lean_modulus #(.BEATS(BEATS), .CHECK_CONSTANTS(CHECK_CONSTANTS)) u_modulus (
      .clk, .rst,
      .load(in_modulus), .check(in_factor),
      .load_index(BEAT_INDEX_BITS'(in_index)), .load_top(in_top), .load_data(in_data),
      .bad_frame, .bad_constants, .read_index, .modulus,
      .send(done), .sending, .send_index, .beat, .negative, .sent,
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

endmodule
