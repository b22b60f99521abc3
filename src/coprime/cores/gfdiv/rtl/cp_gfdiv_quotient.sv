// SPDX-License-Identifier: Apache-2.0
//
// Applies each matrix of steps to (R, S) modulo p. From (a, 0), S ends as a / b.
//
// Latency: 1 cycle for each matrix.
module cp_gfdiv_quotient #(
    parameter int M = 8,
    parameter int DIGIT = 1
) (
    input  logic             clk,
    input  logic             applying,  // low: load (a, 0)
    input  logic             keep_a,    // R holds a already
    input  logic [    M-1:0] a,
    input  logic [      M:0] poly,      // steady from the cycle before `applying` rises
    input  logic [DIGIT-1:0] uu,
    input  logic [DIGIT-1:0] uv,
    input  logic [  DIGIT:1] vu,
    input  logic [  DIGIT:1] vv,
    input  logic             swapped,
    output logic [    M-1:0] quotient
);

  logic [M-1:0] r_q, s_q, r_d, s_d;
  logic [M+DIGIT-1:0] r_product, s_product;
  logic [DIGIT-1:0] reciprocal_q;

  // 1 / p modulo x^DIGIT, by long division from the low end.
  function automatic logic [DIGIT-1:0] reciprocal(input logic [DIGIT-1:0] p);
    logic [DIGIT-1:0] rest;
    rest = DIGIT'(1);
    for (int i = 0; i < DIGIT; i++) begin
      reciprocal[i] = rest[i];
      rest = rest ^ (rest[i] ? p << i : '0);
    end
  endfunction

  // A constant, with no register, where the polynomial is hard-wired.
  always_ff @(posedge clk) reciprocal_q <= reciprocal(DIGIT'(poly));

  cp_gfdiv_matrix #(.WIDTH(M), .DIGIT(DIGIT)) u_matrix (
      .uu, .uv, .vu, .vv, .u(r_q), .v(s_q), .u_product(r_product), .v_product(s_product)
  );

  cp_gfdiv_reduce #(.M(M), .DIGIT(DIGIT)) u_reduce_r (
      .poly, .reciprocal(reciprocal_q), .value(r_product), .reduced(r_d)
  );

  cp_gfdiv_reduce #(.M(M), .DIGIT(DIGIT)) u_reduce_s (
      .poly, .reciprocal(reciprocal_q), .value(s_product), .reduced(s_d)
  );

  always_ff @(posedge clk) begin
    if (!keep_a) r_q <= applying ? r_d : a;
    if (!applying) s_q <= '0;
    else if (swapped) s_q <= s_d;
  end

  assign quotient = s_q;

endmodule
