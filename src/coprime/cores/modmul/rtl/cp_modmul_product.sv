// SPDX-License-Identifier: Apache-2.0
//
// One hardware multiplier: x * y for signed x and y of LIMB+1 bits, modulo 2^(2*LIMB+1).
//
// With FIXED, y is the constant FACTOR, in [0, 2^LIMB). A factor that is a sum or a difference of
// two powers of two takes one adder and no multiplier; sparse moduli give many of these.
//
// Latency: 2 cycles, which fit a DSP block's input and output registers.
module cp_modmul_product #(
    parameter int LIMB   = 26,
    parameter bit FIXED  = 1'b0,
    parameter int FACTOR = 0
) (
    input  logic                   clk,
    input  logic signed [  LIMB:0] x,
    input  logic signed [  LIMB:0] y,
    (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
    output logic        [2*LIMB:0] product
);

  localparam int BITS = 2 * LIMB + 1;
  localparam int LOWEST = FACTOR & -FACTOR;  // the lowest set bit
  localparam int BELOW = FACTOR - LOWEST;
  localparam int ABOVE = FACTOR + LOWEST;

  logic signed [LIMB:0] x_q;
  always_ff @(posedge clk) x_q <= x;

  // x_q times zero or a power of two.
  function automatic logic [BITS-1:0] scaled(input logic signed [LIMB:0] value, input int power);
    return power == 0 ? '0 : {{LIMB{value[LIMB]}}, value} << $clog2(power);
  endfunction

  if (!FIXED) begin : g_variable
    logic signed [LIMB:0] y_q;
    always_ff @(posedge clk) begin
      y_q     <= y;
      product <= x_q * y_q;
    end
  end else begin : g_fixed
    logic unused_y;
    assign unused_y = ^y;
    if ((BELOW & (BELOW - 1)) == 0) begin : g_sum
      always_ff @(posedge clk) product <= scaled(x_q, BELOW) + scaled(x_q, LOWEST);
    end else if ((ABOVE & (ABOVE - 1)) == 0) begin : g_difference
      always_ff @(posedge clk) product <= scaled(x_q, ABOVE) - scaled(x_q, LOWEST);
    end else begin : g_dense
      // The register holds only the bits that the multiplier computes. Yosys 0.70 loses copies of the
      // sign bit when it moves a wider one into a DSP48.
      localparam int ODD = FACTOR / LOWEST;
      localparam int ODD_BITS = $clog2(ODD);
      localparam logic signed [ODD_BITS:0] Y = (ODD_BITS + 1)'(ODD);
      (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
      logic signed [LIMB+ODD_BITS:0] odd_product_q;
      always_ff @(posedge clk) odd_product_q <= x_q * Y;
      assign product = BITS'(odd_product_q) << $clog2(LOWEST);
    end
  end

`ifndef SYNTHESIS
  if (FIXED && (FACTOR < 0 || FACTOR >= 2 ** LIMB)) begin : g_check
    $error("cp_modmul_product needs a FACTOR in [0, 2^LIMB)");
  end
`endif

endmodule
