// SPDX-License-Identifier: Apache-2.0
//
// A register that shows when one of its bits has flipped. It is stored twice, and the two are compared.
//
// Latency: 1 cycle. `differs` is high from the flip until the next load, so its reader must remember it.
module cp_guarded #(
    parameter int WIDTH = 1
) (
    input  logic             clk,
    input  logic             clear,   // to zero, whatever `enable` says
    input  logic             enable,
    input  logic [WIDTH-1:0] d,
    output logic [WIDTH-1:0] q,
    output logic             differs
);

  logic [WIDTH-1:0] twin;

  cp_kept #(.WIDTH(WIDTH)) u_used (.clk, .clear, .enable, .d, .q);
  cp_kept #(.WIDTH(WIDTH)) u_twin (.clk, .clear, .enable, .d, .q(twin));

  assign differs = q != twin;

endmodule
