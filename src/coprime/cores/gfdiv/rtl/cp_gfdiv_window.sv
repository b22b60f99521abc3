// SPDX-License-Identifier: Apache-2.0
//
// The low DIGIT bits of f u + g v + carry over GF(2).
//
// cp_gfdiv_dot could give them, but is shaped for area. The next decisions wait for these bits, so each
// has a balanced tree of just its own terms: bit 0 is ready first, and is the first to be needed.
//
// Latency: none.
module cp_gfdiv_window #(
    parameter int DIGIT = 1
) (
    input  logic [DIGIT-1:0] f, g, u, v, carry,
    output logic [DIGIT-1:0] sum
);

  for (genvar i = 0; i < DIGIT; i++) begin : g_bit
    logic [2*i+1:0] terms;
    for (genvar j = 0; j <= i; j++) begin : g_term
      assign terms[2*j+:2] = {g[j] && v[i-j], f[j] && u[i-j]};
    end
    assign sum[i] = ^{terms, carry[i]};
  end

endmodule
