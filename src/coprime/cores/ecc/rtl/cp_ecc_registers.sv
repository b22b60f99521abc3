// SPDX-License-Identifier: Apache-2.0
//
// The 64 registers and the 64 constants. Each of the two read ports has its own copy of the registers,
// in banks of 32 bits so that a beat can be stored by itself.
//
// A table look-up puts a secret digit on the address lines. It takes the same cycle as any other read.
//
// Latency: 1 cycle to read. A chunk can be read in the cycle after it is written.
module cp_ecc_registers #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    parameter FILE = "",
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS),
    localparam int WORD_INDEX_BITS = CHUNK_INDEX_BITS + CHUNK_BITS / 64
) (
    input  logic                                 clk,
    // The instruction's operands
    input  logic                                 issuing,
    input  logic [         CHUNK_INDEX_BITS-1:0] chunk,
    input  logic [cp_ecc_pkg::REGISTER_BITS-1:0] a_number,
    input  logic [  cp_ecc_pkg::REGISTER_BITS:0] b_number,
    input  logic                                 indexed,
    input  logic [    cp_ecc_pkg::COMB_BITS-1:0] digit,
    output logic [               CHUNK_BITS-1:0] a,
    output logic [               CHUNK_BITS-1:0] b,
    // Its result
    input  logic                                 write,
    input  logic [cp_ecc_pkg::REGISTER_BITS-1:0] write_number,
    input  logic [         CHUNK_INDEX_BITS-1:0] write_chunk,
    input  logic [               CHUNK_BITS-1:0] sum,
    // The ports, while no program runs
    input  logic                                 storing,
    input  logic                                 fetching,
    input  logic [                          2:0] port_register,
    input  logic [          WORD_INDEX_BITS-1:0] port_word,
    input  logic [                         31:0] beat,
    output logic [                         31:0] port_data
);
  import cp_ecc_pkg::*;

  localparam int BANKS = CHUNK_BITS / 32;
  localparam int DEPTH = CHUNKS << REGISTER_BITS;

  logic [CHUNK_INDEX_BITS+REGISTER_BITS-1:0] port_addr, a_addr, b_addr, constant_addr, write_addr;
  logic [COMB_BITS-1:0] index;
  logic [CHUNK_BITS-1:0] b_register, b_constant;
  logic upper_bank, is_constant_q;

  assign upper_bank = BANKS == 2 && port_word[0];
  assign index = indexed ? digit : '0;

  // Tables are aligned to their sizes.
  assign port_addr = {port_word[WORD_INDEX_BITS-1-:CHUNK_INDEX_BITS], REGISTER_BITS'(port_register)};
  assign a_addr = fetching ? port_addr : {chunk, a_number};
  assign b_addr = {chunk, b_number[REGISTER_BITS-1:0] | REGISTER_BITS'(index[WINDOW_BITS-1:0])};
  assign constant_addr = {chunk, b_number[REGISTER_BITS-1:0] | REGISTER_BITS'(index)};
  assign write_addr = write ? {write_chunk, write_number} : port_addr;

  for (genvar i = 0; i < BANKS; i++) begin : g_bank
    logic bank_write;
    logic [31:0] write_data;

    assign bank_write = write || (storing && upper_bank == (i == 1));
    assign write_data = write ? sum[32*i+:32] : beat;

    cp_ram #(.WIDTH(32), .DEPTH(DEPTH)) u_a (
        .clk, .write(bank_write), .write_addr, .write_data,
        .read(issuing || fetching), .read_addr(a_addr), .read_data(a[32*i+:32])
    );
    cp_ram #(.WIDTH(32), .DEPTH(DEPTH)) u_b (
        .clk, .write(bank_write), .write_addr, .write_data,
        .read(issuing), .read_addr(b_addr), .read_data(b_register[32*i+:32])
    );
  end

  cp_rom #(.WIDTH(CHUNK_BITS), .DEPTH(DEPTH), .FILE(FILE)) u_constants (
      .clk, .read(issuing), .addr(constant_addr), .data(b_constant)
  );

  always_ff @(posedge clk) is_constant_q <= b_number[REGISTER_BITS];

  assign b = is_constant_q ? b_constant : b_register;
  assign port_data = upper_bank ? a[CHUNK_BITS-1-:32] : a[31:0];

endmodule
