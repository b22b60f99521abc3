// SPDX-License-Identifier: Apache-2.0
//
// A leaf of the Karatsuba tree that fills the DSP blocks' wider port, and does the rest in LUTs.
//
// From its low end, `a` is cut into stripes of STRIPE bits, each multiplied by b in cp_modmul_stripe.
// If bits are left over, the top stripe takes one more, as its sign, and cp_modmul_booth takes the rest
// with that bit as its carry. A stripe is worth its blocks only for more than STRIPE/2 + 1 bits.
//
// Latency: CYCLES, at least what the slowest term below needs. One product a cycle.
module cp_modmul_striped_leaf #(
    parameter int WIDTH = 34,
    parameter int MAX_LIMB = 17,  // the bits of b in one block
    parameter int STRIPE = 24,
    parameter int MAX_STRIPES = 3,  // 0: no DSP block
    parameter int CYCLES = 6
) (
    input  logic               clk,
    input  logic [  WIDTH-1:0] a,
    input  logic [  WIDTH-1:0] b,
    output logic [2*WIDTH-1:0] product
);

  localparam int LIMBS = (WIDTH + MAX_LIMB - 1) / MAX_LIMB;
  localparam int WORTH = WIDTH <= STRIPE ? 1 : (WIDTH + STRIPE - 2 - STRIPE / 2) / STRIPE;
  localparam int STRIPES = MAX_STRIPES < WORTH ? MAX_STRIPES : WORTH;
  localparam bit HAS_ROWS = WIDTH > STRIPES * STRIPE;
  localparam int TERMS = STRIPES + (HAS_ROWS ? 1 : 0);
  localparam int SUM_CYCLES = TERMS == 1 ? 0 : cp_sliced_pkg::sum_cycles(2 * WIDTH, TERMS);

  logic [2*WIDTH-1:0] terms[TERMS];

  for (genvar t = 0; t < TERMS; t++) begin : g_term
    localparam bit IS_SIGNED = HAS_ROWS && t == STRIPES - 1;
    localparam int LSB = t * STRIPE;
    localparam int BITS = t == TERMS - 1 ? WIDTH - LSB : IS_SIGNED ? STRIPE + 1 : STRIPE;
    localparam int ROW_BITS = t == 0 ? BITS : BITS - 1;  // without the carry
    localparam int OWN_CYCLES = t < STRIPES ? LIMBS + 2 : ROW_BITS / 2 + 1;
    localparam int WAIT = CYCLES - SUM_CYCLES + (t > 1 ? t - 1 : 0) - OWN_CYCLES;

    logic [ BITS-1:0] x;
    logic [WIDTH-1:0] y;
    cp_delay #(.WIDTH(BITS), .CYCLES(WAIT)) u_x (.clk, .in(a[LSB+:BITS]), .out(x));
    cp_delay #(.WIDTH(WIDTH), .CYCLES(WAIT)) u_y (.clk, .in(b), .out(y));

    if (t < STRIPES) begin : g_stripe
      localparam int X_BITS = IS_SIGNED ? BITS : BITS + 1;
      logic signed [X_BITS+WIDTH-1:0] part;
      cp_modmul_stripe #(.X_BITS(X_BITS), .Y_BITS(WIDTH), .LIMBS(LIMBS)) u_stripe (
          .clk, .x(X_BITS'(x)), .y, .product(part)
      );
      if (IS_SIGNED) begin : g_signed
        assign terms[t] = (2 * WIDTH)'(part) << LSB;
      end else begin : g_unsigned
        logic unused_sign;
        assign unused_sign = part[X_BITS+WIDTH-1];
        assign terms[t] = (2 * WIDTH)'(part[BITS+WIDTH-1:0]) << LSB;
      end
    end else begin : g_rows
      logic [ROW_BITS:0] x_and_carry;
      logic [ROW_BITS+WIDTH-1:0] part;
      assign x_and_carry = (ROW_BITS + 1)'(x) << (ROW_BITS + 1 - BITS);  // with no stripe below, a carry of 0
      cp_modmul_booth #(.X_BITS(ROW_BITS), .Y_BITS(WIDTH)) u_rows (
          .clk, .x_and_carry, .y, .product(part)
      );
      assign terms[t] = (2 * WIDTH)'(part) << (WIDTH - ROW_BITS);
    end
  end

  if (TERMS == 1) begin : g_single
    assign product = terms[0];
  end else begin : g_sum
    // A partial sum may be negative, but the whole fits 2*WIDTH bits, so wrapping is harmless.
    cp_sliced_sum #(.WIDTH(2 * WIDTH), .TERMS(TERMS)) u_sum (.clk, .terms, .sum(product));
  end

endmodule
