// SPDX-License-Identifier: Apache-2.0
//
// a * b by recursive additive Karatsuba (Gribok, Langhammer and Pasca, "FPGA Modular Multipliers
// using Hybrid Reduction Techniques", section VI). With a = a_high * 2^HALF + a_low, and b alike:
//
//     low    = a_low * b_low
//     high   = a_high * b_high
//     middle = (a_low + a_high) * (b_low + b_high)
//     a * b  = {high, low} + (middle - low - high) * 2^HALF
//
// The middle product starts late, after its pre-adders, so it joins the sum last.
//
// With STRIPE > 0 the leaves are cp_modmul_striped_leaf. Each level deals MAX_STRIPES out to its three
// parts as evenly as it can.
//
// Latency: CYCLES. Leaves that need less wait; too little is an error. One product a cycle.
module cp_modmul_karatsuba #(
    parameter int WIDTH = 256,
    parameter int MAX_LIMB = 26,  // the multipliers take signed operands of one bit more
    parameter int CYCLES = 13,
    parameter int STRIPE = 0,
    parameter int MAX_STRIPES = 0,
    parameter bit FIXED = 1'b0,  // 1: multiply by B, and ignore b
    parameter logic [WIDTH-1:0] B = '0
) (
    input  logic               clk,
    input  logic [  WIDTH-1:0] a,
    input  logic [  WIDTH-1:0] b,
    output logic [2*WIDTH-1:0] product
);

  // Whichever takes fewer multipliers. Leaves of 1 to 5 parts take 1, 3, 6, 10 and 15; three
  // two-part leaves take 9 and reach 4*MAX_LIMB - 2 bits.
  localparam bit IS_LEAF = WIDTH <= 3 * MAX_LIMB || (WIDTH > 4 * MAX_LIMB - 2 && WIDTH <= 5 * MAX_LIMB);
  localparam int MAX_STRIPED = 51;  // three limbs of an AMD block

  if (STRIPE > 0 && FIXED) begin : g_check
    $error("cp_modmul_karatsuba has no striped leaves for a constant");
  end

  if (STRIPE > 0 && WIDTH <= MAX_STRIPED) begin : g_striped
    cp_modmul_striped_leaf #(
        .WIDTH(WIDTH), .MAX_LIMB(MAX_LIMB), .STRIPE(STRIPE), .MAX_STRIPES(MAX_STRIPES), .CYCLES(CYCLES)
    ) u_leaf (
        .clk, .a, .b, .product
    );
  end else if (STRIPE == 0 && IS_LEAF) begin : g_leaf
    cp_modmul_leaf #(.WIDTH(WIDTH), .MAX_LIMB(MAX_LIMB), .CYCLES(CYCLES), .FIXED(FIXED), .B(B)) u_leaf (
        .clk, .a, .b, .product
    );
  end else begin : g_split
    localparam int HALF = (WIDTH + 1) / 2;
    localparam int HIGH = WIDTH - HALF;
    localparam int MIDDLE = HALF + 1;  // a sum of two halves
    localparam int UPPER = 2 * WIDTH - HALF;  // the product without its low HALF bits, which are final

    // The middle product must trail the others by exactly two cycles.
    localparam int ADD_CYCLES = cp_sliced_pkg::sum_cycles(MIDDLE, 2);
    localparam int OUTER_START = ADD_CYCLES > 2 ? ADD_CYCLES - 2 : 0;
    localparam int MIDDLE_WAIT = OUTER_START + 2 - ADD_CYCLES;
    localparam int SUM_CYCLES = cp_sliced_pkg::sum_cycles(UPPER, 4);
    localparam int PART_CYCLES = CYCLES - OUTER_START - SUM_CYCLES;

    localparam logic [HALF-1:0] B_LOW = B[HALF-1:0];
    localparam logic [HIGH-1:0] B_HIGH = B[WIDTH-1:HALF];
    localparam logic [MIDDLE-1:0] B_MIDDLE = MIDDLE'(B_LOW) + MIDDLE'(B_HIGH);

    for (genvar side = 0; side < 2; side++) begin : g_operand
      logic [WIDTH-1:0] value, outer;
      logic [MIDDLE-1:0] halves[2], sum, middle;
      assign value = side == 0 ? a : FIXED ? '0 : b;
      assign halves[0] = MIDDLE'(value[HALF-1:0]);
      assign halves[1] = MIDDLE'(value[WIDTH-1:HALF]);
      cp_sliced_sum #(.WIDTH(MIDDLE), .TERMS(2)) u_sum (.clk, .terms(halves), .sum);
      cp_delay #(.WIDTH(MIDDLE), .CYCLES(MIDDLE_WAIT)) u_middle (.clk, .in(sum), .out(middle));
      cp_delay #(.WIDTH(WIDTH), .CYCLES(OUTER_START)) u_outer (.clk, .in(value), .out(outer));
    end

    logic [2*HALF-1:0] low;
    logic [2*HIGH-1:0] high, high_q;
    logic [2*MIDDLE-1:0] middle;

    cp_modmul_karatsuba #(
        .WIDTH(HALF), .MAX_LIMB(MAX_LIMB), .CYCLES(PART_CYCLES), .FIXED(FIXED), .B(B_LOW),
        .STRIPE(STRIPE), .MAX_STRIPES(MAX_STRIPES / 3)
    ) u_low (
        .clk,
        .a(g_operand[0].outer[HALF-1:0]),
        .b(g_operand[1].outer[HALF-1:0]),
        .product(low)
    );
    cp_modmul_karatsuba #(
        .WIDTH(HIGH), .MAX_LIMB(MAX_LIMB), .CYCLES(PART_CYCLES), .FIXED(FIXED), .B(B_HIGH),
        .STRIPE(STRIPE), .MAX_STRIPES((MAX_STRIPES + 1) / 3)
    ) u_high (
        .clk,
        .a(g_operand[0].outer[WIDTH-1:HALF]),
        .b(g_operand[1].outer[WIDTH-1:HALF]),
        .product(high)
    );
    cp_modmul_karatsuba #(
        .WIDTH(MIDDLE), .MAX_LIMB(MAX_LIMB), .CYCLES(PART_CYCLES), .FIXED(FIXED), .B(B_MIDDLE),
        .STRIPE(STRIPE), .MAX_STRIPES((MAX_STRIPES + 2) / 3)
    ) u_middle (
        .clk,
        .a(g_operand[0].middle),
        .b(g_operand[1].middle),
        .product(middle)
    );

    // Partial sums may be negative, but the whole fits UPPER bits, so wrapping is harmless.
    // BIAS goes in with `low` and out with `high`. The top bits of the first are then ones, and
    // subtracting ones needs no inverters.
    localparam logic [UPPER-1:0] BIAS = UPPER'(1) << 2 * HALF;
    logic [UPPER-1:0] terms[4];
    always_ff @(posedge clk) high_q <= high;
    assign terms[0] = {high, low[2*HALF-1:HALF]};
    assign terms[1] = UPPER'(low) | -BIAS;
    assign terms[2] = UPPER'(high_q) | BIAS;
    assign terms[3] = UPPER'(middle);
    cp_sliced_sum #(.WIDTH(UPPER), .TERMS(4), .SUBTRACT(4'b0110)) u_sum (
        .clk, .terms, .sum(product[2*WIDTH-1:HALF])
    );
    cp_delay #(.WIDTH(HALF), .CYCLES(SUM_CYCLES)) u_final (.clk, .in(low[HALF-1:0]), .out(product[HALF-1:0]));
  end

endmodule
