// SPDX-License-Identifier: Apache-2.0
//
// Scalar multiplication, ECDSA or X25519 on one curve, in constant time.
//
// Method: a program drives one adder and one Montgomery multiplier over 64 registers. The program is
// scheduled when the core is generated, so nothing stalls and nothing branches on data. A value is a
// signed integer of CHUNKS chunks, which an instruction handles one a cycle, the lowest first.
//
//   ports <--> cp_ecc_frames <--> cp_ecc_registers --a, b--> cp_ecc_multiplier
//                  | start           ^     ^           |           | product
//            cp_ecc_sequencer -------+     +-- sum -- cp_ecc_alu <-+
//
// The program's formulas are those of Renes, Costello and Batina, "Complete addition formulas for
// prime order elliptic curves", or the ladder of RFC 7748.
//
// Frames: a beat with the command, then WORDS beats for each operand; WORDS beats for each result.
// Latency: fixed for each command by its program. After each frame, and after a reset, the program at
// address 0 overwrites all state with zeros before the next frame is accepted.
module cp_ecc #(
    parameter bit X25519 = 1'b0,  // 1: the x25519 command alone; 0: the other four
    parameter int WORDS = 1,  // beats of an operand
    parameter int CHUNK_BITS = 32,  // width of the adder and the memories: 32 or 64
    parameter int CHUNKS = 4,
    parameter int SCALAR_BIT = 8,  // the bit that OP_SHIFT takes
    parameter int PROGRAM_WORDS = 1024,
    // cp_ecc_multiplier explains the rest.
    parameter int VALUE_BITS = 20,
    parameter int DIGIT_BITS = 4,
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter int DIGITS_P = 6,
    parameter int DIGITS_N = 6,
    parameter logic [VALUE_BITS-1:0] FOLD_P = 1,
    parameter logic [VALUE_BITS-1:0] FOLD_N = 1,
    parameter logic [VALUE_BITS-1:0] LIFT_P = 1,
    parameter logic [VALUE_BITS-1:0] LIFT_N = 1,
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

  localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS);
  localparam int WORD_INDEX_BITS = CHUNK_INDEX_BITS + CHUNK_BITS / 64;

  if (CHUNK_BITS != 32 && CHUNK_BITS != 64) begin : g_check_width
    $error("cp_ecc needs CHUNK_BITS of 32 or 64");
  end
  // With four chunks, the first is written just as the next instruction reads it.
  if (CHUNKS < 4 || CHUNKS * CHUNK_BITS < 32 * WORDS + 2) begin : g_check_chunks
    $error("cp_ecc needs at least 4 CHUNKS, which hold an operand and two more bits");
  end

  logic start, done, storing, fetching, issuing, indexed, use_order, write, multiply;
  logic [2:0] entry, status, port_register;
  logic [3:0] op;
  logic [31:0] port_data;
  logic [cp_ecc_pkg::REGISTER_BITS-1:0] dst, a_number, write_number;
  logic [cp_ecc_pkg::REGISTER_BITS:0] b_number;
  logic [cp_ecc_pkg::COMB_BITS-1:0] digit;
  logic [WORD_INDEX_BITS-1:0] port_word;
  logic [CHUNK_INDEX_BITS-1:0] chunk, write_chunk;
  logic [CHUNK_BITS-1:0] a, b, sum;
  logic [CHUNKS*CHUNK_BITS-1:0] product_low, product_high;

  cp_ecc_frames #(.X25519(X25519), .WORDS(WORDS), .WORD_INDEX_BITS(WORD_INDEX_BITS)) u_frames (
      .clk, .rst, .code(s_axis_tdata[7:0]), .s_axis_tvalid, .s_axis_tready, .s_axis_tlast,
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser,
      .storing, .fetching, .port_register, .port_word, .port_data, .start, .entry, .done, .status
  );

  cp_ecc_sequencer #(
      .CHUNKS(CHUNKS), .PROGRAM_WORDS(PROGRAM_WORDS), .FILE({ROM_PREFIX, "program.mem"})
  ) u_sequencer (
      .clk, .rst, .start, .entry, .done,
      .issuing, .chunk, .op, .dst, .a_number, .b_number, .indexed, .use_order
  );

  cp_ecc_registers #(
      .CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS), .FILE({ROM_PREFIX, "constants.mem"})
  ) u_registers (
      .clk, .issuing, .chunk, .a_number, .b_number, .indexed, .digit, .a, .b,
      .write, .write_number, .write_chunk, .sum,
      .storing, .fetching, .port_register, .port_word, .beat(s_axis_tdata), .port_data
  );

  cp_ecc_alu #(.CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS), .SCALAR_BIT(SCALAR_BIT)) u_alu (
      .clk, .rst, .start, .issuing, .chunk, .op, .dst, .a, .b, .multiply, .product_low, .product_high,
      .write, .write_number, .write_chunk, .sum, .digit, .status
  );

  cp_ecc_multiplier #(
      .CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS), .VALUE_BITS(VALUE_BITS),
      .DIGIT_BITS(DIGIT_BITS), .LIMB_BITS(LIMB_BITS), .CELLS(CELLS), .PASSES(PASSES),
      .DIGITS_P(DIGITS_P), .DIGITS_N(DIGITS_N),
      .FOLD_P(FOLD_P), .FOLD_N(FOLD_N), .LIFT_P(LIFT_P), .LIFT_N(LIFT_N)
  ) u_multiplier (
      .clk, .rst, .use_order, .a, .b, .multiply, .product_low, .product_high
  );

endmodule
