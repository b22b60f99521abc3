// SPDX-License-Identifier: Apache-2.0
//
// The registers and the constants. Each of the two read ports has its own copy of the registers, in
// banks of 32 bits so that a beat can be stored by itself.
//
// Chunk c of register i is word c REGISTERS + i. Chunk c of constant i is word i of a row, which starts
// where entry c of the ring's CONSTANT_ROWS says. A table starts at a multiple of its size.
// A look-up puts a secret digit on the address lines. It takes the same cycle as any other read.
//
// Flipped bits: each 32 bits are stored under their parity and their residue modulo 3, in bits that block
// RAMs have to spare. These go with the data to the adder and the multiplier, which check them.
//
// Latency: 1 cycle to read. A chunk can be read in the cycle after it is written.
module cp_ecc_registers #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    parameter int REGISTERS = 64,
    parameter int RINGS = 1,
    parameter int CONSTANT_WORDS = 512,
    parameter logic [RINGS*CHUNKS*16-1:0] CONSTANT_ROWS = '0,
    parameter FILE = "",
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS),
    localparam int WORD_INDEX_BITS = CHUNK_INDEX_BITS + CHUNK_BITS / 64
) (
    input  logic                                 clk,
    input  logic                                 clear,
    // The instruction's operands
    input  logic [                    RINGS-1:0] ring,
    input  logic                                 issuing,
    input  logic [         CHUNK_INDEX_BITS-1:0] chunk,
    input  logic [                          4:0] op,
    input  logic [cp_ecc_pkg::REGISTER_BITS-1:0] a_number,
    input  logic [  cp_ecc_pkg::CONSTANT_BITS:0] b_number,
    input  logic [   cp_ecc_pkg::INDEX_BITS-1:0] digit,
    output logic [               CHUNK_BITS-1:0] a,
    output logic [               CHUNK_BITS-1:0] b,
    output logic [                          1:0] a_residue,      // as they were stored, a cycle after a and b
    output logic [                          1:0] b_residue,
    output logic                                 b_parity,
    // Its result
    input  logic                                 write,
    input  logic [cp_ecc_pkg::REGISTER_BITS-1:0] write_number,
    input  logic [         CHUNK_INDEX_BITS-1:0] write_chunk,
    input  logic [               CHUNK_BITS-1:0] sum,
    output logic [                          1:0] sum_residue,    // a cycle later, whether or not it is written
    // The ports, while no program runs
    input  logic                                 receiving,
    input  logic                                 storing,        // only while `receiving`
    input  logic                                 sealed,
    input  logic [                          2:0] port_register,
    input  logic [          WORD_INDEX_BITS-1:0] port_word,
    input  logic [                         31:0] beat,
    output logic [                         31:0] port_data,
    output logic                                 alarm
);
  import cp_ecc_pkg::*;
  import cp_ecc_mod3_pkg::*;

  localparam int BANKS = CHUNK_BITS / 32;
  localparam int CODED_BITS = 35;  // parity, residue, data
  localparam int DEPTH = CHUNKS * REGISTERS;
  localparam int ADDR_BITS = $clog2(DEPTH);
  localparam int ROM_ADDR_BITS = $clog2(CONSTANT_WORDS);

  // ---- Addresses ----

  logic [ADDR_BITS-1:0] rows[2**CHUNK_INDEX_BITS];
  logic [ADDR_BITS-1:0] a_addr, b_addr, write_addr;
  logic [ROM_ADDR_BITS-1:0] constant_rows[2**CHUNK_INDEX_BITS];
  logic [CHUNKS*16-1:0] ring_rows;
  logic [CHUNK_INDEX_BITS-1:0] port_chunk;
  logic [CONSTANT_BITS-1:0] b_entry;
  logic upper_bank, is_constant, differs, unused_high_bits;

  cp_ecc_pick #(.WIDTH(CHUNKS * 16), .RINGS(RINGS), .TABLE(CONSTANT_ROWS)) u_rows (.ring, .entry(ring_rows));

  for (genvar c = 0; c < 2 ** CHUNK_INDEX_BITS; c++) begin : g_row
    assign rows[c]          = ADDR_BITS'(c * REGISTERS);
    assign constant_rows[c] = ring_rows[16*(c < CHUNKS ? c : 0)+:ROM_ADDR_BITS];
  end

  assign upper_bank = BANKS == 2 && port_word[0];
  assign port_chunk = port_word[WORD_INDEX_BITS-1-:CHUNK_INDEX_BITS];
  assign b_entry = b_number[CONSTANT_BITS-1:0] |
      (op == OP_LOOK_UP || op == OP_LOOK_UP_PM ? CONSTANT_BITS'(digit) : '0);
  assign a_addr = rows[sealed ? port_chunk : chunk] + (sealed ? ADDR_BITS'(port_register) : ADDR_BITS'(a_number));
  assign b_addr = rows[chunk] + ADDR_BITS'(b_entry[REGISTER_BITS-1:0]);
  assign write_addr = rows[receiving ? port_chunk : write_chunk] +
      (receiving ? ADDR_BITS'(port_register) : ADDR_BITS'(write_number));
  assign unused_high_bits = ^{ring_rows, b_entry, a_number, write_number};

  // ---- Memories ----

  logic [BANKS*CODED_BITS-1:0] constant;
  logic [3:0] a_residues, b_residues, sum_residues;
  logic [BANKS-1:0] b_parities;
  logic [1:0] beat_residue;

  cp_rom #(.WIDTH(BANKS * CODED_BITS), .DEPTH(CONSTANT_WORDS), .FILE(FILE)) u_constants (
      .clk, .read(issuing), .addr(constant_rows[chunk] + ROM_ADDR_BITS'(b_entry)), .data(constant)
  );

  cp_guarded u_is_constant (.clk, .clear, .enable(1'b1), .d(b_number[CONSTANT_BITS]), .q(is_constant), .differs);

  always_ff @(posedge clk) alarm <= !clear && differs;

  cp_ecc_residue u_beat (.number(beat), .residue(beat_residue));

  for (genvar i = 0; i < BANKS; i++) begin : g_bank
    logic bank_write;
    logic [1:0] residue;
    logic [6:0] codes_q;
    logic [CODED_BITS-1:0] written, b_register, b_coded;
    logic [CODED_BITS-2:0] a_coded;

    cp_ecc_residue u_sum (.number(sum[32*i+:32]), .residue);

    assign bank_write = receiving ? storing && upper_bank == (i == 1) : write && !sealed;
    assign written = receiving ? {^beat, beat_residue, beat} : {^sum[32*i+:32], residue, sum[32*i+:32]};

    cp_ram #(.WIDTH(CODED_BITS - 1), .DEPTH(DEPTH)) u_a (
        .clk, .write(bank_write), .write_addr, .write_data(written[CODED_BITS-2:0]),
        .read(issuing || sealed), .read_addr(a_addr), .read_data(a_coded)
    );
    cp_ram #(.WIDTH(CODED_BITS), .DEPTH(DEPTH)) u_b (
        .clk, .write(bank_write), .write_addr, .write_data(written),
        .read(issuing), .read_addr(b_addr), .read_data(b_register)
    );

    assign b_coded = is_constant ? constant[CODED_BITS*i+:CODED_BITS] : b_register;
    assign {a[32*i+:32], b[32*i+:32]} = {a_coded[31:0], b_coded[31:0]};

    // A block RAM's output comes late in its cycle, and leaves no time to add residues.
    always_ff @(posedge clk) codes_q <= {a_coded[33:32], b_coded[34:32], residue};
    assign {a_residues[2*i+:2], b_parities[i], b_residues[2*i+:2], sum_residues[2*i+:2]} = codes_q;
  end

  if (BANKS == 1) begin : g_no_upper_bank
    assign {a_residues[3:2], b_residues[3:2], sum_residues[3:2]} = '0;
  end

  assign a_residue   = plus(a_residues[1:0], a_residues[3:2]);
  assign b_residue   = plus(b_residues[1:0], b_residues[3:2]);
  assign sum_residue = plus(sum_residues[1:0], sum_residues[3:2]);
  assign b_parity    = ^b_parities;
  assign port_data   = upper_bank ? a[CHUNK_BITS-1-:32] : a[31:0];

endmodule
