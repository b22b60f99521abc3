// SPDX-License-Identifier: Apache-2.0
//
// One column of a matrix-vector product: a DSP block that accumulates without reducing, and a
// register that keeps the finished sum while the next one grows.
//
// Latency: a product is added if `add` is high 2 cycles after its factors. `keep` may follow 1 cycle
// later, and `sum` changes in the cycle after that.
module cp_rns_lean_lane #(
    parameter int SUM_BITS = 42
) (
    input  logic                      clk,
    input  cp_rns_lean_pkg::residue_t digit,
    input  cp_rns_lean_pkg::residue_t coefficient,
    input  logic                      add,
    input  logic                      fresh,  // with add: this product starts a new sum
    input  logic                      keep,
    output logic [SUM_BITS-1:0]       sum
);

  localparam int PRODUCT_BITS = 2 * cp_rns_lean_pkg::RESIDUE_BITS;

  cp_rns_lean_pkg::residue_t digit_q, coefficient_q;
  logic signed [PRODUCT_BITS-1:0] product_q;
  logic signed [SUM_BITS-1:0] total_q, carried;

  assign carried = fresh ? '0 : total_q;

  always_ff @(posedge clk) begin
    digit_q       <= digit;
    coefficient_q <= coefficient;
    product_q     <= digit_q * coefficient_q;
    if (add) total_q <= carried + SUM_BITS'(product_q);
    if (keep) sum <= total_q;
  end

endmodule
