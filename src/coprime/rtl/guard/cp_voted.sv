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

  function automatic logic [WIDTH-1:0] majority(logic [WIDTH-1:0] vote_a, vote_b, vote_c);
    return vote_a & vote_b | vote_a & vote_c | vote_b & vote_c;
  endfunction

  assign q = majority(first, second, third);

`ifndef SYNTHESIS
  // The copies differ only after a flip, so the vote is tried here with each in turn upset.
  always @(posedge clk)
    if (clear)
      assert (majority('0, '1, '1) == '1 && majority('1, '0, '1) == '1 && majority('1, '1, '0) == '1
          && majority('1, '0, '0) == '0 && majority('0, '1, '0) == '0 && majority('0, '0, '1) == '0)
      else $fatal(1, "one copy outvotes two");
`endif

endmodule
