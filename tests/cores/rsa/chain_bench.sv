// SPDX-License-Identifier: Apache-2.0
//
// Multiplies every a, b and m in a range on cp_mont_chain, with words of a few bits and passes one idle
// cycle apart or more, and checks each product against the formula in the chain's header.
module chain_bench #(
    parameter int WORD  = 3,
    parameter int DIGIT = 2,
    parameter int LANES = 2
);

  localparam int PASSES = 2;
  localparam int DIGITS = LANES;
  localparam int WORDS = 5;  // 10 bits or more hold B^2 (b + m), and a

  logic clk = 1'b0, rst = 1'b1, valid = 1'b0, fresh = 1'b0, adds = 1'b0, valid_next, valid_out = 1'b0;
  logic [WORD-1:0] a, b, m, t, a_out, t_out;
  logic [WORD*WORDS-1:0] rest, sum;
  int received = 0, checked = 0;

  cp_mont_chain #(.WORD(WORD), .DIGIT(DIGIT), .LANES(LANES)) dut (.*, .loops(1'b0));

  task automatic tick;
    #1 if (valid_out) {rest, sum, received} = {a_out, rest[WORD*WORDS-1:WORD], t_out, sum[WORD*WORDS-1:WORD], received + 32'd1};
    valid_out = valid_next && !rst;
    clk = 1'b1;
    #1 clk = 1'b0;
  endtask

  task automatic multiply(input int x, input int y, input int constant);
    int expected, quotient;
    rest = x;
    for (int pass = 0; pass < PASSES; pass++) begin
      logic [WORD*WORDS-1:0] a_words, t_words;
      {a_words, t_words, received} = {rest, sum, 32'd0};
      for (int i = 0; i < WORDS; i++) begin
        {valid, fresh, adds} = {1'b1, pass == 0, pass == 0};
        {a, t} = {a_words[WORD*i+:WORD], t_words[WORD*i+:WORD]};
        {b, m} = {WORD'(y >> WORD * i), WORD'(constant >> WORD * i)};
        tick();
      end
      {valid, a, b, m, t} = {1'b0, {4 * WORD{1'b1}}};  // junk, which must not count
      while (received < WORDS) tick();
    end
    expected = 0;
    for (int i = 0; i < DIGITS; i++) begin
      quotient = expected % 2 ** DIGIT;
      expected = expected / 2 ** DIGIT + quotient * constant + (x >> DIGIT * i) % 2 ** DIGIT * y;
    end
    // With n = B m - 1, m is 1/B. An odd chain takes other quotients, so only the residue is the same.
    if ((sum - expected + 4096 * (constant * 2 ** DIGIT - 1)) % (constant * 2 ** DIGIT - 1) !== 0)
      $fatal(1, "%0d * %0d with m = %0d is not congruent", x, y, constant);
    if ((sum < (x * y >> DIGIT * (DIGITS - 1)) + constant * 2 ** DIGIT + 1) !== 1'b1)
      $fatal(1, "%0d * %0d with m = %0d is past its bound", x, y, constant);
    checked++;
  endtask

  initial begin
    repeat (4) tick();
    rst = 1'b0;
    repeat (4 * LANES) tick();
    for (int x = 0; x < 2 ** (DIGIT * DIGITS); x++)
      for (int y = 0; y < 16; y++) for (int constant = 1; constant < 16; constant += 7) multiply(x, y, constant);
    $display("PASS %0d", checked);
  end

endmodule
