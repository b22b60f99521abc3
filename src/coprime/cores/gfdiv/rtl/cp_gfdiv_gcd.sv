// SPDX-License-Identifier: Apache-2.0
//
// Runs the binary GCD on (U, V), DIGIT steps a cycle, and gives each cycle's steps as a matrix:
//
//   x^DIGIT U' = uu U + uv V
//   x^DIGIT V' = vu U + vv V    if `swapped`; otherwise V' = V
//
// The decisions need only the low DIGIT bits, and run one cycle ahead of the rest. With
// (U, V) = low + x^DIGIT high,
//
//   (U', V') = matrix low / x^DIGIT  +  matrix high.
//
// The first part, the carry, falls out of making the decisions. The second is added a cycle later,
// from the registered matrix, so no decision has to cross the full width in the cycle that makes it.
//
// Latency: the first matrix stands 2 cycles after the last cycle of `load`.
module cp_gfdiv_gcd #(
    parameter int M = 8,
    parameter int DIGIT = 1
) (
    input  logic             clk,
    input  logic             load,
    input  logic [    M-1:0] b,
    input  logic [      M:0] poly,
    output logic [DIGIT-1:0] uu,       // bit i of each entry is its coefficient of x^i
    output logic [DIGIT-1:0] uv,
    output logic [  DIGIT:1] vu,
    output logic [  DIGIT:1] vv,
    output logic             swapped,
    output logic             nonzero,  // b != 0; valid beside the last matrix
    output logic             coprime   // gcd(b, poly) = 1; valid beside the last matrix only
);

  // U has degree below M, and V at most M. Masking the rest lets synthesis drop its logic.
  localparam int WIDTH = M + DIGIT;
  localparam logic [M-1:0] U_MASK = M'(WIDTH'({M{1'b1}}) >> DIGIT);
  localparam logic [M-1:0] V_MASK = M'(WIDTH'({(M + 1) {1'b1}}) >> DIGIT);

  logic [M-1:0] u_high_q, v_high_q, u_high_d, v_high_d;
  logic [DIGIT-1:0] u_low, v_low, u_carry, v_carry, unused_u_low, unused_v_low;

  cp_gfdiv_matrix #(.WIDTH(M), .DIGIT(DIGIT)) u_matrix (
      .uu, .uv, .vu, .vv, .u(u_high_q), .v(v_high_q),
      .u_product({u_high_d, unused_u_low}), .v_product({v_high_d, unused_v_low})
  );

  // The load leaves U = b x^DIGIT, under a matrix of steps that only shift.
  always_ff @(posedge clk) begin
    u_high_q <= load ? b : u_high_d & U_MASK;
    if (load) v_high_q <= M'(WIDTH'(poly) >> DIGIT);
    else if (swapped) v_high_q <= v_high_d & V_MASK;
  end

  cp_gfdiv_window #(.DIGIT(DIGIT)) u_window_u (
      .f(uu), .g(uv), .u(DIGIT'(u_high_q)), .v(DIGIT'(v_high_q)), .carry(u_carry), .sum(u_low)
  );

  cp_gfdiv_window #(.DIGIT(DIGIT)) u_window_v (
      .f(DIGIT'({vu, 1'b0})), .g(DIGIT'({vv, 1'b0})), .u(DIGIT'(u_high_q)), .v(DIGIT'(v_high_q)),
      .carry(v_carry), .sum(v_low)
  );

  cp_gfdiv_decide #(.M(M), .DIGIT(DIGIT)) u_decide (
      .clk, .load, .poly_low(DIGIT'(poly)), .u_low, .v_low,
      .u_carry, .v_carry, .uu, .uv, .vu, .vv, .swapped, .nonzero, .coprime
  );

`ifndef SYNTHESIS
  bit loaded;  // until the first load, the registers hold anything
  always @(posedge clk) if (load) loaded <= 1'b1;

  always @(posedge clk) begin
    if (loaded && !load) begin
      assert ((u_high_d & ~U_MASK) == '0) else $fatal(1, "the degree of U reached M");
      if (swapped) assert ((v_high_d & ~V_MASK) == '0) else $fatal(1, "the degree of V passed M");
    end
  end
`endif

endmodule
