// SPDX-License-Identifier: Apache-2.0
//
// Holds one integer of WORDS words, and reads it out again and again, rotated right by any amount.
//
// Rotation does both shifts that common factors of two need, since the bits that wrap round are
// zeros: it divides the operands by 2^z, and multiplies the gcd by it.
//
// Latency: the word sought is on `out` after 1 `advance`, plus those of the rotator.
module cp_xgcd_divstep_buffer #(
    parameter int WORD          = 32,
    parameter int WORDS         = 33,
    parameter int OPERAND_WORDS = 32,
    parameter bit ROTATE        = 1'b1,  // 0: by whole words only
    localparam int ADDR_BITS  = $clog2(WORDS),
    localparam int SHIFT_BITS = $clog2(WORD)
) (
    input  logic                  clk,
    input  logic                  seek,       // go to bit `seek_bit` of word `seek_word`
    input  logic [ ADDR_BITS-1:0] seek_word,
    input  logic [SHIFT_BITS-1:0] seek_bit,
    input  logic                  advance,    // go to the next word
    input  logic                  write,
    input  logic [      WORD-1:0] in,
    input  logic                  operand,    // only OPERAND_WORDS were written: the rest read as 0
    output logic [      WORD-1:0] out
);

  logic [ADDR_BITS-1:0] addr_q;
  logic [WORD-1:0] word, word_q;
  logic unwritten;

  cp_lutram #(.WIDTH(WORD), .DEPTH(WORDS)) u_ram (
      .clk, .write, .write_addr(addr_q), .write_data(in), .read_addr(addr_q), .read_data(word)
  );

  assign unwritten = operand && OPERAND_WORDS < WORDS && addr_q > ADDR_BITS'(OPERAND_WORDS - 1);

  always_ff @(posedge clk) begin
    if (seek) addr_q <= seek_word;
    else if (advance) addr_q <= addr_q == ADDR_BITS'(WORDS - 1) ? '0 : addr_q + 1'b1;

    if (advance && unwritten) word_q <= '0;
    else if (advance) word_q <= word;
  end

  if (ROTATE) begin : g_rotate
    logic [SHIFT_BITS-1:0] shift_q;
    always_ff @(posedge clk) if (seek) shift_q <= seek_bit;
    cp_xgcd_divstep_rotate #(.WORD(WORD)) u_rotate (.clk, .advance, .shift(shift_q), .in(word_q), .out);
  end else begin : g_whole_words
    logic unused_bit;
    assign unused_bit = ^seek_bit;
    assign out = word_q;
  end

`ifndef SYNTHESIS
  if (WORDS < 2 || OPERAND_WORDS > WORDS) begin : g_check
    $error("cp_xgcd_divstep_buffer needs WORDS >= 2, and room for OPERAND_WORDS");
  end
`endif

endmodule
