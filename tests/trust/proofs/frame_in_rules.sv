// SPDX-License-Identifier: Apache-2.0
//
// cp_frame_in against a plain count of the beats since the last tlast or reset.
module frame_in_rules #(
    parameter int BEATS = 3
) (
    input  logic clk,
    input  logic reset,
    input  logic accept,
    input  logic last,
    output logic broken
);

  logic started_q, rst, store, done, bad;
  logic [(BEATS > 1 ? $clog2(BEATS) : 1)-1:0] index;
  logic [7:0] seen_q;  // stops at BEATS

  assign rst = reset || !started_q;

  cp_frame_in #(.BEATS(BEATS)) u_dut (.*);

  always_ff @(posedge clk) begin
    started_q <= 1'b1;
    if (rst || (accept && last)) seen_q <= '0;
    else if (accept && seen_q < BEATS) seen_q <= seen_q + 1'b1;
  end

  assign broken = started_q && (
      done != (accept && last) ||
      store != (accept && seen_q < BEATS) ||
      (store && index != seen_q) ||
      (done && bad != (seen_q != BEATS - 1)));

endmodule
