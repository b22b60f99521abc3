// SPDX-License-Identifier: Apache-2.0
//
// A register of the RSA core's control. In a build that holds keys it has a twin, which shows a flipped bit.
//
// Latency: 1 cycle. `differs` is high from a flip until the next load.
module cp_rsa_state #(
    parameter int WIDTH   = 1,
    parameter bit GUARDED = 1'b1
) (
    input  logic             clk,
    input  logic             clear,   // to zero, whatever `enable` says
    input  logic             enable,
    input  logic [WIDTH-1:0] d,
    output logic [WIDTH-1:0] q,
    output logic             differs
);

  if (GUARDED) begin : g_twins
    cp_guarded #(.WIDTH(WIDTH)) u_guarded (.clk, .clear, .enable, .d, .q, .differs);
  end else begin : g_plain
    always_ff @(posedge clk) begin
      if (clear) q <= '0;
      else if (enable) q <= d;
    end
    assign differs = 1'b0;
  end

endmodule
