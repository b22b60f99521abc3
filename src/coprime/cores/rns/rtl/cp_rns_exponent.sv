// SPDX-License-Identifier: Apache-2.0
//
// Holds an exponent and hands it out a bit at a time, from the top.
//
// In constant time it starts at bit TOP, which may be an imagined one just above all BITS. Otherwise
// it starts at the highest bit that is set, found while the words load, or at bit 0 if there is none.
//
// Latency: the outputs are settled 3 cycles after `take` or the last word.
module cp_rns_exponent #(
    parameter int BITS = 32,
    parameter int WORD_BITS = 32,
    parameter bit CONSTANT_TIME = 1'b1,
    parameter int TOP = BITS - 1,
    localparam int WORDS = (BITS + WORD_BITS - 1) / WORD_BITS,
    localparam int INDEX_BITS = WORDS > 1 ? $clog2(WORDS) : 1
) (
    input  logic                  clk,
    input  logic                  clear,       // before the first word
    input  logic                  load,        // words come lowest first, with zeros from bit BITS up
    input  logic [INDEX_BITS-1:0] load_index,
    input  logic [ WORD_BITS-1:0] load_data,
    input  logic                  take,        // move to the next lower bit
    output logic                  value,
    output logic                  lowest,      // `value` is bit 0
    output logic                  exhausted,   // bit 0 has been taken
    output logic                  zero         // no bit is set; never in constant time
);

  localparam int OFFSET_BITS = $clog2(WORD_BITS);
  localparam int POSITION_BITS = INDEX_BITS + OFFSET_BITS + 1;  // up to BITS itself

  if (WORD_BITS != 2 ** OFFSET_BITS || TOP < BITS - 1 || TOP > BITS) begin : g_check
    $error("WORD_BITS must be a power of two, and TOP must be BITS or BITS - 1");
  end

  logic [POSITION_BITS-1:0] position_q;
  logic [WORD_BITS-1:0] word, word_q;

  cp_lutram #(.WIDTH(WORD_BITS), .DEPTH(WORDS)) u_ram (
      .clk,
      .write     (load),
      .write_addr(load_index),
      .write_data(load_data),
      .read_addr (position_q[OFFSET_BITS+:INDEX_BITS]),
      .read_data (word)
  );

  always_ff @(posedge clk) begin
    word_q <= word;
    value  <= word_q[position_q[OFFSET_BITS-1:0]];
    lowest <= position_q == '0;
    if (clear) exhausted <= 1'b0;
    else if (take) exhausted <= lowest;
  end

  if (CONSTANT_TIME) begin : g_every_bit
    assign zero = 1'b0;

    always_ff @(posedge clk) begin
      if (clear) position_q <= POSITION_BITS'(TOP);
      else if (take) position_q <= position_q - 1'b1;
    end
  end else begin : g_from_top_one
    logic [OFFSET_BITS-1:0] top_one;

    always_comb begin
      top_one = '0;
      for (int i = 0; i < WORD_BITS; i++) if (load_data[i]) top_one = OFFSET_BITS'(i);
    end

    always_ff @(posedge clk) begin
      if (clear) {zero, position_q} <= {1'b1, POSITION_BITS'(0)};
      else if (load && load_data != '0) {zero, position_q} <= {2'b00, load_index, top_one};
      else if (take) position_q <= position_q - 1'b1;
    end
  end

endmodule
