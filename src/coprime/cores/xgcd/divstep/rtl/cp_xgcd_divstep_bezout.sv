// SPDX-License-Identifier: Apache-2.0
//
// Turns the settled ring into one result at a time. As f = u[0]*a - u[1]*b is the gcd or its negative,
//
//     gcd = s*f,    x = s*u[0],    y = -s*u[1],    where s is the sign of f.
//
// Latency: 1 cycle. The sign is that of the pass before.
module cp_xgcd_divstep_bezout #(
    parameter int WORD = 32
) (
    input  logic                 clk,
    input  logic                 tail,   // the last word is on the inputs
    input  logic [1:0]           which,  // 0: gcd, 1: x, 2: y; steady from the `tail` before
    input  logic [WORD-1:0]      f,
    input  logic [1:0][WORD-1:0] u,
    output logic [WORD-1:0]      result
);

  logic [WORD-1:0] chosen, sum;
  logic will_negate, negate_q;

  assign will_negate = f[WORD-1] ^ which[1];
  assign chosen      = which[1] ? u[1] : which[0] ? u[0] : f;

  cp_xgcd_divstep_adder #(.WORD(WORD)) u_negate (
      .clk, .restart(tail), .carry_in(will_negate), .x(WORD'(0)), .y(negate_q ? ~chosen : chosen), .sum
  );

  always_ff @(posedge clk) begin
    if (tail) negate_q <= will_negate;
    result <= sum;
  end

endmodule
