// SPDX-License-Identifier: Apache-2.0
//
// A multiplier, and the limbs that it and cp_ecc_folds add to, one limb in each of a row's PASSES cycles.
//
// Dividing the whole sum by 2^DIGIT_BITS shifts each limb down, and the digit that the limb above
// drops comes in at the top of this one's LIMB_BITS. No carry passes between cells.
//
// Flipped bits: the bound on `sum` holds whatever the registers here hold, so a flip in one of them is never
// lost to an overflow. It adds a power of two to the product, or takes one away.
//
// Latency: `sum` holds digit b_limb after 2 cycles, and `fold_term` and `above` at once.
module cp_ecc_cell #(
    parameter int DIGIT_BITS = 4,
    parameter int LIMB_BITS = 19,
    parameter int PASSES = 1,
    parameter bit SIGNED = 1'b0,  // b_limb may be negative
    // With w = DIGIT_BITS and W = LIMB_BITS, each product is less than 2^(W + w) in size. If the old limb
    // is less than 2^(W + w + 2), it and `above` bring less than 5 2^W. As w >= 3, so is the new one.
    localparam int SUM_BITS = LIMB_BITS + DIGIT_BITS + 3
) (
    input  logic                             clk,
    input  logic [           DIGIT_BITS-1:0] digit,
    input  logic [              LIMB_BITS:0] b_limb,
    input  logic [ LIMB_BITS+DIGIT_BITS-1:0] fold_term,
    input  logic [           DIGIT_BITS-1:0] above,
    input  logic                             keep,      // low: the next row starts from zero
    output logic [             SUM_BITS-1:0] sum,
    output logic [    PASSES*DIGIT_BITS-1:0] history    // digit i: the lowest of `sum`, i + 1 cycles ago
);

  localparam int PRODUCT_BITS = LIMB_BITS + DIGIT_BITS;
  localparam int CARRIED_BITS = SUM_BITS - DIGIT_BITS;

  logic [SUM_BITS-1:0] kept_q, term, carried, partial;
  logic [CARRIED_BITS-1:0] old;

  if (SIGNED) begin : g_signed
    (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
    logic signed [PRODUCT_BITS:0] term_q, term_qq;
    always_ff @(posedge clk) begin
      term_q  <= (PRODUCT_BITS + 1)'($signed(b_limb)) * (PRODUCT_BITS + 1)'($signed({1'b0, digit}));
      term_qq <= term_q;
    end
    assign term    = SUM_BITS'(term_qq);
    assign carried = SUM_BITS'($signed(old));
  end else begin : g_unsigned
    (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
    logic [PRODUCT_BITS-1:0] term_q, term_qq;
    logic unused_signs;
    always_ff @(posedge clk) begin
      term_q  <= PRODUCT_BITS'(b_limb[LIMB_BITS-1:0]) * PRODUCT_BITS'(digit);
      term_qq <= term_q;
    end
    assign term         = SUM_BITS'(term_qq);
    assign carried      = SUM_BITS'(old[CARRIED_BITS-2:0]);
    assign unused_signs = b_limb[LIMB_BITS] ^ old[CARRIED_BITS-1];
  end

  assign partial = term + carried + SUM_BITS'({above, (LIMB_BITS - DIGIT_BITS)'(0)});
  assign sum     = partial + SUM_BITS'(fold_term);

  always_ff @(posedge clk) begin
    if (keep) kept_q <= sum;
    else kept_q <= '0;
  end

  cp_delay #(.WIDTH(CARRIED_BITS), .CYCLES(PASSES - 1)) u_old (
      .clk, .in(kept_q[SUM_BITS-1:DIGIT_BITS]), .out(old)
  );

  for (genvar i = 0; i < PASSES; i++) begin : g_history
    cp_delay #(.WIDTH(DIGIT_BITS), .CYCLES(i)) u_digit (
        .clk, .in(kept_q[DIGIT_BITS-1:0]), .out(history[i*DIGIT_BITS+:DIGIT_BITS])
    );
  end

`ifndef SYNTHESIS
  logic signed [SUM_BITS+1:0] exact;
  assign exact = (SUM_BITS + 2)'($signed(term)) + (SUM_BITS + 2)'($signed(old)) +
      (SUM_BITS + 2)'({above, (LIMB_BITS - DIGIT_BITS)'(0)}) + (SUM_BITS + 2)'(fold_term);

  always @(posedge clk) begin
    if (keep && !SIGNED) assert (!sum[SUM_BITS-1]) else $fatal(1, "a limb outgrew its bits");
    if (keep && SIGNED) assert ((SUM_BITS + 2)'($signed(sum)) == exact)
    else $fatal(1, "the signed limb outgrew its bits");
  end
`endif

endmodule
