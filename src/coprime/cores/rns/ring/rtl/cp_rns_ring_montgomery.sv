// SPDX-License-Identifier: Apache-2.0
//
// Reduces a product by a generic odd modulus m = 2^17 - offset, with two multipliers.
//
// Montgomery's method, subtracting: q = product / m mod 2^17 makes q*m agree with the product in its
// low 17 bits, so term = (product - q*m) / 2^17 is exact and congruent to product / 2^17.
//
// Latency: 3 cycles. `inverse` comes with the product, and `offset` one cycle later.
module cp_rns_ring_montgomery #(
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS
) (
    input  logic           clk,
    input  logic [2*W-1:0] product,  // below 2^17 m, or a multiple of 2^17
    input  logic [  W-1:0] inverse,  // 1/m mod 2^17
    input  logic [  W-1:0] offset,
    output logic [    W:0] term      // signed: in (-m, m), or product / 2^17 itself if that is exact
);

  (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
  logic        [W-1:0] quotient_q;
  logic signed [2*W:0] multiple_q;    // -q*m, in (-2^17 m, 0]
  logic        [W-1:0] high;          // the product's upper half, in step with multiple_q
  logic signed [2*W:0] difference_q;
  logic        [W-1:0] unused_low;

  cp_delay #(.WIDTH(W), .CYCLES(2)) u_high (.clk, .in(product[2*W-1:W]), .out(high));

  always_ff @(posedge clk) begin
    quotient_q <= product[W-1:0] * inverse;
    multiple_q <= $signed({1'b0, quotient_q}) * $signed({1'b1, offset});
    // The low halves cancel. Ones in place of the product's give the same carry and need no delay.
    difference_q <= multiple_q + $signed({1'b0, high, {W{1'b1}}});
  end

  assign {term, unused_low} = difference_q;

endmodule
