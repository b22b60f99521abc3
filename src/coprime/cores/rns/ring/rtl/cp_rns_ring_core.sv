// SPDX-License-Identifier: Apache-2.0
//
// RNS Montgomery arithmetic on a ring of functional units under one code unit.
//
// Method: Debelle, Tisserand and Bigou, "RNS Base Extension through Operand Scaling on FPGA for Large
// Integers", section IV. Channel i of each base lives in row i / UNITS of unit i mod UNITS, and a short
// last row is filled up with copies. A base extension is one inner product for each row, whose terms
// go round the ring while every unit multiplies each by a constant of its own.
//
// Latency: about 2*c*CHANNELS + 7*c + 2*UNITS cycles a multiplication, for c rows a base.
module cp_rns_ring_core
  import cp_rns_ring_pkg::*;
#(
    parameter int BITS = 16,  // of the exponent
    parameter int CHANNELS = 2,
    parameter int UNITS = 2,
    parameter bit EXP = 1'b0,  // x^e mod n
    parameter bit MONTMUL = 1'b1,  // a b / A mod n; with neither this nor EXP, a b mod n
    parameter bit CONSTANT_TIME = 1'b1,
    parameter bit PSEUDO_MERSENNE = 1'b0,
    parameter int COX_BITS = 0,  // bits of each term that the Cox units keep; 0 for OSBE, which has none
    parameter int INPUT_BEATS = 12,
    // The assembled program
    parameter int PROGRAM_LENGTH = 2,
    parameter int STEP_BITS = 2,
    parameter int CONSTANTS = 2,
    parameter logic [ROUTINES*$clog2(PROGRAM_LENGTH)-1:0] ENTRIES = '0,
    parameter logic [ROUTINES*$clog2(CONSTANTS)-1:0] FIRST_CONSTANTS = '0,
    parameter ROM_PREFIX = ""
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [23:0] s_axis_tdata,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic        s_axis_tlast,
    output logic [23:0] m_axis_tdata,
    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic        m_axis_tlast,
    output logic [ 2:0] m_axis_tuser
);

  if (UNITS < 2 || UNITS > 16 || CHANNELS < 2) begin : g_check
    $error("UNITS must be 2 to 16, and CHANNELS at least 2");
  end

  localparam int W = RESIDUE_BITS;
  localparam int BASE_ROWS = (CHANNELS + UNITS - 1) / UNITS;
  localparam int LAST_ROW_CHANNELS = CHANNELS - (BASE_ROWS - 1) * UNITS;
  // OSBE adds a row for each base in which every unit works modulo that base's last modulus.
  localparam int ROWS = 2 * BASE_ROWS + (COX_BITS > 0 ? 0 : 2);
  localparam int WORK_BITS = $clog2(3 * BASE_ROWS + 1);  // Z in both bases, one base of sums, one word
  localparam int VALUE_BITS = $clog2(2 * BASE_ROWS);
  localparam int SLOT_BITS = MONTMUL ? 1 : 2;
  localparam int OPERAND_BITS = SLOT_BITS + VALUE_BITS;

  call_t script_call;
  routine_e next_routine, routine;
  kind_e kind;
  factor_e factor;
  logic next_call, exponent_bit, last_bit, next_bit;
  logic wants_word, has_word, wants_to_send, may_send, send, hold;
  logic move, fetch, first, ends_frame, write_work, write_operand;
  logic [WORK_BITS-1:0] work_addr, write_work_addr;
  logic [OPERAND_BITS-1:0] operand_addr, write_operand_addr;
  logic [$clog2(CONSTANTS)-1:0] constant_addr;
  logic [$clog2(ROWS)-1:0] row;
  logic [W-1:0] word, ring_entry;
  logic [W-1:0] ring[UNITS];  // words move towards unit 0, and enter at the last unit

  assign send = move && kind == SEND;

  cp_rns_ring_port #(.BEATS(INPUT_BEATS)) u_port (.send_last(ends_frame), .result(ring[0]), .*);

  cp_rns_ring_script #(.EXP(EXP), .MONTMUL(MONTMUL), .CONSTANT_TIME(CONSTANT_TIME)) u_script (
      .next(next_call), .call(script_call), .*
  );

  if (EXP) begin : g_exponent
    localparam int WORD = EXPONENT_WORD_BITS;
    localparam int WORDS = (BITS + WORD - 1) / WORD;
    localparam int INDEX_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
    localparam logic [WORD-1:0] TOP_MASK = {WORD{1'b1}} >> (WORDS * WORD - BITS);

    logic clear, load, unused_exhausted, unused_zero;
    logic [INDEX_BITS-1:0] index_q;

    assign clear = routine == LOAD_KEY;
    assign load  = routine == LOAD_EXPONENT && move && kind == RECEIVE;

    always_ff @(posedge clk) begin
      if (clear) index_q <= '0;
      else if (load) index_q <= index_q + 1'b1;
    end

    cp_rns_exponent #(.BITS(BITS), .WORD_BITS(WORD), .CONSTANT_TIME(CONSTANT_TIME)) u_exponent (
        .clk, .clear, .load, .load_index(index_q),
        .load_data(index_q == INDEX_BITS'(WORDS - 1) ? word[WORD-1:0] & TOP_MASK : word[WORD-1:0]),
        .take(next_bit), .value(exponent_bit), .lowest(last_bit),
        .exhausted(unused_exhausted), .zero(unused_zero)
    );
  end else begin : g_no_exponent
    logic unused_exponent;
    assign unused_exponent = next_bit || routine == LOAD_EXPONENT || BITS == 0;
    assign exponent_bit = 1'b0;
    assign last_bit = 1'b0;
  end

  cp_rns_ring_code_unit #(
      .UNITS(UNITS), .ROW_BITS($clog2(ROWS)), .WORK_BITS(WORK_BITS), .VALUE_BITS(VALUE_BITS),
      .SLOT_BITS(SLOT_BITS), .STEP_BITS(STEP_BITS), .CONSTANT_BITS($clog2(CONSTANTS)),
      .WRITE_CYCLE(COX_BITS > 0 ? 8 : 7), .LENGTH(PROGRAM_LENGTH), .ENTRIES(ENTRIES),
      .FIRST_CONSTANTS(FIRST_CONSTANTS), .FILE({ROM_PREFIX, "program.mem"})
  ) u_code (.*);

  assign ring_entry = kind == RECEIVE ? word : kind == REPEAT ? ring[UNITS-LAST_ROW_CHANNELS] : ring[0];

  for (genvar u = 0; u < UNITS; u++) begin : g_unit
    localparam logic [15:0] DIGITS = {8'(48 + u / 10), 8'(48 + u % 10)};

    logic [W-1:0] ring_in;
    assign ring_in = u == UNITS - 1 ? ring_entry : ring[(u+1)%UNITS];

    cp_rns_ring_unit #(
        .PSEUDO_MERSENNE(PSEUDO_MERSENNE), .COX_BITS(COX_BITS), .ROWS(ROWS),
        .WORK_BITS(WORK_BITS), .OPERAND_BITS(OPERAND_BITS), .CONSTANTS(CONSTANTS),
        .CONSTANTS_FILE({ROM_PREFIX, "constants", DIGITS, ".mem"}),
        .MODULI_FILE({ROM_PREFIX, "moduli", DIGITS, ".mem"}),
        .COX_FILE({ROM_PREFIX, "cox", DIGITS, ".mem"})
    ) u_unit (
        .clk, .rst, .hold, .work_addr, .operand_addr, .constant_addr, .move, .fetch, .factor, .row, .first,
        .write_work, .write_work_addr, .write_operand, .write_operand_addr,
        .ring_in, .ring_out(ring[u])
    );
  end

endmodule
