// SPDX-License-Identifier: Apache-2.0
//
// Chooses the next step of the plus-minus reduction from the low bits of a and b.
//
//   one is even:   shift it
//   both are odd:  take the one of a + b and a - b that 4 divides, and shift it into the row whose
//                  bound is the larger
//
// Latency: 1 cycle.
module cp_xgcd_felix_chooser #(
    parameter int MAX_SHIFT  = 2,
    parameter int EVEN_SHIFT = 1   // the limit when just one of a and b is even
) (
    input  logic                 clk,
    input  logic [MAX_SHIFT-1:0] a_low,
    input  logic [MAX_SHIFT-1:0] b_low,
    input  logic                 b_larger,   // the bound on |b| is above that on |a|
    output logic                 both_even,  // then `shift` suits both, and to_b is low
    output logic                 both_odd,
    output logic                 subtract,
    output logic                 to_b,
    output logic [          2:0] shift
);

  logic [1:0] odd;
  logic alike;  // a = b mod 4
  logic [MAX_SHIFT-1:0] probe;  // has as many trailing zeros as the value to be shifted
  logic [2:0] zeros;

  assign odd   = {b_low[0], a_low[0]};
  assign alike = a_low[1] == b_low[1];

  // a - b ends in as many zeros as a ^ b. For an odd b, -b is ~b but for bit 0.
  assign probe = odd == 2'b11 ? (alike ? a_low ^ b_low : a_low ^ ~b_low) :
                 odd == 2'b00 ? a_low | b_low :
                 (odd[0] ? b_low : a_low) | MAX_SHIFT'(1 << EVEN_SHIFT);

  always_comb begin
    zeros = 3'(MAX_SHIFT);
    for (int i = MAX_SHIFT - 1; i > 0; i--) begin
      if (probe[i]) zeros = 3'(i);
    end
  end

  always_ff @(posedge clk) begin
    both_even <= odd == 2'b00;
    both_odd  <= odd == 2'b11;
    subtract  <= odd == 2'b11 && alike;
    to_b      <= odd[0] && (!odd[1] || b_larger);
    shift     <= zeros;
  end

endmodule
