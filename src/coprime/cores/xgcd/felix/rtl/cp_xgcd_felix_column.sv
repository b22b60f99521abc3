// SPDX-License-Identifier: Apache-2.0
//
// One column of the two rows (a and b, u and y, or m and n), and both ends of its pipeline.
//
//   cycle    0        1              2     2+STAGES     3+STAGES
//          read -> add or subtract -> sum ... result -> shift and write
//
// The parent turns `sum` into `result` in STAGES cycles. Inputs belong to cycle 0 unless marked.
//
// Latency: a word can be read again 4 + STAGES cycles after it was read.
module cp_xgcd_felix_column #(
    parameter int WORD = 32,
    parameter int WORDS = 32,
    parameter int MAX_SHIFT = 2,
    parameter int STAGES = 0,
    localparam int TOP = MAX_SHIFT + 1,
    localparam int ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1
) (
    input  logic                 clk,
    input  logic [ADDR_BITS-1:0] addr,
    input  logic                 first,
    input  logic                 last,
    input  logic                 use_a,
    input  logic                 use_b,
    input  logic                 subtract,
    input  logic [          2:0] shift,
    input  logic                 to_a,
    input  logic                 to_b,
    input  logic [     WORD-1:0] fill,      // cycle 1: stands in for row b when loading, else 0
    output logic [ TOP+WORD-1:0] sum,       // cycle 1, not yet registered
    input  logic [ TOP+WORD-1:0] result,    // cycle 2 + STAGES
    output logic [     WORD-1:0] written,   // cycle 3 + STAGES
    output logic [     WORD-1:0] stored,    // row b at addr
    output logic [          1:0] negative   // the signs of row b and row a
);

  logic first_q, subtract_q;
  logic [TOP+WORD-1:0] operand_a, operand_b;
  logic [WORD-1:0] unused_stored_a;

  logic [ADDR_BITS-1:0] write_addr;
  logic [2:0] write_shift;
  logic write_a, write_b, write_last, write_negative;

  always_ff @(posedge clk) {first_q, subtract_q} <= {first, subtract};

  cp_delay #(
      .WIDTH (ADDR_BITS + 6),
      .CYCLES(3 + STAGES)
  ) u_write_delay (
      .clk,
      .in ({addr, shift, to_a, to_b, last}),
      .out({write_addr, write_shift, write_a, write_b, write_last})
  );

  cp_xgcd_felix_variable #(
      .WORD (WORD),
      .WORDS(WORDS),
      .TOP  (TOP)
  ) u_row_a (
      .clk,
      .write     (write_a),
      .write_addr,
      .write_word(written),
      .write_last,
      .write_negative,
      .read      (use_a),
      .read_addr (addr),
      .word      (unused_stored_a),
      .negative  (negative[0]),
      .operand   (operand_a)
  );

  cp_xgcd_felix_variable #(
      .WORD (WORD),
      .WORDS(WORDS),
      .TOP  (TOP)
  ) u_row_b (
      .clk,
      .write     (write_b),
      .write_addr,
      .write_word(written),
      .write_last,
      .write_negative,
      .read      (use_b),
      .read_addr (addr),
      .word      (stored),
      .negative  (negative[1]),
      .operand   (operand_b)
  );

  cp_xgcd_felix_adder #(
      .WORD(WORD),
      .TOP (TOP)
  ) u_add (
      .clk,
      .first   (first_q),
      .carry_in(subtract_q),
      .x       (operand_a),
      .y       ((subtract_q ? ~operand_b : operand_b) | {TOP'(0), fill}),
      .sum
  );

  cp_xgcd_felix_shifter #(
      .WORD     (WORD),
      .MAX_SHIFT(MAX_SHIFT)
  ) u_shift (
      .clk,
      .in      (result),
      .last    (write_last),
      .shift   (write_shift),
      .out     (written),
      .negative(write_negative)
  );

`ifndef SYNTHESIS
  // What is wrong with the word being written. cp_xgcd_felix knows when that matters, and asserts on it.
  logic [2+STAGES:0] firsts;
  logic signed [TOP-1:0] top_left;
  logic [MAX_SHIFT-1:0] dropped;
  logic overflows, inexact;

  always @(posedge clk) firsts <= {firsts[1+STAGES:0], first};
  assign top_left  = $signed(u_shift.held_q[WORD+:TOP]) >>> write_shift;
  assign dropped   = u_shift.held_q[MAX_SHIFT-1:0] & ~({MAX_SHIFT{1'b1}} << write_shift);
  assign overflows = (write_a || write_b) && write_last && top_left != '0 && top_left != '1;
  assign inexact   = (write_a || write_b) && firsts[2+STAGES] && dropped != '0;
`endif

endmodule
