// SPDX-License-Identifier: Apache-2.0
//
// The second operand of each lane's multiplier: a field of the input port, or a twiddle.
//
// A field of Q or more spoils its frame. It goes on as zero, so that the lanes' bounds always hold.
//
// Latency: 5 from the step and its beat to y, and 3 to bad_operand. The twiddles are due after 4.
module cp_ntt_factors #(
    parameter int               WIDTH      = 12,
    parameter logic [WIDTH-1:0] Q          = 12'd3329,
    parameter int               FIELD_BITS = 16,
    parameter int               LANES      = 2,
    parameter bit               CYCLIC     = 1'b0,
    parameter bit               INCOMPLETE = 1'b1
) (
    input  logic                        clk,
    input  logic                        accept,
    input  logic [LANES*FIELD_BITS-1:0] s_axis_tdata,
    input  cp_ntt_pkg::pass_e           pass,
    input  logic                        phase,
    input  logic [     LANES*WIDTH-1:0] twiddles,
    output logic [     LANES*WIDTH-1:0] y,
    output logic                        bad_operand  // until the next frame starts
);

  import cp_ntt_pkg::*;

  logic takes_field, takes_crossed, from_port, crossed;
  logic [1:0] checking_q;  // a beat of operands came one and two cycles ago
  logic [LANES-1:0] too_large;
  logic [LANES*WIDTH-1:0] fields;

  // The lanes cross for the inverse's twiddles, and for the second step of an incomplete product.
  assign takes_field   = pass == PASS_LOAD || pass == PASS_MULTIPLY;
  assign takes_crossed = pass == PASS_INVERSE || (pass == PASS_MULTIPLY && phase);

  cp_delay #(
      .WIDTH (2),
      .CYCLES(4)
  ) select_delay (
      .clk,
      .in ({takes_field, takes_crossed}),
      .out({from_port, crossed})
  );

  always_ff @(posedge clk) begin
    if (pass == PASS_HEADER) begin
      checking_q  <= '0;
      bad_operand <= 1'b0;
    end else begin
      checking_q <= {checking_q[0], accept};
      if (checking_q[1] && too_large != '0) bad_operand <= 1'b1;
    end
  end

  for (genvar lane = 0; lane < LANES; lane++) begin : g_lane
    localparam int NEIGHBOUR = INCOMPLETE && LANES > 1 ? lane ^ 1 : lane;
    localparam int MIRROR = CYCLIC ? lane : LANES - 1 - lane;

    logic [FIELD_BITS-1:0] port_q;
    logic [WIDTH-1:0] unchecked_q, checked_q, field_q, y_q;
    logic too_large_q;

    always_ff @(posedge clk) begin
      if (accept) port_q <= s_axis_tdata[lane*FIELD_BITS+:FIELD_BITS];
      too_large_q <= port_q >= FIELD_BITS'(Q);
      unchecked_q <= port_q[WIDTH-1:0];
      checked_q   <= too_large_q ? '0 : unchecked_q;
      field_q     <= checked_q;

      if (from_port) y_q <= crossed ? fields[NEIGHBOUR*WIDTH+:WIDTH] : field_q;
      else y_q <= crossed ? twiddles[MIRROR*WIDTH+:WIDTH] : twiddles[lane*WIDTH+:WIDTH];
    end

    assign too_large[lane] = too_large_q;
    assign fields[lane*WIDTH+:WIDTH] = field_q;
    assign y[lane*WIDTH+:WIDTH] = y_q;
  end

endmodule
