// SPDX-License-Identifier: Apache-2.0
//
// x * y for a signed x that fits a DSP block's wider port, and an unsigned y of several limbs. Each limb
// has one block, which adds to its product what the block before has left above its own limb:
//
//     partial(i) = x * limb(i) + (partial(i-1) >>> LIMB)
//
// Every register and adder here has a place in an AMD block, but for the short delay lines.
//
// Latency: LIMBS + 2. One product a cycle.
module cp_modmul_stripe #(
    parameter int X_BITS = 25,  // with the sign
    parameter int Y_BITS = 34,
    parameter int LIMBS  = 2
) (
    input  logic                            clk,
    input  logic signed [       X_BITS-1:0] x,
    input  logic        [       Y_BITS-1:0] y,
    output logic signed [X_BITS+Y_BITS-1:0] product
);

  localparam int LIMB = (Y_BITS + LIMBS - 1) / LIMBS;

  if ((LIMBS - 1) * LIMB >= Y_BITS) begin : g_check
    $error("cp_modmul_stripe needs a bit of y for its top limb");
  end

  for (genvar i = 0; i < LIMBS; i++) begin : g_limb
    localparam int BITS = i < LIMBS - 1 ? LIMB : Y_BITS - i * LIMB;
    // |x| <= 2^(X_BITS-1), and so is the part from below, so a partial sum needs X_BITS + BITS bits.
    localparam int SUM_BITS = X_BITS + BITS;

    logic [X_BITS-1:0] x_q;
    logic [BITS-1:0] y_q;
    (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
    logic signed [SUM_BITS-1:0] product_q, partial;

    cp_delay #(.WIDTH(X_BITS), .CYCLES(i + 1)) u_x (.clk, .in(x), .out(x_q));
    cp_delay #(.WIDTH(BITS), .CYCLES(i + 1)) u_y (.clk, .in(y[i*LIMB+:BITS]), .out(y_q));
    always_ff @(posedge clk) product_q <= SUM_BITS'($signed(x_q)) * SUM_BITS'($signed({1'b0, y_q}));

    if (i == 0) begin : g_first
      always_ff @(posedge clk) partial <= product_q;
    end else begin : g_next
      logic signed [X_BITS-1:0] below;
      assign below = g_limb[i-1].partial[LIMB+:X_BITS];
      always_ff @(posedge clk) partial <= product_q + SUM_BITS'(below);
    end

    if (i < LIMBS - 1) begin : g_final
      cp_delay #(.WIDTH(LIMB), .CYCLES(LIMBS - 1 - i)) u_low (
          .clk, .in(partial[LIMB-1:0]), .out(product[i*LIMB+:LIMB])
      );
    end else begin : g_top
      assign product[i*LIMB+:SUM_BITS] = partial;
    end
  end

endmodule
