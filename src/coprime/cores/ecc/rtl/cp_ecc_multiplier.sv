// SPDX-License-Identifier: Apache-2.0
//
// a b / R modulo M, where M is the field's prime or the group's order. The result is not fully reduced.
//
// Method: Montgomery's, with the quotient pipelined as in Orup, "Simplifying quotient determination in
// high-radix modular multiplication". With w = DIGIT_BITS, row i takes digit a[i] and does
//
//   sum = floor(sum / 2^w) + a[i] b + q[i - LAG] FOLD,   q[i] = sum mod 2^w,   FOLD = 2^(-w LAG) mod M.
//
// So the digit q[i] that a row drops comes back LAG rows later, times a constant that keeps it the same
// modulo M. There are DIGITS such digits and so DIGITS + LAG rows, and with R = 2^(w DIGITS)
//
//   product = (a b + Q (2^(w LAG) FOLD - 1)) / R   for some Q with 0 <= Q < R.
//
// Q is 0 if R divides a b, so the multiplier also shifts exactly. The sum is kept as overlapping limbs
// with no carry between them. Each of CELLS cells handles one limb a cycle, and a row takes PASSES
// cycles. A quotient digit needs two cycles to come back: LAG is 2 if a row has one pass, else 1.
//
// Operands are signed, of VALUE_BITS bits. b's sign stays in its top limb. A negative a is first made
// positive by adding LIFT, a multiple of M.
//
// Latency: a product is ready 5 + PASSES (DIGITS + LAG) cycles after `multiply`, and the next
// `multiply` may come PASSES (DIGITS + LAG) cycles after it. A product stands until the last row of the next.
module cp_ecc_multiplier #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    parameter int VALUE_BITS = 20,
    parameter int DIGIT_BITS = 4,
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter int DIGITS_P = 6,  // each _P is for the prime, and each _N for the order
    parameter int DIGITS_N = 6,
    parameter logic [VALUE_BITS-1:0] FOLD_P = 1,
    parameter logic [VALUE_BITS-1:0] FOLD_N = 1,
    parameter logic [VALUE_BITS-1:0] LIFT_P = 1,
    parameter logic [VALUE_BITS-1:0] LIFT_N = 1,
    localparam int REGISTER_WIDTH = CHUNKS * CHUNK_BITS
) (
    input  logic                      clk,
    input  logic                      rst,
    input  logic                      use_order,    // steady while a product is under way
    input  logic [    CHUNK_BITS-1:0] a,            // a chunk a cycle, the lowest first
    input  logic [    CHUNK_BITS-1:0] b,
    input  logic                      multiply,     // with the last chunk
    output logic [REGISTER_WIDTH-1:0] product_low,  // the product is their sum, in two's complement
    output logic [REGISTER_WIDTH-1:0] product_high
);

  localparam int LAG = PASSES == 1 ? 2 : 1;
  localparam int MOST_ROWS = (DIGITS_P > DIGITS_N ? DIGITS_P : DIGITS_N) + LAG;
  localparam int ROW_BITS = $clog2(MOST_ROWS);
  localparam int PADDED_BITS = DIGIT_BITS << ROW_BITS;
  localparam int PASS_BITS = PASSES > 1 ? $clog2(PASSES) : 1;
  localparam logic [PASS_BITS-1:0] LAST_PASS = PASS_BITS'(PASSES - 1);

  if (VALUE_BITS > REGISTER_WIDTH || VALUE_BITS > PASSES * CELLS * LIMB_BITS + 1) begin : g_check
    $error("cp_ecc_multiplier needs VALUE_BITS to fit a register, and the limbs with a sign");
  end

  // ---- Gather the operands, and hold them while the next ones arrive ----

  logic [REGISTER_WIDTH-1:0] a_line_q, b_line_q;
  logic signed [VALUE_BITS-1:0] a_q, b_q;
  logic gathered_q, unused_sign_copies;

  assign unused_sign_copies = ^{a_line_q[CHUNK_BITS-1:0], b_line_q[CHUNK_BITS-1:0]};

  always_ff @(posedge clk) begin
    a_line_q   <= {a, a_line_q[REGISTER_WIDTH-1:CHUNK_BITS]};
    b_line_q   <= {b, b_line_q[REGISTER_WIDTH-1:CHUNK_BITS]};
    gathered_q <= !rst && multiply;
    if (gathered_q) {a_q, b_q} <= {a_line_q[VALUE_BITS-1:0], b_line_q[VALUE_BITS-1:0]};
  end

  // ---- Count the rows ----

  logic [ROW_BITS-1:0] row_q, digits;
  logic [PASS_BITS-1:0] pass_q;
  logic active_q, in_digits_q, last_row, row_ends;

  assign digits   = use_order ? ROW_BITS'(DIGITS_N) : ROW_BITS'(DIGITS_P);
  assign last_row = row_q == digits + ROW_BITS'(LAG - 1);
  assign row_ends = PASSES == 1 || pass_q == LAST_PASS;

  always_ff @(posedge clk) begin
    if (rst || gathered_q || (row_ends && last_row)) begin
      row_q       <= '0;
      pass_q      <= '0;
      active_q    <= !rst && gathered_q;
      in_digits_q <= !rst && gathered_q;
    end else if (active_q) begin
      pass_q <= row_ends ? '0 : pass_q + 1'b1;
      if (row_ends) row_q <= row_q + 1'b1;
      if (row_ends && row_q == digits - 1'b1) in_digits_q <= 1'b0;
    end
  end

  // ---- A digit of a for each row, with LIFT added if a is negative ----

  logic [PADDED_BITS-1:0] a_padded, lift_padded;
  logic [DIGIT_BITS-1:0] a_digits[2**ROW_BITS], lift_digits[2**ROW_BITS];
  logic [DIGIT_BITS-1:0] lift, digit_q;
  logic [DIGIT_BITS:0] lifted;
  logic carry_q;

  assign a_padded    = PADDED_BITS'(a_q);
  assign lift_padded = use_order ? PADDED_BITS'(LIFT_N) : PADDED_BITS'(LIFT_P);

  for (genvar i = 0; i < 2 ** ROW_BITS; i++) begin : g_digit
    assign a_digits[i]    = a_padded[i*DIGIT_BITS+:DIGIT_BITS];
    assign lift_digits[i] = lift_padded[i*DIGIT_BITS+:DIGIT_BITS];
  end

  assign lift   = a_q[VALUE_BITS-1] ? lift_digits[row_q] : '0;
  assign lifted = {1'b0, a_digits[row_q]} + {1'b0, lift} + (DIGIT_BITS + 1)'(carry_q);

  always_ff @(posedge clk) begin
    if (!in_digits_q) {carry_q, digit_q} <= '0;
    else if (pass_q == '0) {carry_q, digit_q} <= lifted;
  end

  cp_ecc_rows #(
      .VALUE_BITS(VALUE_BITS), .DIGIT_BITS(DIGIT_BITS), .LIMB_BITS(LIMB_BITS), .CELLS(CELLS),
      .PASSES(PASSES), .FOLD_P(FOLD_P), .FOLD_N(FOLD_N), .PRODUCT_BITS(REGISTER_WIDTH)
  ) u_rows (
      .clk, .rst, .use_order, .active(active_q), .in_digits(in_digits_q), .last_row, .pass(pass_q),
      .b(b_q), .digit(digit_q), .product_low, .product_high
  );

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && gathered_q && active_q)
      assert (row_ends && last_row) else $fatal(1, "a product started before the last had ended");
`endif

endmodule
