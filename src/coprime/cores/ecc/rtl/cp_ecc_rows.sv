// SPDX-License-Identifier: Apache-2.0
//
// The rows of cp_ecc_multiplier: its cells, the loop of the quotient digit, and the finished product.
//
// In pass f, cell c handles limb f CELLS + c, whose weight is 2^LIMB_BITS times that of the limb below.
// The inputs describe a pass in stage 0, except that `digit` comes in stage 1. The cells add in stage 3.
//
// Flipped bits: one in a limb of b or of FOLD would be multiplied by a digit, which 3 may divide. So the
// parity of the limbs is checked in every row, at the very registers that the multipliers read, which are
// kept out of the DSPs. The stages' control is stored twice. cp_ecc_predictor covers the rest.
//
// Latency: the product is ready 4 cycles after the last pass of the last row.
module cp_ecc_rows #(
    parameter int RINGS = 1,
    parameter int DIGIT_BITS = 4,
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter logic [RINGS*PASSES*CELLS*LIMB_BITS-1:0] FOLDS = '0,
    parameter logic [CELLS*8-1:0] FOLD_SOURCES = '0,
    parameter logic [CELLS-1:0] FOLD_APART = '0,
    parameter int PRODUCT_BITS = 128,
    localparam int LIMBS = PASSES * CELLS,
    localparam int PASS_BITS = PASSES > 1 ? $clog2(PASSES) : 1
) (
    input  logic                     clk,
    input  logic                     clear,
    input  logic [        RINGS-1:0] ring,
    input  logic                     active,
    input  logic                     in_digits,     // this row's quotient digit must come back
    input  logic                     last_row,
    input  logic [    PASS_BITS-1:0] pass,
    input  logic [LIMBS*LIMB_BITS:0] b,             // signed
    input  logic                     b_parity,      // in stage 1
    input  logic [   DIGIT_BITS-1:0] digit,
    output logic [   DIGIT_BITS-1:0] quotient,
    output logic                     fresh,         // `quotient` has just taken a digit of Q
    output logic                     complete,      // the product has just become ready
    output logic [ PRODUCT_BITS-1:0] product_low,
    output logic [ PRODUCT_BITS-1:0] product_high,
    input  logic                     doubt,         // only silences the assertions
    output logic                     alarm
);

  localparam int TERM_BITS = LIMB_BITS + DIGIT_BITS;
  localparam int SUM_BITS = LIMB_BITS + DIGIT_BITS + 3;  // cp_ecc_cell derives this
  // In the last row a's digit is zero, so a limb is less than 2^(LIMB_BITS + DIGIT_BITS) + 5 2^LIMB_BITS.
  // With 4 bits or more to a digit, a flipped bit of the zero term still leaves it below twice that power.
  localparam int SPILL_BITS = DIGIT_BITS + 1;
  localparam int TOTAL_BITS = (LIMBS - 1) * LIMB_BITS + SUM_BITS;
  // The pass in which the quotient digit is taken, so that the next row's first pass finds its product.
  localparam int QUOTIENT_PASS = PASSES > 2 ? PASSES - 2 : 0;
  localparam logic [PASS_BITS-1:0] LAST_PASS = PASS_BITS'(PASSES - 1);

  if (DIGIT_BITS < 4 || SPILL_BITS > LIMB_BITS) begin : g_check
    $error("cp_ecc_rows needs DIGIT_BITS from 4 to LIMB_BITS - 1");
  end

  logic [PASS_BITS-1:0] pass1, pass2, pass3;
  logic [2:0] flags1, flags2;
  logic [1:0] differs;
  logic keeping3, ending3, in_digits3, row_ends3, loading3;

  cp_guarded #(.WIDTH(3 * (PASS_BITS + 3))) u_stages (
      .clk, .clear, .enable(1'b1),
      .d({pass, active && !last_row, active && last_row, in_digits, pass1, flags1, pass2, flags2}),
      .q({pass1, flags1, pass2, flags2, pass3, keeping3, ending3, in_digits3}), .differs(differs[0])
  );

  assign row_ends3 = PASSES == 1 || pass3 == LAST_PASS;
  assign loading3  = PASSES == 1 || pass3 == PASS_BITS'(QUOTIENT_PASS);

  // ---- The quotient digit, times FOLD ----

  logic [DIGIT_BITS-1:0] next_quotient;
  logic [CELLS*TERM_BITS-1:0] fold_terms;
  logic fold_parity2, fold_row_parity;

  cp_ecc_folds #(
      .RINGS(RINGS), .DIGIT_BITS(DIGIT_BITS), .LIMB_BITS(LIMB_BITS), .CELLS(CELLS), .PASSES(PASSES),
      .FOLDS(FOLDS), .SOURCES(FOLD_SOURCES), .APART(FOLD_APART)
  ) u_folds (
      .clk, .ring, .pass(pass1), .clear(clear || !(keeping3 || ending3) || (loading3 && !in_digits3)),
      .load(loading3), .next_quotient, .quotient, .terms(fold_terms),
      .limbs_parity(fold_parity2), .row_parity(fold_row_parity), .differs(differs[1])
  );

  // ---- The cells ----

  logic [DIGIT_BITS-1:0] wrapped;
  logic [DIGIT_BITS-1:0] dropped[CELLS+1];
  logic [TOTAL_BITS-1:0] low, high;
  logic [CELLS-1:0] b_parities2;
  logic top_cell_negative;

  assign high[LIMB_BITS-1:0] = '0;
  assign high[TOTAL_BITS-1:LIMBS*LIMB_BITS] = '0;

  for (genvar c = 0; c < CELLS; c++) begin : g_cell
    localparam bit SIGNED = c == CELLS - 1;
    localparam int B_BITS = SIGNED ? LIMB_BITS + 1 : LIMB_BITS;
    logic [B_BITS-1:0] b_limbs[2**PASS_BITS];
    logic [B_BITS-1:0] b_limb;
    logic [SUM_BITS-1:0] sum;
    logic [PASSES*DIGIT_BITS-1:0] history;
    logic parity_q, unused_history;

    for (genvar f = 0; f < 2 ** PASS_BITS; f++) begin : g_operands
      // Passes that do not exist repeat the last, which costs no logic.
      localparam int LIMB = (f < PASSES ? f : PASSES - 1) * CELLS + c;
      assign b_limbs[f] = B_BITS'({LIMB == LIMBS - 1 && b[LIMBS*LIMB_BITS], b[LIMB*LIMB_BITS+:LIMB_BITS]});
    end

    cp_kept #(.WIDTH(B_BITS)) u_b_limb (.clk, .clear(1'b0), .enable(1'b1), .d(b_limbs[pass]), .q(b_limb));

    always_ff @(posedge clk) parity_q <= ^b_limb;
    assign b_parities2[c] = parity_q;

    cp_ecc_cell #(.DIGIT_BITS(DIGIT_BITS), .LIMB_BITS(LIMB_BITS), .PASSES(PASSES), .SIGNED(SIGNED)) u_cell (
        .clk, .digit, .b_limb((LIMB_BITS + 1)'(b_limb)), .fold_term(fold_terms[c*TERM_BITS+:TERM_BITS]),
        .above(dropped[c+1]), .keep(keeping3), .sum, .history
    );

    assign dropped[c] = history[(PASSES-1)*DIGIT_BITS+:DIGIT_BITS];
    assign unused_history = ^history;
    if (SIGNED) begin : g_highest
      assign top_cell_negative = sum[SUM_BITS-1];
    end
    if (c == 0) begin : g_lowest
      // With one pass nothing wraps.
      assign wrapped = history[(PASSES > 1 ? PASSES - 2 : 0)*DIGIT_BITS+:DIGIT_BITS];
      if (QUOTIENT_PASS == 0) begin : g_at_once
        assign next_quotient = sum[DIGIT_BITS-1:0];
      end else begin : g_later
        assign next_quotient = history[(QUOTIENT_PASS-1)*DIGIT_BITS+:DIGIT_BITS];
      end
    end

    // The last row's limbs, each split into its own bits and those that spill into the limb above.
    for (genvar f = 0; f < PASSES; f++) begin : g_result
      localparam int LIMB = f * CELLS + c;
      localparam int BITS = LIMB == LIMBS - 1 ? SUM_BITS : LIMB_BITS + SPILL_BITS;
      logic [BITS-1:0] limb_q;
      logic taking;

      assign taking = ending3 && (PASSES == 1 || pass3 == PASS_BITS'(f));
      always_ff @(posedge clk) if (taking) limb_q <= sum[BITS-1:0];

      if (LIMB == LIMBS - 1) begin : g_top
        assign low[LIMB*LIMB_BITS+:SUM_BITS] = limb_q;
      end else begin : g_lower
        logic unused_zeros;
        assign unused_zeros = ^sum[SUM_BITS-1:BITS];
        assign low[LIMB*LIMB_BITS+:LIMB_BITS] = limb_q[LIMB_BITS-1:0];
        assign high[(LIMB+1)*LIMB_BITS+:LIMB_BITS] = LIMB_BITS'(limb_q[BITS-1:LIMB_BITS]);
`ifndef SYNTHESIS
        always @(posedge clk) begin
          if (!clear && !doubt && taking) assert (sum >> BITS == '0)
          else $fatal(1, "a limb of a product was cut short");
        end
`endif
      end
    end
  end

  // Above the top cell's limb lies the lowest cell's limb of the next pass.
  assign dropped[CELLS] = row_ends3 ? '0 : wrapped;

  // ---- The checks ----

  logic b_parity2_q, parity3_q, so_far_q, expected3_q, odd;

  assign odd = so_far_q ^ parity3_q;

  always_ff @(posedge clk) begin
    parity3_q   <= ^b_parities2 ^ fold_parity2;
    b_parity2_q <= b_parity;
    expected3_q <= b_parity2_q ^ fold_row_parity;
    so_far_q    <= (keeping3 || ending3) && !row_ends3 && odd;
    fresh       <= !clear && loading3 && in_digits3;
    complete    <= !clear && ending3 && row_ends3;
    // Only a flip makes one of the top cell's lower limbs negative, and cutting it short could hide that.
    alarm       <= !clear && (differs != '0 || ((keeping3 || ending3) && row_ends3 && odd != expected3_q) ||
                              (ending3 && !row_ends3 && top_cell_negative));
  end

  // ---- The product ----

  localparam int LOWEST_BITS = PASSES == 1 ? DIGIT_BITS : 0;

  logic signed [TOTAL_BITS+LOWEST_BITS-1:0] whole_low, whole_high;
  logic unused_beyond_register;

  if (PASSES == 1) begin : g_two_rows_of_lag
    // What the last row drops is no quotient digit, but the product's lowest.
    logic [DIGIT_BITS-1:0] lowest_q;
    always_ff @(posedge clk) if (ending3) lowest_q <= dropped[0];
    assign {whole_low, whole_high} = {low, lowest_q, high, DIGIT_BITS'(0)};
  end else begin : g_one_row_of_lag
    assign {whole_low, whole_high} = {low, high};
  end

  assign product_low = PRODUCT_BITS'(whole_low);
  assign product_high = PRODUCT_BITS'(whole_high);
  assign unused_beyond_register = ^{whole_low, whole_high, dropped[0], doubt};

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!clear && !doubt && complete) begin
      assert ((TOTAL_BITS + LOWEST_BITS)'($signed(PRODUCT_BITS'(product_low + product_high))) ==
              whole_low + whole_high)
      else $fatal(1, "a product does not fit a register");
    end
  end
`endif

endmodule
