// SPDX-License-Identifier: Apache-2.0
//
// A register whose value no single flipped bit changes. It is stored three times, and each bit is the
// majority of its copies. All three are loaded in every cycle, which mends the flip.
//
// Latency: 1 cycle.
module cp_voted #(
    parameter int WIDTH = 1
) (
    input  logic             clk,
    input  logic             clear,  // to zero
    input  logic [WIDTH-1:0] d,
    output logic [WIDTH-1:0] q
);

  logic [WIDTH-1:0] first, second, third;

  cp_kept #(.WIDTH(WIDTH)) u_first (.clk, .clear, .enable(1'b1), .d, .q(first));
  cp_kept #(.WIDTH(WIDTH)) u_second (.clk, .clear, .enable(1'b1), .d, .q(second));
  cp_kept #(.WIDTH(WIDTH)) u_third (.clk, .clear, .enable(1'b1), .d, .q(third));

  assign q = first & second | first & third | second & third;

endmodule
