// SPDX-License-Identifier: Apache-2.0
//
// A delay line for one control bit. Reset empties it.
//
// Latency: CYCLES, at least 1.
module cp_valid_delay #(
    parameter int CYCLES = 1
) (
    input  logic clk,
    input  logic rst,
    input  logic in,
    output logic out
);

  logic [CYCLES-1:0] line_q;

  always_ff @(posedge clk) begin
    if (rst) line_q <= '0;
    else line_q <= CYCLES'({line_q, in});
  end

  assign out = line_q[CYCLES-1];

`ifndef SYNTHESIS
  if (CYCLES < 1) begin : g_check
    $error("cp_valid_delay needs CYCLES >= 1");
  end
`endif

endmodule
