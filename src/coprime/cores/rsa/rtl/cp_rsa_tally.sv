// SPDX-License-Identifier: Apache-2.0
//
// Counts the squarings of `square`, and compares the count with t, which is the frame's last beat.
//
// Latency: `tallied` follows `count` by 2 cycles.
module cp_rsa_tally (
    input  logic        clk,
    input  logic        wiping,
    input  logic        accept,
    input  logic [31:0] beat,
    input  logic        count,
    output logic        tallied
);

  logic [31:0] wanted_q, done_q;

  always_ff @(posedge clk) begin
    if (wiping) wanted_q <= '0;
    else if (accept) wanted_q <= beat;

    if (wiping) done_q <= '0;
    else if (count) done_q <= done_q + 1'b1;

    tallied <= done_q == wanted_q;
  end

endmodule
