// SPDX-License-Identifier: Apache-2.0
//
// One node of the tables' adder tree. It adds lane by lane, and no carry passes between lanes, so each
// lane grows by one bit. cp_modmul_pkg gives the layout of a word (GROWTH = 0) and of a sum.
//
// Latency: 1 cycle.
module cp_modmul_lane_add #(
    parameter int MODULUS_BITS = 256,
    parameter int LANES = 8,  // the top one takes the bits that the others leave
    parameter int GROWTH = 0,  // the bits by which each lane of a and b has grown
    localparam int OUT_BITS = LANES * cp_modmul_pkg::PITCH,
    localparam int IN_BITS = GROWTH == 0 ? MODULUS_BITS : OUT_BITS
) (
    input  logic                clk,
    input  logic [ IN_BITS-1:0] a,
    input  logic [ IN_BITS-1:0] b,
    output logic [OUT_BITS-1:0] sum
);

  localparam int LANE = cp_modmul_pkg::LANE;
  localparam int PITCH = cp_modmul_pkg::PITCH;
  localparam int IN_PITCH = GROWTH == 0 ? LANE : PITCH;
  localparam int BITS = LANE + GROWTH;
  localparam int TOP_BITS = MODULUS_BITS - (LANES - 1) * LANE + GROWTH;
  localparam int TOP = (LANES - 1) * IN_PITCH;

  if (GROWTH > 0) begin : g_gaps
    logic unused_zeros;
    assign unused_zeros = ^{a, b};
  end

  if (LANES > 1) begin : g_lower
    always_ff @(posedge clk) begin
      for (int i = 0; i < LANES - 1; i++) begin
        sum[i*PITCH+:PITCH] <= PITCH'(a[i*IN_PITCH+:BITS]) + PITCH'(b[i*IN_PITCH+:BITS]);
      end
    end
  end
  always_ff @(posedge clk) sum[OUT_BITS-1-:PITCH] <= PITCH'(a[TOP+:TOP_BITS]) + PITCH'(b[TOP+:TOP_BITS]);

`ifndef SYNTHESIS
  if (GROWTH < 0 || BITS >= PITCH || TOP_BITS >= PITCH) begin : g_check
    $error("cp_modmul_lane_add needs lanes that stay shorter than PITCH");
  end
`endif

endmodule
