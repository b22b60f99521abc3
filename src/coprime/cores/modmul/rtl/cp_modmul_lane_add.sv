// SPDX-License-Identifier: Apache-2.0
//
// One node of the tables' adder tree. It adds lane by lane, and no carry passes between lanes: each
// lane starts as LANE bits of a term and grows by one bit at each level.
//
// Terms (level 0) are packed densely. From level 1 on, lanes lie 2*LANE bits apart, zeros between.
//
// Latency: 1 cycle.
module cp_modmul_lane_add #(
    parameter int LANE = 32,
    parameter int LANES = 8,
    parameter int LEVEL = 1,  // of the sum, 1 to LANE
    localparam int IN_PITCH = LEVEL == 1 ? LANE : 2 * LANE,
    localparam int OUT_PITCH = 2 * LANE
) (
    input  logic                       clk,
    input  logic [ LANES*IN_PITCH-1:0] a,
    input  logic [ LANES*IN_PITCH-1:0] b,
    output logic [LANES*OUT_PITCH-1:0] sum
);

  localparam int IN_BITS = LANE + LEVEL - 1;

  if (IN_BITS < IN_PITCH) begin : g_gaps
    logic unused_zeros;
    assign unused_zeros = ^{a, b};
  end

  always_ff @(posedge clk) begin
    for (int i = 0; i < LANES; i++) begin
      sum[i*OUT_PITCH+:OUT_PITCH] <= OUT_PITCH'(a[i*IN_PITCH+:IN_BITS]) + OUT_PITCH'(b[i*IN_PITCH+:IN_BITS]);
    end
  end

`ifndef SYNTHESIS
  if (LEVEL < 1 || LEVEL > LANE) begin : g_check
    $error("cp_modmul_lane_add needs a LEVEL from 1 to LANE");
  end
`endif

endmodule
