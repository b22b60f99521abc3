// SPDX-License-Identifier: Apache-2.0
//
// a b / R modulo M, the modulus of the current ring. The result is not fully reduced.
//
// Method: Montgomery's, with the quotient pipelined as in Orup, "Simplifying quotient determination in
// high-radix modular multiplication". With w = DIGIT_BITS, row i takes digit a[i] and does
//
//   sum = floor(sum / 2^w) + a[i] b + q[i - LAG] FOLD,   q[i] = sum mod 2^w,   FOLD = 2^(-w LAG) mod M.
//
// So the digit q[i] that a row drops comes back LAG rows later, times a constant that keeps it the same
// modulo M. The ring has `digits` such digits and so `digits` + LAG rows, and with R = 2^(w digits)
//
//   product = (a b + Q M') / R,   where M' = 2^(w LAG) FOLD - 1 and 0 <= Q < R has the digits q[i].
//
// Q is 0 if R divides a b, so the multiplier also shifts exactly. The sum is kept as overlapping limbs
// with no carry between them. Each of CELLS cells handles one limb a cycle, and a row takes PASSES
// cycles. A quotient digit needs two cycles to come back: LAG is 2 if a row has one pass, else 1.
//
// Operands are signed. b's sign stays in its top limb. A negative a is first made positive by adding
// LIFT, a multiple of M.
//
// Flipped bits: cp_ecc_predictor checks that equation modulo 3. The count of rows and the digit of a are
// stored twice. A flip in a could make a + LIFT wrap by R as well, so the last carry is checked too.
//
// Latency: a product is ready 5 + PASSES (digits + LAG) cycles after the last chunk, and the next last
// chunk may come PASSES (digits + LAG) cycles after it. A product stands until the last row of the next.
module cp_ecc_multiplier #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    parameter int FEWEST_CHUNKS = 4,
    parameter int RINGS = 1,
    parameter int DIGIT_BITS = 4,
    parameter int MOST_DIGITS = 6,  // of any ring
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter logic [RINGS*MOST_DIGITS*DIGIT_BITS-1:0] LIFTS = '0,
    parameter logic [RINGS*PASSES*CELLS*LIMB_BITS-1:0] FOLDS = '0,
    parameter logic [CELLS*8-1:0] FOLD_SOURCES = '0,
    parameter logic [CELLS-1:0] FOLD_APART = '0,
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS),
    localparam int REGISTER_WIDTH = CHUNKS * CHUNK_BITS
) (
    input  logic                        clk,
    input  logic                        clear,
    input  logic [           RINGS-1:0] ring,             // steady while a product is under way
    input  cp_ecc_pkg::ring_t           facts,            // of that ring
    input  logic                        gathering,        // a chunk a cycle, the lowest first
    input  logic [CHUNK_INDEX_BITS-1:0] chunk,
    input  logic                        last,
    input  logic [      CHUNK_BITS-1:0] a,
    input  logic [      CHUNK_BITS-1:0] b,
    input  logic [                 1:0] a_residue,        // these three a cycle after their chunks
    input  logic [                 1:0] b_residue,
    input  logic                        b_parity,
    output logic [  REGISTER_WIDTH-1:0] product_low,      // the product is their sum, in two's complement
    output logic [  REGISTER_WIDTH-1:0] product_high,
    output logic [                 1:0] product_residue,  // what it must be, a cycle after the product
    input  logic                        doubt,            // only silences the assertions
    output logic                        alarm
);
  import cp_ecc_mod3_pkg::*;

  localparam int LAG = PASSES == 1 ? 2 : 1;
  localparam int ROW_BITS = $clog2(MOST_DIGITS + LAG);
  localparam int A_BITS = MOST_DIGITS * DIGIT_BITS;
  localparam int B_BITS = PASSES * CELLS * LIMB_BITS + 1;
  localparam int PASS_BITS = PASSES > 1 ? $clog2(PASSES) : 1;

  logic [A_BITS-1:0] a_held;
  logic [B_BITS-1:0] b_held;
  logic [1:0] a_held_residue, b_held_residue, differs;
  logic gathered, negative, b_held_parity, operands_alarm, rows_alarm, predictor_alarm, alarm_q, unused_facts;

  cp_ecc_operands #(
      .CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS), .FEWEST_CHUNKS(FEWEST_CHUNKS), .A_BITS(A_BITS), .B_BITS(B_BITS)
  ) u_operands (
      .clk, .clear, .gathering, .chunk, .last, .a_chunk(a), .b_chunk(b),
      .a_chunk_residue(a_residue), .b_chunk_residue(b_residue), .b_chunk_parity(b_parity),
      .gathered, .a(a_held), .a_negative(negative), .b(b_held),
      .a_residue(a_held_residue), .b_residue(b_held_residue), .b_parity(b_held_parity),
      .doubt, .alarm(operands_alarm)
  );

  // ---- Count the rows ----

  logic [ROW_BITS-1:0] row, digits;
  logic [PASS_BITS-1:0] pass;
  logic active, in_digits, last_row, row_ends, restart;

  assign digits       = ROW_BITS'(facts.digits);
  assign unused_facts = ^facts;
  assign last_row     = row == digits + ROW_BITS'(LAG - 1);
  assign row_ends     = PASSES == 1 || pass == PASS_BITS'(PASSES - 1);
  assign restart      = gathered || !active || (row_ends && last_row);

  cp_guarded #(.WIDTH(2 + ROW_BITS + PASS_BITS)) u_count (
      .clk, .clear, .enable(1'b1),
      .d(restart ? {{2{gathered}}, (ROW_BITS + PASS_BITS)'(0)} :
         {1'b1, in_digits && !(row_ends && row == digits - 1'b1), row + ROW_BITS'(row_ends),
          row_ends ? PASS_BITS'(0) : pass + 1'b1}),
      .q({active, in_digits, row, pass}), .differs(differs[0])
  );

  // ---- A digit of a for each row, with LIFT added if a is negative ----

  logic [A_BITS-1:0] lift;
  logic [DIGIT_BITS-1:0] a_digits[2**ROW_BITS], lift_digits[2**ROW_BITS];
  logic [DIGIT_BITS-1:0] digit;
  logic carry, was_in_digits_q, wrapped;

  cp_ecc_pick #(.WIDTH(A_BITS), .RINGS(RINGS), .TABLE(LIFTS)) u_lift (.ring, .entry(lift));

  // Digits that do not exist repeat others, which costs the least logic.
  for (genvar i = 0; i < 2 ** ROW_BITS; i++) begin : g_digit
    localparam int I = i < MOST_DIGITS ? i : MOST_DIGITS > 2 ** (ROW_BITS - 1) ? MOST_DIGITS - 1 : i % MOST_DIGITS;
    assign a_digits[i]    = a_held[I*DIGIT_BITS+:DIGIT_BITS];
    assign lift_digits[i] = lift[I*DIGIT_BITS+:DIGIT_BITS];
  end

  cp_guarded #(.WIDTH(1 + DIGIT_BITS)) u_digit (
      .clk, .clear(!in_digits || clear), .enable(PASSES == 1 || pass == '0),
      .d({1'b0, a_digits[row]} + {1'b0, negative ? lift_digits[row] : DIGIT_BITS'(0)} + (DIGIT_BITS + 1)'(carry)),
      .q({carry, digit}), .differs(differs[1])
  );

  // a + LIFT is from 0 to R - 1 exactly if adding LIFT to a's digits carries out once.
  assign wrapped = was_in_digits_q && !in_digits && carry != negative;

  always_ff @(posedge clk) begin
    was_in_digits_q <= !clear && in_digits;
    alarm_q         <= !clear && (differs != '0 || wrapped);
  end

  // ---- The rows, and the residue that they must come to ----

  logic [DIGIT_BITS-1:0] quotient;
  logic fresh, complete;

  cp_ecc_rows #(
      .RINGS(RINGS), .DIGIT_BITS(DIGIT_BITS), .LIMB_BITS(LIMB_BITS), .CELLS(CELLS), .PASSES(PASSES),
      .FOLDS(FOLDS), .FOLD_SOURCES(FOLD_SOURCES), .FOLD_APART(FOLD_APART), .PRODUCT_BITS(REGISTER_WIDTH)
  ) u_rows (
      .clk, .clear, .ring, .active, .in_digits, .last_row, .pass, .b(b_held), .b_parity(b_held_parity), .digit,
      .quotient, .fresh, .complete, .product_low, .product_high, .doubt(doubt || alarm), .alarm(rows_alarm)
  );

  cp_ecc_predictor #(.DIGIT_BITS(DIGIT_BITS)) u_predictor (
      .clk, .clear, .r_residue(facts.r_residue), .multiple_residue(facts.multiple_residue),
      .a_residue(plus(a_held_residue, negative ? facts.lift_residue : 2'd0)), .b_residue(b_held_residue),
      .digit, .quotient, .fresh, .complete, .product_residue, .alarm(predictor_alarm)
  );

  assign alarm = alarm_q || operands_alarm || rows_alarm || predictor_alarm;

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!clear && !doubt && !alarm && differs == '0 && gathered && active) begin
      assert (row_ends && last_row) else $fatal(1, "a product started before the last had ended");
    end
  end
`endif

endmodule
