// SPDX-License-Identifier: Apache-2.0
//
// (a + b) mod Q or (a - b) mod Q, for a and b in [0, Q).
//
// Latency: none.
module cp_mod_add #(
    parameter int Q = 12289,
    parameter bit SUBTRACT = 1'b0,
    localparam int WIDTH = $clog2(Q)
) (
    input  logic [WIDTH-1:0] a,
    input  logic [WIDTH-1:0] b,
    output logic [WIDTH-1:0] r
);

  if (Q == 2 ** WIDTH) begin : g_wrap
    assign r = SUBTRACT ? a - b : a + b;
  end else if (SUBTRACT) begin : g_subtract
    logic [WIDTH:0] difference;  // in (-Q, Q)
    assign difference = {1'b0, a} - {1'b0, b};
    assign r = difference[WIDTH-1:0] + (difference[WIDTH] ? WIDTH'(Q) : '0);
  end else begin : g_add
    logic [WIDTH:0] sum;     // in [0, 2Q)
    logic [WIDTH:0] excess;  // sum - Q, in [-Q, Q)
    assign sum    = {1'b0, a} + {1'b0, b};
    assign excess = sum - (WIDTH + 1)'(Q);
    assign r      = excess[WIDTH] ? sum[WIDTH-1:0] : excess[WIDTH-1:0];
  end

`ifndef SYNTHESIS
  if (Q < 2) begin : g_check
    $error("cp_mod_add needs Q >= 2");
  end
`endif

endmodule
