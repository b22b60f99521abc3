// SPDX-License-Identifier: Apache-2.0
//
// Shifts a stream of words right by 0 to WORD - 1 bits, filling each word from the next.
//
// Each level serves two bits of `shift` with one four-way choice, which is one 6-input LUT a bit.
//
// Latency: 2 * LEVELS times `advance`.
module cp_xgcd_divstep_rotate #(
    parameter int WORD = 32,
    localparam int SHIFT_BITS = $clog2(WORD)
) (
    input  logic                  clk,
    input  logic                  advance,
    input  logic [SHIFT_BITS-1:0] shift,
    input  logic [      WORD-1:0] in,
    output logic [      WORD-1:0] out
);

  localparam int LEVELS = (SHIFT_BITS + 1) / 2;

  for (genvar l = 0; l < LEVELS; l++) begin : g_level
    logic [WORD-1:0] upper, lower_q, shifted_q;

    if (l == 0) begin : g_first
      assign upper = in;
    end else begin : g_next
      assign upper = g_level[l-1].shifted_q;
    end

    always_ff @(posedge clk) begin
      if (advance) begin
        lower_q   <= upper;
        shifted_q <= WORD'({upper, lower_q} >> (shift & SHIFT_BITS'(3 << 2 * l)));
      end
    end
  end

  assign out = g_level[LEVELS-1].shifted_q;

endmodule
