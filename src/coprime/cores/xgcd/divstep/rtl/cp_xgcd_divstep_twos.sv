// SPDX-License-Identifier: Apache-2.0
//
// Finds the factors of two that a and b share, as their words pass: the lowest bit set in either.
//
// Latency: 2 cycles from a word to the outputs, which hold until `clear`.
module cp_xgcd_divstep_twos #(
    parameter int WORD      = 32,
    parameter int ADDR_BITS = 6,
    parameter int LAST_WORD = 31,
    localparam int SHIFT_BITS = $clog2(WORD)
) (
    input  logic                  clk,
    input  logic                  clear,
    input  logic                  in_a,       // `word` is word `index` of a, which comes first
    input  logic                  in_b,
    input  logic [ ADDR_BITS-1:0] index,
    input  logic [      WORD-1:0] word,
    output logic [ ADDR_BITS-1:0] twos_word,  // the count is twos_word*WORD + twos_bit
    output logic [SHIFT_BITS-1:0] twos_bit,
    output logic                  b_odd       // b is odd without them, or both are 0
);

  localparam int LEAVES = 2 ** SHIFT_BITS;

  // A tournament: after level l, entry i describes bits i to i + 2^(l+1) - 1.
  logic [LEAVES-1:0] any;
  logic [LEAVES*SHIFT_BITS-1:0] lowest;

  always_comb begin
    any    = LEAVES'(word);
    lowest = '0;
    for (int l = 0; l < SHIFT_BITS; l++) begin
      for (int i = 0; i < LEAVES; i += 2 << l) begin
        if (!any[i]) begin
          lowest[i*SHIFT_BITS+:SHIFT_BITS] = lowest[(i+(1<<l))*SHIFT_BITS+:SHIFT_BITS] | SHIFT_BITS'(1 << l);
        end
        any[i] = any[i] || any[i+(1<<l)];
      end
    end
  end

  logic found_q, in_b_q;
  logic [ADDR_BITS+SHIFT_BITS-1:0] place_q;

  always_ff @(posedge clk) begin
    found_q <= !clear && (in_a || in_b) && any[0];
    in_b_q  <= in_b;
    place_q <= {index, lowest[SHIFT_BITS-1:0]};

    if (clear) begin
      {twos_word, twos_bit} <= {ADDR_BITS'(LAST_WORD), SHIFT_BITS'(WORD - 1)};
      b_odd <= 1'b1;
    end else if (found_q && place_q <= {twos_word, twos_bit}) begin
      {twos_word, twos_bit} <= place_q;
      b_odd <= in_b_q;
    end
  end

endmodule
