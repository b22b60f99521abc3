// SPDX-License-Identifier: Apache-2.0
//
// r = a * b mod M for a fixed M, one result a cycle: the architecture of Gribok, Langhammer and
// Pasca, "FPGA Modular Multipliers using Hybrid Reduction Techniques".
//
//     a, b -> Karatsuba -> FOLDS folds -> tables and adder tree -> fine reduction -> r
//
// The operands are any numbers of BITS bits. M has exactly MODULUS_BITS bits, and appears only in the
// folds' constants and the ROM files. The FOLD_ parameters hold one entry for each fold, the first
// in the lowest bits; cp_modmul_fold explains them.
//
// STRIPE and MAX_STRIPES choose the multiplier's leaves; see cp_modmul_karatsuba. With LINKS > 0 the tables
// form chains (cp_modmul_tables), and the fine reduction adds their carries, which saves the sum between.
//
// Latency: DATAPATH_CYCLES + 2, and two more with BACKPRESSURE, whatever the operands.
module cp_modmul #(
    parameter int BITS = 256,
    parameter int MODULUS_BITS = 256,
    parameter int MAX_LIMB = 26,  // the multipliers take signed operands of one bit more
    parameter int MULTIPLY_CYCLES = 13,
    parameter int FOLDS = 0,  // 0 to 4
    parameter logic [4*32-1:0] FOLD_ASIDE = '0,
    parameter logic [4*32-1:0] FOLD_HIGH = '0,
    parameter logic [4*32-1:0] FOLD_LOW = '0,
    parameter logic [4*32-1:0] FOLD_TILE = '0,
    parameter logic [4*32-1:0] FOLD_TILE_CYCLES = '0,
    parameter logic [4*MODULUS_BITS-1:0] FOLD_CONSTANT = 0,
    parameter int TABLE_BITS = 6,
    parameter int BLOCK_BITS = 8,  // tables with this many address bits or more go in block RAM
    parameter bit BACKPRESSURE = 1'b1,
    parameter ROM_PREFIX = "",
    parameter int STRIPE = 0,
    parameter int MAX_STRIPES = 0,
    parameter int LINKS = 0,
    parameter int LANES = (MODULUS_BITS + cp_modmul_pkg::LANE - 1) / cp_modmul_pkg::LANE,
    parameter int WINDOW_LSB = MODULUS_BITS - 1,  // cp_modmul_fine derives it
    localparam int IN_BITS = (BITS + 7) / 8 * 16,
    localparam int OUT_BITS = (MODULUS_BITS + 7) / 8 * 8
) (
    input  logic                clk,
    input  logic                rst,
    input  logic [ IN_BITS-1:0] s_axis_tdata,
    input  logic                s_axis_tvalid,
    output logic                s_axis_tready,
    input  logic                s_axis_tlast,
    output logic [OUT_BITS-1:0] m_axis_tdata,
    output logic                m_axis_tvalid,
    input  logic                m_axis_tready,
    output logic                m_axis_tlast,
    output logic [         2:0] m_axis_tuser
);

  if (BITS < MODULUS_BITS || FOLDS < 0 || FOLDS > 4) begin : g_check
    $error("cp_modmul needs BITS >= MODULUS_BITS and 0 to 4 folds");
  end

  // The width of the number, and the cycles that it has taken, after the multiplier and `folds` folds.
  function automatic int width_after(input int folds);
    if (folds == 0) return 2 * BITS;
    return FOLD_ASIDE[32*(folds-1)+:32] + FOLD_LOW[32*(folds-1)+:32] + 1;
  endfunction

  function automatic int cycles_after(input int folds);
    int cycles;
    cycles = MULTIPLY_CYCLES;
    for (int i = 0; i < folds; i++) begin
      cycles += FOLD_TILE_CYCLES[32*i+:32] + cp_sliced_pkg::sum_cycles(FOLD_LOW[32*i+:32] + 1, 3);
    end
    return cycles;
  endfunction

  localparam int FOLDED_BITS = width_after(FOLDS);
  localparam int TABLES = cp_modmul_pkg::table_count(FOLDED_BITS - MODULUS_BITS, TABLE_BITS, LINKS);
  localparam int HEADS = cp_modmul_pkg::head_count(FOLDED_BITS - MODULUS_BITS, TABLE_BITS, LINKS);
  localparam int COARSE_BITS = MODULUS_BITS + $clog2(TABLES + 1);
  localparam int CARRY_CYCLES = LINKS > 0 ? 0 : cp_sliced_pkg::sum_cycles(COARSE_BITS, 2);
  localparam int TABLE_CYCLES = 1 + LINKS + $clog2(HEADS + 1) + CARRY_CYCLES;
  localparam int FINE_CYCLES = 2 + cp_sliced_pkg::sum_cycles(MODULUS_BITS + 1, 2);
  localparam int DATAPATH_CYCLES = cycles_after(FOLDS) + TABLE_CYCLES + FINE_CYCLES;

  logic [BITS-1:0] a, b;
  logic [COARSE_BITS-1:0] kept, carries, coarse;
  logic [MODULUS_BITS-1:0] r;

  cp_modmul_ports #(
      .BITS(BITS), .MODULUS_BITS(MODULUS_BITS), .DATAPATH_CYCLES(DATAPATH_CYCLES), .BACKPRESSURE(BACKPRESSURE)
  ) u_ports (.*);

  for (genvar i = 0; i <= FOLDS; i++) begin : g_value
    logic [width_after(i)-1:0] value;
    if (i == 0) begin : g_multiply
      cp_modmul_karatsuba #(
          .WIDTH(BITS), .MAX_LIMB(MAX_LIMB), .CYCLES(MULTIPLY_CYCLES),
          .STRIPE(STRIPE), .MAX_STRIPES(MAX_STRIPES)
      ) u_multiply (
          .clk, .a, .b, .product(value)
      );
    end else begin : g_fold
      cp_modmul_fold #(
          .MODULUS_BITS(MODULUS_BITS),
          .ASIDE(FOLD_ASIDE[32*(i-1)+:32]),
          .HIGH(FOLD_HIGH[32*(i-1)+:32]),
          .LOW(FOLD_LOW[32*(i-1)+:32]),
          .TILE(FOLD_TILE[32*(i-1)+:32]),
          .TILE_CYCLES(FOLD_TILE_CYCLES[32*(i-1)+:32]),
          .MAX_LIMB(MAX_LIMB),
          .CONSTANT(FOLD_CONSTANT[MODULUS_BITS*(i-1)+:MODULUS_BITS])
      ) u_fold (
          .clk,
          .in (g_value[i-1].value),
          .out(value)
      );
    end
  end

  cp_modmul_tables #(
      .MODULUS_BITS(MODULUS_BITS),
      .WIDTH(FOLDED_BITS),
      .TABLE_BITS(TABLE_BITS),
      .BLOCK_BITS(BLOCK_BITS),
      .LINKS(LINKS),
      .LANES(LANES),
      .ROM_PREFIX(ROM_PREFIX)
  ) u_tables (
      .clk,
      .in(g_value[FOLDS].value),
      .kept,
      .carries
  );

  if (LINKS > 0) begin : g_saved
    assign coarse = kept;
  end else begin : g_resolved
    logic [COARSE_BITS-1:0] terms[2];
    assign terms[0] = kept;
    assign terms[1] = carries;
    cp_sliced_sum #(.WIDTH(COARSE_BITS), .TERMS(2)) u_sum (.clk, .terms, .sum(coarse));
  end

  cp_modmul_fine #(
      .MODULUS_BITS(MODULUS_BITS),
      .WIDTH(COARSE_BITS),
      .ROM_PREFIX(ROM_PREFIX),
      .SAVED(LINKS > 0),
      .WINDOW_LSB(WINDOW_LSB),
      .SETTLE_CYCLES(LINKS > 0 ? TABLE_CYCLES : 0)
  ) u_fine (
      .clk, .in(coarse), .carries, .out(r)
  );

endmodule
