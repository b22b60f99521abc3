// SPDX-License-Identifier: Apache-2.0
//
// A unit's modular multiply-accumulate pipeline, with its moduli ROM: sum = (sum + a*b/R) mod m.
//
// R is 2^17 for generic moduli and 1 for pseudo-Mersenne ones. Every product is reduced, as in the
// paper, so the pipeline has three multipliers.
//
// Latency: 5 cycles from a and b, or 6 with a Cox unit. `row` and `first` come one cycle before them.
module cp_rns_ring_mac #(
    parameter bit PSEUDO_MERSENNE = 1'b0,
    parameter int COX_BITS = 0,  // 0: no Cox unit
    parameter int ROWS = 2,
    parameter MODULI_FILE = "",
    parameter COX_FILE = "",
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS
) (
    input  logic                    clk,
    input  logic                    rst,
    input  logic [$clog2(ROWS)-1:0] row,      // selects m
    input  logic                    first,    // start a new sum
    input  logic [           W-1:0] a,
    input  logic [             W:0] b,        // below m, or R
    input  logic                    counted,  // for the Cox unit
    output logic [           W-1:0] sum
);

  localparam int PRODUCT_CYCLES = COX_BITS > 0 ? 2 : 1;
  localparam int ROW_BITS = $clog2(ROWS);

  if (ROWS < 2 || COX_BITS < 0 || COX_BITS > W) begin : g_check
    $error("ROWS must be at least 2, and COX_BITS 0 to 17");
  end

  (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
  logic [2*W-1:0] product_q;  // at most (2^17 - 1)(m - 1) + m - 1 < 2^17 m, unless b = R

  if (COX_BITS > 0) begin : g_cox
    logic           first_q;
    logic [  W-1:0] addend;
    logic [2*W-1:0] bare_q;

    cp_rns_ring_cox #(.KEPT_BITS(COX_BITS), .ROWS(ROWS), .FILE(COX_FILE)) u_cox (
        .clk, .row, .first(first_q), .counted, .top_bits(a[W-1-:COX_BITS]), .addend
    );

    always_ff @(posedge clk) begin
      first_q   <= first;
      bare_q    <= a * b;
      product_q <= bare_q + (2 * W)'(addend);
    end
  end else begin : g_plain
    logic unused_cox;
    assign unused_cox = counted || COX_FILE == "";
    always_ff @(posedge clk) product_q <= a * b;
  end

  // The moduli ROM holds 2^17 - m and, for generic moduli, 1/m mod 2^17 above it.
  localparam int MODULI_BITS = PSEUDO_MERSENNE ? (W + 1) / 2 : 2 * W;

  logic [   ROW_BITS-1:0] product_row;
  logic [MODULI_BITS-1:0] entry;  // in step with product_q
  logic [          W-1:0] offset_q, later_offset_q, term_offset_q;
  logic [            W:0] term;
  logic                   term_first;

  cp_delay #(.WIDTH(ROW_BITS), .CYCLES(PRODUCT_CYCLES)) u_row (.clk, .in(row), .out(product_row));
  cp_rom #(.WIDTH(MODULI_BITS), .DEPTH(ROWS), .FILE(MODULI_FILE)) u_moduli (
      .clk, .read(1'b1), .addr(product_row), .data(entry)
  );

  // The reset only keeps this short line in flip-flops, which are spare, and out of shift-register LUTs.
  always_ff @(posedge clk) begin
    offset_q       <= W'(entry);
    later_offset_q <= rst ? '0 : offset_q;
    term_offset_q  <= later_offset_q;
  end

  if (PSEUDO_MERSENNE) begin : g_fold
    cp_rns_ring_fold u_reduce (.clk, .product(product_q), .offset(entry), .term);
  end else begin : g_montgomery
    cp_rns_ring_montgomery u_reduce (
        .clk, .product(product_q), .inverse(entry[2*W-1:W]), .offset(offset_q), .term
    );
  end

  cp_delay #(.WIDTH(1), .CYCLES(PRODUCT_CYCLES + 4)) u_first (.clk, .in(first), .out(term_first));

  cp_rns_ring_accumulator u_accumulator (.clk, .first(term_first), .term, .offset(term_offset_q), .sum);

endmodule
