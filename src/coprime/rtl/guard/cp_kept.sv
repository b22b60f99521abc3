// SPDX-License-Identifier: Apache-2.0
//
// A register that synthesis must build as written: it is not merged with another that holds the same
// value, and not moved into a DSP or a shift register, where no check could read it.
//
// Latency: 1 cycle.
module cp_kept #(
    parameter int WIDTH = 1
) (
    input  logic             clk,
    input  logic             clear,   // to zero, whatever `enable` says
    input  logic             enable,
    input  logic [WIDTH-1:0] d,
    output logic [WIDTH-1:0] q
);

  // Yosys reads keep, on the process. Vivado reads dont_touch, Quartus preserve and dont_merge, and
  // Synplify syn_preserve.
  (* keep, dont_touch = "true", preserve, dont_merge, syn_preserve = 1 *)
  logic [WIDTH-1:0] kept_q;

  (* keep *)
  always_ff @(posedge clk) begin
    if (clear) kept_q <= '0;
    else if (enable) kept_q <= d;
  end

  assign q = kept_q;

endmodule
