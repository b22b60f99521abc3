// SPDX-License-Identifier: Apache-2.0
//
// The rows of cp_ecc_multiplier: its cells, the loop of the quotient digit, and the finished product.
//
// In pass f, cell c handles limb f CELLS + c, whose weight is 2^LIMB_BITS times that of the limb below.
// The inputs describe a pass in stage 0, except that `digit` comes in stage 1. The cells add in stage 3.
//
// Latency: the product is ready 4 cycles after the last pass of the last row.
module cp_ecc_rows #(
    parameter int VALUE_BITS = 20,
    parameter int DIGIT_BITS = 4,
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter logic [VALUE_BITS-1:0] FOLD_P = 1,
    parameter logic [VALUE_BITS-1:0] FOLD_N = 1,
    parameter int PRODUCT_BITS = 128,
    localparam int PASS_BITS = PASSES > 1 ? $clog2(PASSES) : 1
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic                         use_order,
    input  logic                         active,
    input  logic                         in_digits,   // this row's quotient digit must come back
    input  logic                         last_row,
    input  logic        [ PASS_BITS-1:0] pass,
    input  logic signed [VALUE_BITS-1:0] b,
    input  logic        [DIGIT_BITS-1:0] digit,
    output logic      [PRODUCT_BITS-1:0] product_low,
    output logic      [PRODUCT_BITS-1:0] product_high
);

  localparam int LIMBS = PASSES * CELLS;
  localparam int SUM_BITS = LIMB_BITS + DIGIT_BITS + 3;  // cp_ecc_cell derives this
  // In the last row a's digit is zero, so a limb is less than 2^(LIMB_BITS + DIGIT_BITS) + 5 2^LIMB_BITS.
  localparam int SPILL_BITS = DIGIT_BITS + 1;
  localparam int TOTAL_BITS = (LIMBS - 1) * LIMB_BITS + SUM_BITS;
  // The pass in which the quotient digit is taken, so that the next row's first pass finds its product.
  localparam int QUOTIENT_PASS = PASSES > 2 ? PASSES - 2 : 0;
  localparam logic [PASS_BITS-1:0] LAST_PASS = PASS_BITS'(PASSES - 1);

  if (DIGIT_BITS < 3 || SPILL_BITS > LIMB_BITS) begin : g_check
    $error("cp_ecc_rows needs DIGIT_BITS from 3 to LIMB_BITS - 1");
  end

  logic [PASS_BITS-1:0] pass1, pass3;
  logic keeping3, ending3, in_digits3;

  cp_delay #(.WIDTH(PASS_BITS), .CYCLES(1)) u_pass1 (.clk, .in(pass), .out(pass1));
  cp_delay #(.WIDTH(PASS_BITS), .CYCLES(2)) u_pass3 (.clk, .in(pass1), .out(pass3));
  cp_valid_delay #(.CYCLES(3)) u_keeping (.clk, .rst, .in(active && !last_row), .out(keeping3));
  cp_valid_delay #(.CYCLES(3)) u_ending (.clk, .rst, .in(active && last_row), .out(ending3));
  cp_valid_delay #(.CYCLES(3)) u_in_digits (.clk, .rst, .in(in_digits), .out(in_digits3));

  // ---- The cells ----

  logic [DIGIT_BITS-1:0] quotient_q, quotient, wrapped;
  logic [DIGIT_BITS-1:0] dropped[CELLS+1];
  logic [TOTAL_BITS-1:0] low, high;
  logic [LIMBS*LIMB_BITS:0] b_padded;
  logic [LIMBS*LIMB_BITS-1:0] fold;

  assign b_padded = (LIMBS * LIMB_BITS + 1)'(b);
  assign fold = use_order ? (LIMBS * LIMB_BITS)'(FOLD_N) : (LIMBS * LIMB_BITS)'(FOLD_P);
  assign high[LIMB_BITS-1:0] = '0;
  assign high[TOTAL_BITS-1:LIMBS*LIMB_BITS] = '0;

  for (genvar c = 0; c < CELLS; c++) begin : g_cell
    logic [LIMB_BITS:0] b_limbs[2**PASS_BITS];
    logic [LIMB_BITS-1:0] fold_limbs[2**PASS_BITS];
    logic [LIMB_BITS:0] b_limb_q;
    logic [LIMB_BITS-1:0] fold_limb_q;
    logic [SUM_BITS-1:0] sum;
    logic [PASSES*DIGIT_BITS-1:0] history;

    for (genvar f = 0; f < 2 ** PASS_BITS; f++) begin : g_operands
      // Passes that do not exist repeat the last, which costs no logic.
      localparam int LIMB = (f < PASSES ? f : PASSES - 1) * CELLS + c;
      assign b_limbs[f] = {LIMB == LIMBS - 1 && b_padded[LIMBS*LIMB_BITS], b_padded[LIMB*LIMB_BITS+:LIMB_BITS]};
      assign fold_limbs[f] = fold[LIMB*LIMB_BITS+:LIMB_BITS];
    end

    always_ff @(posedge clk) begin
      b_limb_q    <= b_limbs[pass];
      fold_limb_q <= fold_limbs[pass1];
    end

    cp_ecc_cell #(
        .DIGIT_BITS(DIGIT_BITS), .LIMB_BITS(LIMB_BITS), .PASSES(PASSES), .SIGNED(c == CELLS - 1)
    ) u_cell (
        .clk, .digit, .b_limb(b_limb_q), .quotient(quotient_q), .fold_limb(fold_limb_q),
        .above(dropped[c+1]), .keep(keeping3), .sum, .history
    );

    assign dropped[c] = history[(PASSES-1)*DIGIT_BITS+:DIGIT_BITS];
    if (c == 0) begin : g_lowest
      // With one pass nothing wraps.
      assign wrapped = history[(PASSES > 1 ? PASSES - 2 : 0)*DIGIT_BITS+:DIGIT_BITS];
      if (QUOTIENT_PASS == 0) begin : g_at_once
        assign quotient = sum[DIGIT_BITS-1:0];
      end else begin : g_later
        assign quotient = history[(QUOTIENT_PASS-1)*DIGIT_BITS+:DIGIT_BITS];
      end
    end
    logic unused_history;
    assign unused_history = ^history;

    // The last row's limbs, each split into its own bits and those that spill into the limb above.
    for (genvar f = 0; f < PASSES; f++) begin : g_result
      localparam int LIMB = f * CELLS + c;
      localparam int BITS = LIMB == LIMBS - 1 ? SUM_BITS : LIMB_BITS + SPILL_BITS;
      logic [BITS-1:0] limb_q;

      always_ff @(posedge clk) if (ending3 && pass3 == PASS_BITS'(f)) limb_q <= sum[BITS-1:0];

      if (LIMB == LIMBS - 1) begin : g_top
        assign low[LIMB*LIMB_BITS+:SUM_BITS] = limb_q;
      end else begin : g_lower
        logic unused_zeros;
        assign unused_zeros = ^sum[SUM_BITS-1:BITS];
        assign low[LIMB*LIMB_BITS+:LIMB_BITS] = limb_q[LIMB_BITS-1:0];
        assign high[(LIMB+1)*LIMB_BITS+:LIMB_BITS] = LIMB_BITS'(limb_q[BITS-1:LIMB_BITS]);
      end
    end
  end

  // Above the top cell's limb lies the lowest cell's limb of the next pass.
  assign dropped[CELLS] = PASSES == 1 || pass3 == LAST_PASS ? '0 : wrapped;

  always_ff @(posedge clk) begin
    if (!keeping3 && !ending3) quotient_q <= '0;
    else if (pass3 == PASS_BITS'(QUOTIENT_PASS)) quotient_q <= in_digits3 ? quotient : '0;
  end

  // ---- The product ----

  logic unused_beyond_register;
  assign unused_beyond_register = ^{low, high, dropped[0]};

  if (PASSES == 1) begin : g_two_rows_of_lag
    // What the last row drops is no quotient digit, but the product's lowest.
    logic [DIGIT_BITS-1:0] lowest_q;
    always_ff @(posedge clk) if (ending3) lowest_q <= dropped[0];
    assign product_low  = PRODUCT_BITS'($signed({low, lowest_q}));
    assign product_high = PRODUCT_BITS'({high, DIGIT_BITS'(0)});
  end else begin : g_one_row_of_lag
    assign product_low  = PRODUCT_BITS'($signed(low));
    assign product_high = PRODUCT_BITS'(high);
  end

endmodule
