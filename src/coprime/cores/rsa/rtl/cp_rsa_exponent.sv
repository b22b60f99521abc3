// SPDX-License-Identifier: Apache-2.0
//
// Walks down an exponent, a bit at each fetch, and turns windows of its bits into the sources of products.
//
// An exponent is stored 16 bits to a word, so that the number of a bit is its word and its place. Its words
// are read in the idle cycle that follows every pass, so a fetch costs no time.
//
// A window of w bits is an odd number u times 2^z, or zero. It takes w + 1 products whatever it is:
// w - z squarings, one by base^u, and z squarings. So the table needs only the odd powers. A window of
// zeros multiplies by `one`. The window chooses an address and nothing else.
//
// Latency: a fetch ends 3 cycles after the first in which `peeking` is high. `source` is 1 cycle behind
// `repeats`.
module cp_rsa_exponent #(
    parameter bit WINDOWS = 1'b1,
    parameter int POINTER_BITS = 11
) (
    input  logic                                 clk,
    input  logic                                 rst,
    input  logic                                 wiping,
    input  logic                                 point,
    input  logic [               POINTER_BITS:0] top_bit,   // its top bit chooses one of two exponents
    input  logic                                 fetch,
    input  logic                                 window,
    input  logic [                          2:0] products,  // of the window, less 1
    input  logic [                          2:0] repeats,   // how many of them have started
    input  logic [cp_rsa_pkg::REGISTER_BITS-1:4] table_at,  // a table's first register is a multiple of 16
    output logic [             POINTER_BITS-4:0] address,
    input  logic                                 peeking,   // `word` is that at `address` in the next cycle
    input  logic [cp_rsa_pkg::EXPONENT_WORD-1:0] word,
    output logic                                 busy,
    output logic                                 more,      // bit 0 has not been fetched
    output logic                                 last_bit,
    output logic [cp_rsa_pkg::REGISTER_BITS-1:0] source
);

  import cp_rsa_pkg::*;

  logic [POINTER_BITS:0] pointer;  // the next bit, or -1
  logic [POINTER_BITS:0] inverse_q;  // of that: a carry chain counts up with no logic, but not down
  logic [EXPONENT_WORD-1:0] word_q;
  logic [WINDOW_BITS-1:0] bits_q;
  logic second_q, read_q, held_q;

  assign pointer  = ~inverse_q;
  assign address  = {second_q, pointer[POINTER_BITS-1:4]};
  assign more     = !pointer[POINTER_BITS];
  assign last_bit = bits_q[0];

  always_ff @(posedge clk) begin
    busy   <= !rst && (fetch || (busy && !held_q));
    read_q <= !rst && busy && peeking && !read_q && !held_q;
    held_q <= !rst && read_q;
    word_q <= word;

    if (wiping) {second_q, inverse_q} <= '0;
    else if (point) {second_q, inverse_q} <= {top_bit[POINTER_BITS], 1'b1, ~top_bit[POINTER_BITS-1:0]};
    else if (held_q) inverse_q <= inverse_q + 1'b1;

    if (wiping || point || window) bits_q <= '0;
    else if (held_q) bits_q <= {bits_q[WINDOW_BITS-2:0], word_q[pointer[3:0]]};
  end

  logic [2:0] zeros, turn_q;
  logic [3:0] entry, entry_q;
  logic empty_q;

  assign zeros = bits_q[0] ? 3'd0 : bits_q[1] ? 3'd1 : bits_q[2] ? 3'd2 : bits_q[3] ? 3'd3 : bits_q[4] ? 3'd4 : 3'd0;
  assign entry = (bits_q[WINDOW_BITS-1:1] >> zeros) - 1'b1;

  always_ff @(posedge clk) begin
    if (wiping) {turn_q, entry_q, empty_q} <= '0;
    else if (window) {turn_q, entry_q, empty_q} <= {products - zeros, entry, bits_q == '0};

    if (!WINDOWS || repeats != turn_q) source <= REGISTER_WORK;
    else source <= empty_q ? REGISTER_ONE : {table_at, entry_q};
  end

endmodule
