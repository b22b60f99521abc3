// SPDX-License-Identifier: Apache-2.0
//
// The leaf of the Karatsuba tree: a * b in up to five parts, on PARTS*(PARTS+1)/2 multipliers.
// With 26-bit limbs this is the 130-bit, 15-multiplier tile of Gribok, Langhammer and Pasca,
// "FPGA Modular Multipliers using Hybrid Reduction Techniques", section VII.
//
// With a and b cut into limbs x_i and y_i, each pair i > j needs one multiplier, not two:
//
//     term(i, i) = x_i y_i
//     term(i, j) = x_i y_j + x_j y_i = x_i y_i + x_j y_j + (x_i - x_j)(y_j - y_i)
//     a * b      = sum over j <= i of term(i, j) * 2^((i+j) * LIMB)
//
// Latency: CYCLES, at least OWN_CYCLES below. One product a cycle.
module cp_modmul_leaf #(
    parameter int WIDTH = 130,
    parameter int MAX_LIMB = 26,  // the multipliers take signed operands of one bit more
    parameter int CYCLES = 8,
    parameter bit FIXED = 1'b0,  // 1: multiply by B, and ignore b
    parameter logic [WIDTH-1:0] B = '0
) (
    input  logic               clk,
    input  logic [  WIDTH-1:0] a,
    input  logic [  WIDTH-1:0] b,
    output logic [2*WIDTH-1:0] product
);

  localparam int PARTS = (WIDTH + MAX_LIMB - 1) / MAX_LIMB;
  localparam int LIMB = (WIDTH + PARTS - 1) / PARTS;
  localparam int PAIRS = PARTS * (PARTS + 1) / 2;
  localparam int COLUMNS = 2 * PARTS - 1;
  localparam int TERM_BITS = 2 * LIMB + 1;  // two limb products
  localparam int COLUMN_BITS = 2 * LIMB + 3;  // five limb products at most
  localparam int ROW_BITS = (COLUMNS - 1) * LIMB + COLUMN_BITS;
  // Columns ROWS apart do not overlap, so they lie side by side in one row.
  localparam int ROWS = PARTS > 2 ? 3 : 2;
  localparam int COLUMN_CYCLES = PARTS > 2 ? 1 : 0;  // with two parts, a column is a single term
  localparam int OWN_CYCLES = 3 + COLUMN_CYCLES + cp_sliced_pkg::sum_cycles(2 * WIDTH, ROWS);
  localparam logic [PARTS*LIMB-1:0] FIXED_Y = (PARTS * LIMB)'(B);

  if (PARTS > 5 || LIMB < 3 || CYCLES < OWN_CYCLES) begin : g_check
    $error("cp_modmul_leaf needs at most five limbs of 3 bits or more, and CYCLES >= OWN_CYCLES");
  end

  function automatic int pair(input int i, input int j);
    return i * (i + 1) / 2 + j;
  endfunction

  // u - v as u + ~v + 1, the 1 being the carry out of an extra low bit. Yosys 0.70 moves a plain
  // subtraction into one DSP48's pre-adder even where other multipliers share it, and they then get 0.
  function automatic logic [LIMB:0] difference(input logic [LIMB-1:0] u, v);
    logic [LIMB:0] result;
    logic unused_low;
    {result, unused_low} = {1'b0, u, 1'b1} + {1'b1, ~v, 1'b1};
    return result;
  endfunction

  logic [PARTS*LIMB-1:0] x, y;
  cp_delay #(.WIDTH(PARTS * LIMB), .CYCLES(CYCLES - OWN_CYCLES)) u_x (.clk, .in((PARTS * LIMB)'(a)), .out(x));
  cp_delay #(.WIDTH(PARTS * LIMB), .CYCLES(CYCLES - OWN_CYCLES)) u_y (.clk, .in((PARTS * LIMB)'(b)), .out(y));

  logic [TERM_BITS-1:0] products[PAIRS], terms[PAIRS];

  for (genvar i = 0; i < PARTS; i++) begin : g_i
    for (genvar j = 0; j <= i; j++) begin : g_j
      localparam int Y_I = 32'(FIXED_Y[i*LIMB+:LIMB]);
      localparam int Y_J = 32'(FIXED_Y[j*LIMB+:LIMB]);
      // Negating both differences where need be keeps a constant factor positive.
      localparam int FROM = Y_I > Y_J ? j : i;
      localparam int TO = i + j - FROM;
      localparam int FACTOR = i == j ? Y_I : Y_I > Y_J ? Y_I - Y_J : Y_J - Y_I;

      logic [LIMB:0] left, right;
      logic [TERM_BITS-1:0] term_q;
      if (i == j) begin : g_square
        assign left  = {1'b0, x[i*LIMB+:LIMB]};
        assign right = {1'b0, y[i*LIMB+:LIMB]};
        always_ff @(posedge clk) term_q <= {1'b0, products[pair(i, i)][2*LIMB-1:0]};
      end else begin : g_cross
        assign left  = difference(x[FROM*LIMB+:LIMB], x[TO*LIMB+:LIMB]);
        assign right = difference(y[TO*LIMB+:LIMB], y[FROM*LIMB+:LIMB]);
        always_ff @(posedge clk) term_q <= products[pair(i, i)] + products[pair(j, j)] + products[pair(i, j)];
      end
      cp_modmul_product #(.LIMB(LIMB), .FIXED(FIXED), .FACTOR(FACTOR)) u_product (
          .clk,
          .x(left),
          .y(right),
          .product(products[pair(i, j)])
      );
      assign terms[pair(i, j)] = term_q;
    end
  end

  logic [COLUMN_BITS-1:0] columns[COLUMNS];

  for (genvar t = 0; t < COLUMNS; t++) begin : g_column
    localparam int FIRST = (t + 1) / 2;  // the terms (i, t-i), for i from FIRST to LAST
    localparam int LAST = t < PARTS ? t : PARTS - 1;
    logic [COLUMN_BITS-1:0] total;
    always_comb begin
      total = '0;
      for (int i = FIRST; i <= LAST; i++) total += COLUMN_BITS'(terms[pair(i, t-i)]);
    end
    cp_delay #(.WIDTH(COLUMN_BITS), .CYCLES(COLUMN_CYCLES)) u_total (.clk, .in(total), .out(columns[t]));
  end

  logic [2*WIDTH-1:0] rows[ROWS];

  for (genvar r = 0; r < ROWS; r++) begin : g_row
    logic [ROW_BITS-1:0] row;
    logic unused_zeros;  // the product is below 2^(2*WIDTH), and so is each row
    always_comb begin
      row = '0;
      for (int t = r; t < COLUMNS; t += ROWS) row[t*LIMB+:COLUMN_BITS] = columns[t];
    end
    assign unused_zeros = ^row[ROW_BITS-1:2*WIDTH];
    cp_delay #(.WIDTH(2 * WIDTH), .CYCLES(r == 2 ? 1 : 0)) u_row (.clk, .in(row[2*WIDTH-1:0]), .out(rows[r]));
  end

  cp_sliced_sum #(.WIDTH(2 * WIDTH), .TERMS(ROWS)) u_sum (.clk, .terms(rows), .sum(product));

`ifndef SYNTHESIS
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < CYCLES) age <= age + 1;

  for (genvar r = 0; r < ROWS; r++) begin : g_row_bound
    always @(posedge clk) begin
      if (age == CYCLES && !$isunknown(g_row[r].row)) begin
        assert (g_row[r].row[ROW_BITS-1:2*WIDTH] == '0)
        else $fatal(1, "a row of the product reached 2^(2 WIDTH)");
      end
    end
  end
`endif

endmodule
