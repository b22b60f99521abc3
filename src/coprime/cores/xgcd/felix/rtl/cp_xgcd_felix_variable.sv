// SPDX-License-Identifier: Apache-2.0
//
// One signed variable: its words in distributed RAM, and its sign in a register.
//
// Latency: none to `word`, 1 cycle to `operand`.
module cp_xgcd_felix_variable #(
    parameter int WORD = 32,
    parameter int WORDS = 32,
    parameter int TOP = 3,
    localparam int ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1
) (
    input  logic                 clk,
    input  logic                 write,
    input  logic [ADDR_BITS-1:0] write_addr,
    input  logic [     WORD-1:0] write_word,
    input  logic                 write_last,
    input  logic                 write_negative,  // with write_last
    input  logic                 read,
    input  logic [ADDR_BITS-1:0] read_addr,
    output logic [     WORD-1:0] word,
    output logic                 negative,
    output logic [ TOP+WORD-1:0] operand          // the word under its sign; 0 unless `read` was high
);

  logic [WORD:0] operand_q;

  cp_lutram #(
      .WIDTH(WORD),
      .DEPTH(WORDS)
  ) u_words (
      .clk,
      .write,
      .write_addr,
      .write_data(write_word),
      .read_addr,
      .read_data (word)
  );

  always_ff @(posedge clk) begin
    if (write && write_last) negative <= write_negative;

    if (!read) operand_q <= '0;
    else operand_q <= {negative, word};
  end

  assign operand = {{TOP{operand_q[WORD]}}, operand_q[WORD-1:0]};

endmodule
