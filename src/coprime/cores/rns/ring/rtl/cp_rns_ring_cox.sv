// SPDX-License-Identifier: Apache-2.0
//
// The Cox unit of Kawamura's base extension.
//
// It sums the top bits of the CRT terms as a fraction. Each carry out of that sum stands for one
// surplus multiple of the source base's product, which `addend` takes off again.
//
// Latency: 1 cycle. `row` comes one cycle before the term.
module cp_rns_ring_cox #(
    parameter int KEPT_BITS = 7,
    parameter int ROWS = 2,
    parameter FILE = "",
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS
) (
    input  logic                    clk,
    input  logic [$clog2(ROWS)-1:0] row,
    input  logic                    first,    // the first term of a sum
    input  logic                    counted,  // a CRT term, and not a copy of an earlier one
    input  logic [   KEPT_BITS-1:0] top_bits,
    output logic [           W-1:0] addend
);

  logic [KEPT_BITS-1:0] alpha;       // zero for the approximate extension
  logic [        W-1:0] correction;  // minus the source base's product, modulo this row's modulus
  logic [KEPT_BITS-1:0] fraction_q, fraction_d;
  logic                 carry;

  cp_rom #(.WIDTH(KEPT_BITS + W), .DEPTH(ROWS), .FILE(FILE)) u_table (
      .clk, .read(1'b1), .addr(row), .data({alpha, correction})
  );

  assign {carry, fraction_d} = {1'b0, first ? alpha : fraction_q} + {1'b0, counted ? top_bits : '0};

  always_ff @(posedge clk) begin
    fraction_q <= fraction_d;
    addend     <= carry ? correction : '0;
  end

endmodule
