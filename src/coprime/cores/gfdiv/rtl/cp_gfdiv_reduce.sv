// SPDX-License-Identifier: Apache-2.0
//
// value / x^DIGIT modulo p, by Montgomery's method: add the multiple of p that clears the low DIGIT
// bits, and drop them. Both addends have degree below M + DIGIT, so the result is fully reduced.
//
// Latency: none.
module cp_gfdiv_reduce #(
    parameter int M = 8,
    parameter int DIGIT = 1
) (
    input  logic [        M:0] poly,
    input  logic [  DIGIT-1:0] reciprocal,  // 1 / p modulo x^DIGIT
    input  logic [M+DIGIT-1:0] value,
    output logic [      M-1:0] reduced
);

  logic [DIGIT-1:0] factor, unused_zeros;
  logic [M+DIGIT-1:0] multiple;

  always_comb begin
    factor = '0;
    for (int i = 0; i < DIGIT; i++) factor = factor ^ (reciprocal[i] ? DIGIT'(value) << i : '0);
  end

  always_comb begin
    multiple = '0;
    for (int i = 0; i < DIGIT; i++) multiple = multiple ^ (factor[i] ? (M + DIGIT)'(poly) << i : '0);
  end

  assign {reduced, unused_zeros} = value ^ multiple;

endmodule
