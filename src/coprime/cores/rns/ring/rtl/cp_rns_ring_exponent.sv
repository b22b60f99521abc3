// SPDX-License-Identifier: Apache-2.0
//
// Stores the exponent and reads it out from the top bit down.
//
// In constant time the top bit is bit BITS-1. In variable time it is the highest one that is set, found
// while the words arrive, or bit 0 if there is none. Bits from BITS up are ignored.
//
// Latency: the outputs settle 3 cycles after `write` or `next_bit`.
module cp_rns_ring_exponent #(
    parameter int BITS = 1024,
    parameter bit CONSTANT_TIME = 1'b1,
    localparam int WORD = cp_rns_ring_pkg::EXPONENT_WORD_BITS
) (
    input  logic            clk,
    input  logic            clear,  // before the first word
    input  logic            write,  // words come lowest first
    input  logic [WORD-1:0] word,
    input  logic            next_bit,
    output logic            exponent_bit,
    output logic            last_bit
);

  localparam int WORDS = (BITS + WORD - 1) / WORD;
  localparam int ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam int PLACE_BITS = $clog2(WORD);
  localparam int INDEX_BITS = ADDR_BITS + PLACE_BITS;
  localparam logic [WORD-1:0] TOP_MASK = {WORD{1'b1}} >> (WORDS * WORD - BITS);

  logic [ ADDR_BITS-1:0] write_addr_q;
  logic [INDEX_BITS-1:0] index_q;
  logic [      WORD-1:0] in_range, stored;
  logic [PLACE_BITS-1:0] highest;

  assign in_range = write_addr_q == ADDR_BITS'(WORDS - 1) ? word & TOP_MASK : word;

  always_comb begin
    highest = '0;
    for (int i = 1; i < WORD; i++) if (in_range[i]) highest = PLACE_BITS'(i);
  end

  cp_ram #(.WIDTH(WORD), .DEPTH(WORDS)) u_words (
      .clk, .write, .write_addr(write_addr_q), .write_data(word),
      .read(1'b1), .read_addr(index_q[INDEX_BITS-1:PLACE_BITS]), .read_data(stored)
  );

  always_ff @(posedge clk) begin
    if (clear) write_addr_q <= '0;
    else if (write) write_addr_q <= write_addr_q + 1'b1;

    if (clear) index_q <= CONSTANT_TIME ? INDEX_BITS'(BITS - 1) : '0;
    else if (!CONSTANT_TIME && write && in_range != '0) index_q <= {write_addr_q, highest};
    else if (next_bit) index_q <= index_q - 1'b1;

    exponent_bit <= stored[index_q[PLACE_BITS-1:0]];
    last_bit     <= index_q == '0;
  end

endmodule
