// SPDX-License-Identifier: Apache-2.0
//
// One functional unit: its residues, its constants, its link of the ring and its arithmetic.
//
// The ring register is also the multiplier's first factor, so a word is multiplied in one unit while
// it travels to the next. The residue RAM is two banks, one for each factor.
//
// Latency: addresses come in cycle 0, the other controls in cycle 1, and the ring register changes
// for cycle 2. A sum is written in cycle 7 (8 with a Cox unit), and can be read in the next.
module cp_rns_ring_unit #(
    parameter bit PSEUDO_MERSENNE = 1'b0,
    parameter int COX_BITS = 0,
    parameter int ROWS = 2,
    parameter int WORK_BITS = 2,     // address bits of the work RAM
    parameter int OPERAND_BITS = 2,  // and of the operand RAM
    parameter int CONSTANTS = 2,
    parameter CONSTANTS_FILE = "",
    parameter MODULI_FILE = "",
    parameter COX_FILE = "",
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic                         hold,  // the output port is stalled: keep what is on its way there
    // Cycle 0
    input  logic [        WORK_BITS-1:0] work_addr,
    input  logic [     OPERAND_BITS-1:0] operand_addr,
    input  logic [$clog2(CONSTANTS)-1:0] constant_addr,
    // Cycle 1
    input  logic                         move,   // the ring register takes a new word
    input  logic                         fetch,  // from the work RAM, and not from the neighbour
    input  cp_rns_ring_pkg::factor_e     factor,
    input  logic [     $clog2(ROWS)-1:0] row,
    input  logic                         first,
    // When the sum is ready
    input  logic                         write_work,
    input  logic [        WORK_BITS-1:0] write_work_addr,
    input  logic                         write_operand,
    input  logic [     OPERAND_BITS-1:0] write_operand_addr,
    // The ring
    input  logic [                W-1:0] ring_in,
    output logic [                W-1:0] ring_out
);

  localparam logic [W:0] R = PSEUDO_MERSENNE ? 1 : 2 ** W;  // multiplying by it changes nothing
  localparam int CONSTANT_BITS = COX_BITS > 0 ? W + 1 : W;  // the extra bit marks terms for the Cox unit

  logic [            W-1:0] sum, work, operand;
  logic [CONSTANT_BITS-1:0] constant;
  logic [              W:0] factor_q;
  logic                     by_constant, counted_q;

  cp_ram #(.WIDTH(W), .DEPTH(2 ** WORK_BITS)) u_work (
      .clk, .write(write_work), .write_addr(write_work_addr), .write_data(sum),
      .read(!hold), .read_addr(work_addr), .read_data(work)
  );
  cp_ram #(.WIDTH(W), .DEPTH(2 ** OPERAND_BITS)) u_operand (
      .clk, .write(write_operand), .write_addr(write_operand_addr), .write_data(sum),
      .read(1'b1), .read_addr(operand_addr), .read_data(operand)
  );
  cp_rom #(.WIDTH(CONSTANT_BITS), .DEPTH(CONSTANTS), .BLOCK(1'b1), .FILE(CONSTANTS_FILE)) u_constants (
      .clk, .read(1'b1), .addr(constant_addr), .data(constant)
  );

  assign by_constant = factor == cp_rns_ring_pkg::BY_CONSTANT;

  always_ff @(posedge clk) begin
    if (move && !hold) ring_out <= fetch ? work : ring_in;

    if (factor == cp_rns_ring_pkg::BY_ONE) factor_q <= R;
    else factor_q <= {1'b0, by_constant ? constant[W-1:0] : operand};
    counted_q <= by_constant && constant[CONSTANT_BITS-1];
  end

  cp_rns_ring_mac #(
      .PSEUDO_MERSENNE(PSEUDO_MERSENNE), .COX_BITS(COX_BITS), .ROWS(ROWS),
      .MODULI_FILE(MODULI_FILE), .COX_FILE(COX_FILE)
  ) u_mac (
      .clk, .rst, .row, .first, .a(ring_out), .b(factor_q), .counted(counted_q), .sum
  );

`ifndef SYNTHESIS
  logic [7:0] since_reset_q;  // the writes of an abandoned frame have landed once this is full

  always @(posedge clk) begin
    since_reset_q <= rst ? '0 : {since_reset_q[6:0], 1'b1};
    if (!rst && since_reset_q[7] && (write_work || write_operand)) begin
      assert (u_mac.u_accumulator.terms_fit_q) else $fatal(1, "a term lay outside [-m, m)");
      assert (u_mac.u_accumulator.sums_fit_q) else $fatal(1, "a sum left [-m, m)");
    end
  end
`endif

endmodule
