// SPDX-License-Identifier: Apache-2.0
//
// The quotient digit, and its product with each cell's limb of FOLD.
//
// Many moduli have runs of ones or of zeros, so that several cells have the same limb. Byte c of SOURCES
// names the cell whose product cell c takes: itself, a lower one, or 255 if its limbs are all zero.
//
// Flipped bits: the digit is stored twice. A flip in a shared product enters the sum once for each cell
// that takes it, so the generator sees to it that their weights do not add up to a multiple of 3. Where it
// leaves a cell out for that reason, the cell is APART: it multiplies the digit's second copy, so that
// synthesis cannot share its product after all. With one pass the limbs are no registers. With more they
// are, and cp_ecc_rows checks their parity.
//
// Latency: `terms` follow 1 cycle after `quotient`, and 2 after `pass`.
module cp_ecc_folds #(
    parameter int RINGS = 1,
    parameter int DIGIT_BITS = 4,
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter logic [RINGS*PASSES*CELLS*LIMB_BITS-1:0] FOLDS = '0,
    parameter logic [CELLS*8-1:0] SOURCES = '0,
    parameter logic [CELLS-1:0] APART = '0,
    localparam int PASS_BITS = PASSES > 1 ? $clog2(PASSES) : 1,
    localparam int TERM_BITS = LIMB_BITS + DIGIT_BITS
) (
    input  logic                       clk,
    input  logic [          RINGS-1:0] ring,
    input  logic [      PASS_BITS-1:0] pass,
    input  logic                       clear,         // the digit
    input  logic                       load,
    input  logic [     DIGIT_BITS-1:0] next_quotient,
    output logic [     DIGIT_BITS-1:0] quotient,
    output logic [CELLS*TERM_BITS-1:0] terms,
    output logic                       limbs_parity,  // of those in use, 1 cycle after `pass`
    output logic                       row_parity,    // what that must add up to over a row
    output logic                       differs
);

  // Whether a cell's limb is all ones or all zeros in each ring, so that a subtraction does for its product.
  function automatic bit is_run(input int c);
    logic [LIMB_BITS-1:0] limb;
    is_run = 1'b1;
    for (int i = 0; i < RINGS; i++) begin
      limb = FOLDS[(i*PASSES*CELLS+c)*LIMB_BITS+:LIMB_BITS];
      if (limb != '0 && limb != '1) is_run = 1'b0;
    end
  endfunction

  logic [PASSES*CELLS*LIMB_BITS-1:0] fold;
  logic [DIGIT_BITS-1:0] twin;
  logic [CELLS-1:0] parities;
  logic unused_shared;

  cp_ecc_pick #(.WIDTH(PASSES * CELLS * LIMB_BITS), .RINGS(RINGS), .TABLE(FOLDS)) u_fold (.ring, .entry(fold));
  cp_kept #(.WIDTH(DIGIT_BITS)) u_quotient (.clk, .clear, .enable(load), .d(next_quotient), .q(quotient));
  cp_kept #(.WIDTH(DIGIT_BITS)) u_twin (.clk, .clear, .enable(load), .d(next_quotient), .q(twin));

  assign differs       = quotient != twin;
  assign limbs_parity  = ^parities;
  assign row_parity    = PASSES > 1 && ^fold;
  assign unused_shared = ^{pass, fold};

  for (genvar c = 0; c < CELLS; c++) begin : g_cell
    localparam int SOURCE = 32'(SOURCES[8*c+:8]);
    logic [TERM_BITS-1:0] term;

    if (SOURCE == c) begin : g_own
      logic [LIMB_BITS-1:0] limb;
      logic [TERM_BITS-1:0] factor;

      if (PASSES == 1) begin : g_steady
        assign limb        = fold[c*LIMB_BITS+:LIMB_BITS];
        assign parities[c] = 1'b0;
      end else begin : g_by_pass
        logic [LIMB_BITS-1:0] limbs[2**PASS_BITS];
        // Passes that do not exist repeat the last, which costs no logic.
        for (genvar f = 0; f < 2 ** PASS_BITS; f++) begin : g_limb
          assign limbs[f] = fold[((f < PASSES ? f : PASSES - 1)*CELLS+c)*LIMB_BITS+:LIMB_BITS];
        end
        cp_kept #(.WIDTH(LIMB_BITS)) u_limb (.clk, .clear(1'b0), .enable(1'b1), .d(limbs[pass]), .q(limb));
        assign parities[c] = ^limb;
      end

      assign factor = APART[c] ? TERM_BITS'(twin) : TERM_BITS'(quotient);

      if (PASSES == 1 && is_run(c)) begin : g_run
        logic unused_limb;
        assign unused_limb = ^limb;
        cp_kept #(.WIDTH(TERM_BITS)) u_term (
            .clk, .clear(!limb[0]), .enable(1'b1), .d((factor << LIMB_BITS) - factor), .q(term)
        );
      end else begin : g_product
        logic [TERM_BITS-1:0] term_q;
        always_ff @(posedge clk) term_q <= TERM_BITS'(limb) * factor;
        assign term = term_q;
      end
    end else if (SOURCE < c) begin : g_shared
      assign {parities[c], term} = {1'b0, g_cell[SOURCE].term};
    end else begin : g_zero
      assign {parities[c], term} = '0;
    end

    assign terms[c*TERM_BITS+:TERM_BITS] = term;
  end

endmodule
