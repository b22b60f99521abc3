// SPDX-License-Identifier: Apache-2.0
//
// The round constants of Keccak-f[1600], one after another, from the standard's own shift register.
//
// A constant has seven bits that may be set, at the places 2^j - 1. They are the next seven outputs of
// the register, whose polynomial is x^8 + x^6 + x^5 + x^4 + 1.
//
// Latency: 1 cycle from `restart` to the constant of round 0, then one constant a cycle.
// Reference: FIPS 202, Algorithms 5 and 6.
module cp_keccak_constants (
    input  logic        clk,
    input  logic        restart,
    output logic [63:0] round_constant
);

  function automatic logic [7:0] shifted(logic [7:0] from, int times);
    shifted = from;
    for (int n = 0; n < times; n++) shifted = {shifted[6:0], 1'b0} ^ (shifted[7] ? 8'h71 : 8'h00);
  endfunction

  logic [7:0] register_q;

  always_ff @(posedge clk) register_q <= restart ? 8'h01 : shifted(register_q, 7);

  for (genvar z = 0; z < 64; z++) begin : g_bit
    if ((z & (z + 1)) == 0) begin : g_drawn
      assign round_constant[z] = 1'(shifted(register_q, $clog2(z + 1)));
    end else begin : g_zero
      assign round_constant[z] = 1'b0;
    end
  end

endmodule
