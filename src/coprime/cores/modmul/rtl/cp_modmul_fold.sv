// SPDX-License-Identifier: Apache-2.0
//
// One folding stage (Gribok, Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction
// Techniques", section III-A). It shortens a number and keeps its residue:
//
//     in  = {aside, high, low}
//     out = {aside, high * CONSTANT + low},   CONSTANT = 2^LOW mod M
//
// The constant is cut into tiles, each with a square Karatsuba multiplier. The `aside` bits were
// trimmed off, here or earlier, to fit a cheaper multiplier, and only pass through to the tables.
//
// Latency: TILE_CYCLES + cp_sliced_pkg::sum_cycles(LOW + 1, 3). One number a cycle.
module cp_modmul_fold #(
    parameter int MODULUS_BITS = 256,
    parameter int ASIDE = 0,
    parameter int HIGH = 128,
    parameter int LOW = 384,
    parameter int TILE = 128,
    parameter int TILE_CYCLES = 8,
    parameter int MAX_LIMB = 26,
    parameter logic [MODULUS_BITS-1:0] CONSTANT = '0
) (
    input  logic                      clk,
    input  logic [ASIDE+HIGH+LOW-1:0] in,
    output logic [       ASIDE+LOW:0] out
);

  localparam int TILES = (MODULUS_BITS + TILE - 1) / TILE;
  localparam int SUM_BITS = LOW + 1;  // high * CONSTANT < 2^(HIGH+MODULUS_BITS) <= 2^LOW
  localparam int ROW_BITS = SUM_BITS + 2 * TILE;  // room for the zeros above the last tile's product
  localparam int CYCLES = TILE_CYCLES + cp_sliced_pkg::sum_cycles(SUM_BITS, 3);
  localparam logic [TILES*TILE-1:0] FACTORS = (TILES * TILE)'(CONSTANT);

  if (HIGH > TILE || HIGH + MODULUS_BITS > LOW) begin : g_check
    $error("cp_modmul_fold needs HIGH <= TILE and HIGH + MODULUS_BITS <= LOW");
  end

  logic [2*TILE-1:0] products[TILES];

  for (genvar i = 0; i < TILES; i++) begin : g_tile
    localparam logic [TILE-1:0] FACTOR = FACTORS[i*TILE+:TILE];
    cp_modmul_karatsuba #(
        .WIDTH(TILE), .MAX_LIMB(MAX_LIMB), .CYCLES(TILE_CYCLES), .FIXED(1'b1), .B(FACTOR)
    ) u_multiply (
        .clk,
        .a(TILE'(in[LOW+:HIGH])),
        .b(FACTOR),
        .product(products[i])
    );
  end

  // The terms: the products of the even tiles side by side, those of the odd tiles, and `low`.
  logic [SUM_BITS-1:0] terms[3];

  for (genvar r = 0; r < 2; r++) begin : g_row
    logic [ROW_BITS-1:0] row;
    logic unused_zeros;
    always_comb begin
      row = ROW_BITS'(0);
      for (int i = r; i < TILES; i += 2) row[i*TILE+:2*TILE] = products[i];
    end
    assign terms[r] = row[SUM_BITS-1:0];
    assign unused_zeros = ^row[ROW_BITS-1:SUM_BITS];
  end

  logic [LOW-1:0] low;
  cp_delay #(.WIDTH(LOW), .CYCLES(TILE_CYCLES + 1)) u_low (.clk, .in(in[LOW-1:0]), .out(low));
  assign terms[2] = {1'b0, low};

  cp_sliced_sum #(.WIDTH(SUM_BITS), .TERMS(3)) u_sum (.clk, .terms, .sum(out[LOW:0]));

  if (ASIDE > 0) begin : g_aside
    cp_delay #(.WIDTH(ASIDE), .CYCLES(CYCLES)) u_aside (
        .clk, .in(in[HIGH+LOW+:ASIDE]), .out(out[SUM_BITS+:ASIDE])
    );
  end

`ifndef SYNTHESIS
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < TILE_CYCLES) age <= age + 1;

  logic [ROW_BITS-1:0] folded;
  assign folded = g_row[0].row + g_row[1].row;

  always @(posedge clk) begin
    if (age == TILE_CYCLES && !$isunknown(folded)) begin
      assert (folded[ROW_BITS-1:LOW] == '0) else $fatal(1, "high * CONSTANT reached 2^LOW");
    end
  end
`endif

endmodule
