// SPDX-License-Identifier: Apache-2.0
//
// Multiplies a pair of polynomials by the matrix of DIGIT steps.
//
// Latency: none.
module cp_gfdiv_matrix #(
    parameter int WIDTH = 8,
    parameter int DIGIT = 1
) (
    input  logic [      DIGIT-1:0] uu,
    input  logic [      DIGIT-1:0] uv,
    input  logic [        DIGIT:1] vu,
    input  logic [        DIGIT:1] vv,
    input  logic [      WIDTH-1:0] u,
    input  logic [      WIDTH-1:0] v,
    output logic [WIDTH+DIGIT-1:0] u_product,  // uu u + uv v
    output logic [WIDTH+DIGIT-1:0] v_product   // vu u + vv v
);

  cp_gfdiv_dot #(.WIDTH(WIDTH), .DIGIT(DIGIT)) u_upper (
      .f(uu), .g(uv), .u, .v, .sum(u_product[WIDTH+DIGIT-2:0])
  );

  cp_gfdiv_dot #(.WIDTH(WIDTH), .DIGIT(DIGIT)) u_lower (
      .f(vu), .g(vv), .u, .v, .sum(v_product[WIDTH+DIGIT-1:1])
  );

  assign u_product[WIDTH+DIGIT-1] = 1'b0;
  assign v_product[0] = 1'b0;

endmodule
