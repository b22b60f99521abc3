// SPDX-License-Identifier: Apache-2.0
//
// Counts the squarings of `square`, and compares the count with t, which is the frame's last beat.
//
// Latency: `tallied` follows `count` by 3 cycles.
module cp_rsa_tally (
    input  logic        clk,
    input  logic        wiping,
    input  logic        accept,
    input  logic [31:0] beat,
    input  logic        count,
    output logic        tallied
);

  logic [31:0] wanted_q, done_q;
  logic [10:0] equal_q;  // three bits at a time, which is one LUT for each

  always_ff @(posedge clk) begin
    if (wiping) wanted_q <= '0;
    else if (accept) wanted_q <= beat;

    if (wiping) done_q <= '0;
    else if (count) done_q <= done_q + 1'b1;

    tallied <= &equal_q;
  end

  for (genvar i = 0; i < 11; i++) begin : g_three
    always_ff @(posedge clk) equal_q[i] <= 3'(done_q >> 3 * i) == 3'(wanted_q >> 3 * i);
  end

endmodule
