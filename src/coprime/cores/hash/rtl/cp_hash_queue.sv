// SPDX-License-Identifier: Apache-2.0
//
// Joins beats into an engine's words and queues 16 of them, so that one block arrives while the one
// before it is hashed. That is a whole block of SHA-2, and more than comes during a Keccak permutation.
//
// After a frame's last word, and after `rst`, it overwrites all 16 places with zeros.
//
// Latency: 2 cycles from a word's last beat. The wipe takes 17 cycles, in which no beat is taken.
module cp_hash_queue #(
    parameter int WORD = 64,
    localparam int BYTE_BITS = $clog2(WORD / 8)
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 narrow,    // each beat is a word of its own, in the low 32 bits
    input  logic [         31:0] in_data,
    input  logic                 in_valid,
    output logic                 in_ready,
    input  logic                 in_last,
    input  logic [          1:0] in_bytes,  // with in_last
    output logic [     WORD-1:0] out_data,
    output logic                 out_valid,
    input  logic                 out_ready,
    output logic                 out_last,
    output logic [BYTE_BITS-1:0] out_bytes  // with out_last
);

  logic [4:0] held_q;  // words in the queue, or places wiped: 0 to 16
  logic wiping_q, restart, full, empties, push, pop, has_word;

  logic [WORD-1:0] word;
  logic [BYTE_BITS-1:0] bytes_q;
  logic last_q, word_valid, gather_ready, second_beat, unused_last;

  assign full      = held_q[4];
  assign push      = !full && (word_valid || wiping_q);
  assign out_valid = has_word && !wiping_q;
  assign pop       = out_valid && out_ready;
  assign restart   = rst || (pop && out_last);
  assign empties   = restart || (wiping_q && full);
  assign in_ready  = gather_ready && !wiping_q;

  // It holds zeros whenever it holds no beat, and those are what the wipe writes.
  cp_bus_gather #(.PIECE_BITS(32), .PIECES(WORD / 32)) u_gather (
      .clk, .rst, .in_data, .in_valid(in_valid && !wiping_q), .in_ready(gather_ready), .in_last(in_last || narrow),
      .in_fills(second_beat), .out_data(word), .out_valid(word_valid), .out_ready(!full), .out_last(unused_last)
  );

  always_ff @(posedge clk) begin
    if (restart) {last_q, bytes_q} <= '0;
    else if (in_valid && in_ready && in_last) {last_q, bytes_q} <= {1'b1, BYTE_BITS'({second_beat, in_bytes})};

    if (empties) held_q <= '0;
    else if (push != pop) held_q <= held_q + {{4{pop}}, 1'b1};

    wiping_q <= restart || (wiping_q && !full);
  end

  cp_fifo #(.WIDTH(1 + BYTE_BITS + WORD), .ADDR_BITS(4)) u_words (
      .clk, .rst(empties), .in_data({last_q, bytes_q, word}), .in_valid(push),
      .out_data({out_last, out_bytes, out_data}), .out_valid(has_word), .out_ready(pop)
  );

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && wiping_q) assert ({last_q, bytes_q, word} == '0) else $fatal(1, "the wipe writes something other than zeros");
  end
`endif

endmodule
