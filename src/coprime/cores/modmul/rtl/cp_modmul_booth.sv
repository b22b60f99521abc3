// SPDX-License-Identifier: Apache-2.0
//
// (x + carry) * y in LUTs, for unsigned x and y, by radix-4 Booth recoding (MacSorley, "High-Speed
// Arithmetic in Binary Computers"). With carry as bit -1 of x, row i adds y times the digit
//
//     -2 x[2i+1] + x[2i] + x[2i-1]
//
// A bit of a row depends on three bits of x, two of y and one of the sum so far, so it is one LUT.
//
// Latency: ROWS = X_BITS/2 + 1. One product a cycle.
module cp_modmul_booth #(
    parameter int X_BITS = 9,  // may be 0
    parameter int Y_BITS = 34
) (
    input  logic                     clk,
    input  logic [         X_BITS:0] x_and_carry,
    input  logic [       Y_BITS-1:0] y,
    output logic [X_BITS+Y_BITS-1:0] product      // x + carry <= 2^X_BITS
);

  localparam int ROWS = X_BITS / 2 + 1;  // the last digit's top bit is 0
  // The digits up to any row's make a signed number of their bits, plus the carry. So that row's sum,
  // without the bits that earlier rows have finished, is within 2y of zero.
  localparam int BITS = Y_BITS + 2;
  localparam int WHOLE_BITS = 2 * (ROWS - 1) + BITS;
  localparam int WIDE = cp_modmul_pkg::PITCH - 1;

  if (BITS >= WIDE) begin : g_check
    $error("cp_modmul_booth needs a y of at most PITCH - 4 bits");
  end

  logic [2*ROWS:0] digits;
  logic [WHOLE_BITS-1:0] whole;
  assign digits = (2 * ROWS + 1)'(x_and_carry);

  for (genvar i = 0; i < ROWS; i++) begin : g_row
    logic [2:0] digit;
    logic [Y_BITS-1:0] y_now;
    logic [BITS-1:0] so_far, multiple, addend, next, sum;
    logic [WIDE-BITS-1:0] unused_top;

    cp_delay #(.WIDTH(3), .CYCLES(i)) u_digit (.clk, .in(digits[2*i+:3]), .out(digit));
    if (i == 0) begin : g_first
      assign y_now  = y;
      assign so_far = '0;
    end else begin : g_next
      always_ff @(posedge clk) y_now <= g_row[i-1].y_now;
      assign so_far = {{2{g_row[i-1].sum[BITS-1]}}, g_row[i-1].sum[BITS-1:2]};
    end

    assign multiple = digit[1] != digit[0] ? {2'b0, y_now} : digit[2] != digit[1] ? {1'b0, y_now, 1'b0} : '0;
    assign addend   = digit[2] ? ~multiple : multiple;
    assign {unused_top, next} = cp_modmul_pkg::accumulate(WIDE'(so_far), WIDE'(addend), digit[2]);
    always_ff @(posedge clk) sum <= next;

    if (i < ROWS - 1) begin : g_final
      cp_delay #(.WIDTH(2), .CYCLES(ROWS - 1 - i)) u_low (.clk, .in(sum[1:0]), .out(whole[2*i+:2]));
    end else begin : g_top
      assign whole[2*i+:BITS] = sum;
    end
  end

  logic [WHOLE_BITS-X_BITS-Y_BITS-1:0] unused_zeros;
  assign {unused_zeros, product} = whole;

`ifndef SYNTHESIS
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < ROWS) age <= age + 1;

  always @(posedge clk) begin
    if (age == ROWS && !$isunknown(whole)) begin
      assert (unused_zeros == '0) else $fatal(1, "Booth's rows summed to more than the product holds");
    end
  end
`endif

endmodule
