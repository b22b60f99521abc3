// SPDX-License-Identifier: Apache-2.0
//
// A chain of LANES multipliers for word-serial Montgomery products, modulo any odd n.
//
// One pass takes LANES/2 digits from the bottom of a, and gives the rest of a and the new sum t. The
// caller feeds both back for the next pass. With B = 2^DIGIT and m = 1/B mod n, after D digits
//
//   t = a b / B^(D-1) + u m,  for some 0 <= u < B,
//
// which is congruent to a b / B^(D-1), and on the way t stays below B (b + m). An odd chain takes
// LANES digits in two passes, the first with `adds` high, and its t needs one digit more room.
//
// A pass is a run of cycles with `valid` high, lowest words first, and an idle cycle follows it. Its
// words must hold t, and all D digits of a. `fresh` takes t to be zero, for a product's first pass.
//
// A pass that starts in the cycle in which `valid_next` rises may take a and t straight from the end of the
// chain, with `loops` high. That saves a chain that is longer than the numbers the way through a memory.
//
// Latency: 3 ceil(LANES / 2) + 1 cycles, one word a cycle. Outside a pass the outputs are zero.
module cp_mont_chain #(
    parameter int WORD  = 24,
    parameter int DIGIT = 17,
    parameter int LANES = 4
) (
    input  logic            clk,
    input  logic            rst,
    input  logic            valid,
    input  logic            fresh,
    input  logic            adds,
    input  logic            loops,
    input  logic [WORD-1:0] a,
    input  logic [WORD-1:0] b,
    input  logic [WORD-1:0] m,
    input  logic [WORD-1:0] t,
    output logic            valid_next,  // the outputs will be valid in the next cycle
    output logic [WORD-1:0] a_out,
    output logic [WORD-1:0] t_out
);

  localparam int CELLS = (LANES + 1) / 2;

  // What enters each cell. t and m are one cycle behind the others.
  logic valid_at[CELLS+1];
  logic [WORD-1:0] a_at[CELLS+1], b_at[CELLS+1], m_at[CELLS+1], t_at[CELLS+1];
  logic [WORD-1:0] m_q, t_q;
  logic looped_q, unused;

  always_ff @(posedge clk) begin
    m_q      <= m;
    t_q      <= valid && !fresh ? t : '0;
    looped_q <= valid && loops;
    a_out    <= a_at[CELLS];
  end

  assign valid_at[0] = valid;
  assign a_at[0]     = a;
  assign b_at[0]     = b;
  assign m_at[0]     = m_q;
  assign t_at[0]     = t_q;

  for (genvar i = 0; i < CELLS; i++) begin : g_cell
    // The way round the chain stays out of the arrays, in which Verilator 5.006 would take it for a loop.
    logic [WORD-1:0] a_in, t_in;
    assign a_in = i > 0 ? a_at[i] : loops ? a_at[CELLS] : a_at[0];
    assign t_in = i > 0 ? t_at[i] : looped_q ? t_at[CELLS] : t_at[0];

    if (i == 0 && LANES % 2 == 1) begin : g_half
      cp_mont_half_cell #(.WORD(WORD), .DIGIT(DIGIT)) u_cell (
          .clk, .rst, .adds, .valid(valid_at[i]), .a(a_in), .b(b_at[i]), .m(m_at[i]), .t(t_in),
          .valid_out(valid_at[i+1]), .a_out(a_at[i+1]), .b_out(b_at[i+1]), .m_out(m_at[i+1]), .t_out(t_at[i+1])
      );
    end else begin : g_whole
      cp_mont_cell #(.WORD(WORD), .DIGIT(DIGIT)) u_cell (
          .clk, .rst, .valid(valid_at[i]), .a(a_in), .b(b_at[i]), .m(m_at[i]), .t(t_in),
          .valid_out(valid_at[i+1]), .a_out(a_at[i+1]), .b_out(b_at[i+1]), .m_out(m_at[i+1]), .t_out(t_at[i+1])
      );
    end
  end

  assign valid_next = valid_at[CELLS];
  assign t_out      = t_at[CELLS];
  assign unused     = ^{adds, b_at[CELLS], m_at[CELLS]};

endmodule
