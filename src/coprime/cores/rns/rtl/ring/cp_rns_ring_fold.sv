// Reduces a product by a pseudo-Mersenne modulus m = 2^17 - c, where c <= 361.
//
// As 2^17 = c mod m, the bits above 17 are multiplied by c and added to the rest, twice.
//
// Latency: 3 cycles. `offset`, which is c, comes with the product.
module cp_rns_ring_fold #(
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS,
    localparam int C = (W + 1) / 2
) (
    input  logic           clk,
    input  logic [2*W-1:0] product,
    input  logic [  C-1:0] offset,
    output logic [    W:0] term      // signed, in [-m, c^2 + c), and c^2 + c < m
);

  logic [W+C-1:0] once_q;    // at most (2^17 - 1)(c + 1), so its upper part is at most c
  logic [  C-1:0] offset_q;
  logic [  W-1:0] high_q;    // at most c^2 < 2^17
  logic [    W:0] low_q;     // signed: the lower part of once_q less m, in [-m, c)

  always_ff @(posedge clk) begin
    once_q   <= product[2*W-1:W] * offset + (W + C)'(product[W-1:0]);
    offset_q <= offset;
    high_q   <= once_q[W+C-1:W] * offset_q;
    low_q    <= {1'b0, once_q[W-1:0]} + {1'b1, W'(offset_q)};
    term     <= low_q + {1'b0, high_q};
  end

endmodule
