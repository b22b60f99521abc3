// SPDX-License-Identifier: Apache-2.0
//
// Sums one term a cycle modulo the odd m = 2^17 - offset.
//
// The sum stays in [-m, m) with no comparison: m is added to or taken from each term so that its sign
// opposes the sum's. A negative sum is raised by m on the way out.
//
// Latency: 1 cycle, and one addition after the register.
module cp_rns_ring_accumulator #(
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS
) (
    input  logic         clk,
    input  logic         first,   // start a new sum with this term
    input  logic [  W:0] term,    // signed, in [-m, m); a first term may reach 2^17 - 1
    input  logic [W-1:0] offset,
    output logic [W-1:0] sum      // in [0, m)
);

  logic [  W:0] sum_q;    // signed
  logic [  W:0] so_far;
  logic [W-1:1] offset_q;
  logic [  W:0] shift;    // m, -m or 0
  logic [  W:0] opposed;  // in [-m, 0) or [0, m)

  // m is -offset in 17 bits. Being odd, it has all the offset's bits but the lowest inverted.
  assign so_far  = first ? '0 : sum_q;
  assign shift   = term[W] != so_far[W] ? '0 : term[W] ? {1'b0, ~offset[W-1:1], 1'b1} : {1'b1, offset};
  assign opposed = term + shift;

  always_ff @(posedge clk) begin
    sum_q    <= opposed + so_far;
    offset_q <= offset[W-1:1];
  end

  assign sum = sum_q[W-1:0] + (sum_q[W] ? {~offset_q, 1'b1} : '0);

`ifndef SYNTHESIS
  // Between sums the pipeline runs on whatever it holds, so cp_rns_ring_unit asserts these when it stores.
  int modulus, whole_term, whole_sum;
  logic terms_fit_q, sums_fit_q;  // since the first term

  assign modulus    = 2 ** W - int'(offset);
  assign whole_term = int'($signed(term));
  assign whole_sum  = int'($signed(opposed)) + int'($signed(so_far));

  always @(posedge clk) begin
    terms_fit_q <= whole_term >= -modulus && (first || (terms_fit_q && whole_term < modulus));
    sums_fit_q  <= whole_sum >= -modulus && whole_sum < modulus && (first || sums_fit_q);
  end
`endif

endmodule
