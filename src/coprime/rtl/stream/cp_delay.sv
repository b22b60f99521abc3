// SPDX-License-Identifier: Apache-2.0
//
// A delay line for data. It has no reset, so that synthesis may map it to shift-register LUTs.
//
// Latency: CYCLES, which may be 0.
module cp_delay #(
    parameter int WIDTH  = 1,
    parameter int CYCLES = 1
) (
    input  logic             clk,
    input  logic [WIDTH-1:0] in,
    output logic [WIDTH-1:0] out
);

  for (genvar i = 0; i < CYCLES; i++) begin : g_delay_stage
    logic [WIDTH-1:0] data_q;
    if (i == 0) begin : g_first
      always_ff @(posedge clk) data_q <= in;
    end else begin : g_next
      always_ff @(posedge clk) data_q <= g_delay_stage[i-1].data_q;
    end
  end

  if (CYCLES == 0) begin : g_wire
    logic unused_clk;
    assign unused_clk = clk;
    assign out = in;
  end else begin : g_line
    assign out = g_delay_stage[CYCLES-1].data_q;
  end

`ifndef SYNTHESIS
  if (CYCLES < 0) begin : g_check
    $error("cp_delay needs CYCLES >= 0");
  end
`endif

endmodule
