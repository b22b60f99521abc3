// SPDX-License-Identifier: Apache-2.0
//
// The entry of a constant table that belongs to the current ring. A bit that all entries share is a
// constant, and with two rings any other is a wire.
//
// Latency: none.
module cp_ecc_pick #(
    parameter int WIDTH = 1,
    parameter int RINGS = 1,
    parameter logic [RINGS*WIDTH-1:0] TABLE = '0
) (
    input  logic [RINGS-1:0] ring,  // one bit is set
    output logic [WIDTH-1:0] entry
);

  function automatic logic [WIDTH-1:0] common_ones(input logic [RINGS*WIDTH-1:0] entries);
    common_ones = '1;
    for (int i = 0; i < RINGS; i++) common_ones = common_ones & entries[i*WIDTH+:WIDTH];
  endfunction

  localparam logic [WIDTH-1:0] COMMON = common_ones(TABLE);

  for (genvar i = 0; i < RINGS; i++) begin : g_ring
    localparam logic [WIDTH-1:0] OWN = TABLE[i*WIDTH+:WIDTH] & ~COMMON;
    logic [WIDTH-1:0] so_far;
    if (i == 0) begin : g_first
      assign so_far = COMMON | (ring[i] ? OWN : '0);
    end else begin : g_next
      assign so_far = g_ring[i-1].so_far | (ring[i] ? OWN : '0);
    end
  end

  assign entry = g_ring[RINGS-1].so_far;

endmodule
