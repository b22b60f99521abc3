// SPDX-License-Identifier: Apache-2.0
//
// Reduces a product by a pseudo-Mersenne modulus m = 2^17 - c, where c <= 361.
//
// As 2^17 = c mod m, the bits above 17 are multiplied by c and added to the rest, twice. The first
// fold adds 2^17 too, which the second turns into c; taking 2^17 off again then subtracts m.
//
// Bit 0 of the product joins a cycle late. Where an addend starts with that bit, Yosys 0.70 cascades
// the whole product from one DSP48 to the next in its place.
//
// Latency: 3 cycles. `offset`, which is c, comes with the product.
module cp_rns_ring_fold #(
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS,
    localparam int C = (W + 1) / 2
) (
    input  logic           clk,
    input  logic [2*W-1:0] product,
    input  logic [  C-1:0] offset,
    output logic [    W:0] term      // signed, in [-m, c^2 + c], and c^2 + c < m
);

  (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
  logic [W+C-1:0] once_q;    // below 2^17 (c + 2), so its upper part is at most c + 1
  logic [  C-1:0] offset_q;
  logic           odd_q;
  logic [  W-1:0] high_q;    // at most c^2 + c < 2^17
  logic [    W:0] low_q;     // signed: the lower part of once_q and that bit, less 2^17; at most 0

  always_ff @(posedge clk) begin
    once_q   <= product[2*W-1:W] * offset + (W + C)'({1'b1, product[W-1:1], 1'b0});
    offset_q <= offset;
    odd_q    <= product[0];
    high_q   <= once_q[W+C-1:W] * offset_q;
    low_q    <= {1'b1, once_q[W-1:0]} + (W + 1)'(odd_q);
    term     <= low_q + {1'b0, high_q};
  end

endmodule
