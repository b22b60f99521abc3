// SPDX-License-Identifier: Apache-2.0
//
// (left * right + low) / R - subtrahend, modulo m = R - gap, where R = 2^18: a word-sized Montgomery
// multiplication on signed residues, in three multipliers.
//
// With P = left * right + low and q = P / gap mod R, the sum P + q m is a multiple of R, and
//
//     (P + q m) / R  =  q + floor(P / R) - floor(q gap / R),
//
// because P and q gap have the same low bits. Any member of the class in [-R/2, R/2) will do as a
// result, so the correction looks at the top bits and compares nothing.
//
// Latency: 7 cycles, one operation a cycle.
module cp_rns_lean_reduce #(
    parameter int LOW_BITS = 24,  // at most 25
    localparam int GAP_BITS = cp_rns_lean_pkg::GAP_BITS
) (
    input  logic                      clk,
    input  logic                      rst,
    input  logic                      in_valid,
    input  cp_rns_lean_pkg::residue_t left,
    input  cp_rns_lean_pkg::residue_t right,
    input  logic [LOW_BITS-1:0]       low,
    input  cp_rns_lean_pkg::residue_t subtrahend,
    input  logic [GAP_BITS-1:0]       gap,
    input  cp_rns_lean_pkg::residue_t gap_inverse,  // 1 / gap mod R
    output logic                      out_valid,
    output cp_rns_lean_pkg::residue_t result
);

  localparam int W = cp_rns_lean_pkg::RESIDUE_BITS;

  if (LOW_BITS > 25) begin : g_check
    $error("LOW_BITS must be at most 25");
  end

  logic signed [W-1:0] left_q, right_q;
  logic signed [2*W-1:0] product_q, total_q;  // |P| <= 2^34 + 2^25
  (* keep = "false" *)  // iCE40: true to Yosys alone, which else packs this into DSPs wrongly
  logic signed [W-1:0] quotient_q;
  logic signed [W+GAP_BITS-1:0] excess_q;  // q gap
  logic signed [W:0] high_q;  // floor(P / R) - subtrahend: within 3R/4 + 2^7
  logic signed [W+1:0] rough_q, exact_q;  // q adds R/2, and q gap / R has q's sign: within 5R/4 + 2^7

  logic [LOW_BITS-1:0] low_2;
  logic signed [W-1:0] subtrahend_3, gap_inverse_3;
  logic [GAP_BITS-1:0] gap_4, gap_6;

  logic valid_6;

  cp_valid_delay #(.CYCLES(6)) u_valid_6 (.clk, .rst, .in(in_valid), .out(valid_6));
  cp_valid_delay #(.CYCLES(1)) u_valid (.clk, .rst, .in(valid_6), .out(out_valid));
  cp_delay #(.WIDTH(LOW_BITS), .CYCLES(2)) u_low (.clk, .in(low), .out(low_2));
  cp_delay #(.WIDTH(W), .CYCLES(3)) u_subtrahend (.clk, .in(subtrahend), .out(subtrahend_3));
  cp_delay #(.WIDTH(W), .CYCLES(3)) u_gap_inverse (.clk, .in(gap_inverse), .out(gap_inverse_3));
  cp_delay #(.WIDTH(GAP_BITS), .CYCLES(4)) u_gap (.clk, .in(gap), .out(gap_4));
  cp_delay #(.WIDTH(GAP_BITS), .CYCLES(2)) u_gap_again (.clk, .in(gap_4), .out(gap_6));

  logic signed [W-1:0] total_low, total_high;
  logic signed [GAP_BITS-1:0] excess_high;
  logic [W-1:0] unused_excess_low;
  logic fits, negative;
  logic [W-1:0] correction;  // -m is +gap in the low 18 bits; one m is enough, as m > 3R/4 + 2^7

  assign {total_high, total_low} = total_q;
  assign {excess_high, unused_excess_low} = excess_q;
  assign negative = exact_q[W+1];
  assign fits = exact_q[W:W-1] == {2{negative}};
  // A gap is odd, so its negation is its complement with bit 0 set.
  assign correction = fits ? '0 : (W'(gap_6) ^ {W{negative}}) | W'(1);

  always_ff @(posedge clk) begin
    left_q     <= left;
    right_q    <= right;
    product_q  <= left_q * right_q;
    total_q    <= product_q + $signed((2 * W)'(low_2));
    quotient_q <= total_low * gap_inverse_3;
    high_q     <= (W + 1)'(total_high) - (W + 1)'(subtrahend_3);
    excess_q   <= quotient_q * $signed({1'b0, gap_4});
    rough_q    <= (W + 2)'(high_q) + (W + 2)'(quotient_q);
    exact_q    <= rough_q - (W + 2)'(excess_high);
    result     <= exact_q[W-1:0] + correction;
  end

`ifndef SYNTHESIS
  // These look back from the last stage. A short first frame leaves operands unknown.
  localparam int R = 2 ** W;
  logic signed [2*W-1:0] total_4, total_5, total_6;
  logic [W-1:0] excess_low_6;
  int high_6, corrected;

  assign high_6 = int'(total_6 >>> W);
  assign corrected = int'(exact_q) + (fits ? 0 : negative ? R - int'(gap_6) : int'(gap_6) - R);

  always @(posedge clk) begin
    {total_4, total_5, total_6, excess_low_6} <= {total_q, total_4, total_5, unused_excess_low};
    if (!rst && valid_6 && !$isunknown(exact_q)) begin
      assert (high_6 >= -R / 4 && high_6 <= R / 4 + 128) else $fatal(1, "a product passed 2^34 + 2^25");
      assert (total_6[W-1:0] == excess_low_6) else $fatal(1, "the low bits of a reduction did not cancel");
      assert (corrected >= -R / 2 && corrected < R / 2) else $fatal(1, "one correction was not enough");
    end
  end
`endif

endmodule
