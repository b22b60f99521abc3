// SPDX-License-Identifier: Apache-2.0
//
// The 32 words between the bus and the core. They hold one operation at a time, in these phases:
//
//   CLEARING  zeros are written over every word, after a reset and after each answer
//   TAKING    they are a queue of operand words, which the bus fills and the core empties
//   DRAINING  the frame's last word is in the queue, and no more are taken
//   FILLING   the core writes a page of its answer: 32 words, or all that are left
//   SHOWING   the bus reads that page, in any order and as often as it likes, until `next`
//
// The memory is read through one register, `word`, so that it also maps to a block RAM.
//
// Latency: 2 cycles from `push` to `operand_valid`, and 1 from `read` to `word`. A word a cycle.
module cp_bus_buffer (
    input  logic clk,
    input  logic rst,

    input  logic push,  // only while `free` is not 0
    input  logic push_last,
    input  logic [31:0] push_word,
    output logic [5:0] free,  // 0 to 32, and 0 unless TAKING
    output logic busy,  // from a frame's first word to the `next` of its answer's last page

    output logic [31:0] word,  // an operand for the core, or the word of the page that was read
    output logic operand_valid,
    input  logic operand_ready,
    output logic operand_last,

    input  logic [31:0] result_word,
    input  logic result_valid,
    output logic result_ready,
    input  logic result_last,
    input  logic [2:0] result_status,

    output logic showing,  // the next four outputs describe a page
    output logic [5:0] page_words,  // 1 to 32
    output logic page_last,
    output logic [2:0] page_status,
    output logic page_parity,  // of its words and its status, as they left the core
    input  logic read,
    input  logic [4:0] read_index,
    input  logic next  // only while `showing`
);

  typedef enum logic [2:0] {
    CLEARING,
    TAKING,
    DRAINING,
    FILLING,
    SHOWING
  } phase_e;

  phase_e phase_q;
  logic [5:0] head_q;  // its low bits: where the next word is written; in a page, how many it has
  logic [4:0] tail_q;  // the queue's oldest word
  logic [5:0] free_q;  // 32 - (head_q - tail_q) in the queue: 0 to 32, so its top bit means empty
  logic [31:0] stored, fetched;
  logic clearing, fetch, fill, at_top, frame_sent, page_starts, words_parity_q;

  assign clearing = phase_q == CLEARING;
  assign showing = phase_q == SHOWING;
  assign at_top = &head_q[4:0];

  // ---- The queue ----

  assign free = phase_q == TAKING ? free_q : '0;
  assign fetch = !free_q[5] && (!operand_valid || operand_ready);
  assign operand_last = phase_q == DRAINING && free_q[5];
  assign frame_sent = operand_valid && operand_ready && operand_last;

  always_ff @(posedge clk) begin
    if (rst) free_q <= 6'd32;
    else if (push != fetch) free_q <= free_q + (push ? '1 : 6'd1);

    if (clearing) tail_q <= '0;
    else if (fetch) tail_q <= tail_q + 1'b1;

    operand_valid <= !rst && (fetch || (operand_valid && !operand_ready));
  end

  // ---- The page ----

  assign result_ready = phase_q == FILLING;
  assign fill = result_valid && result_ready;
  assign page_starts = frame_sent || next;
  assign page_words = head_q;
  assign page_parity = words_parity_q ^ (^page_status);

  always_ff @(posedge clk) begin
    if (rst || page_starts) begin
      page_last <= 1'b0;
      page_status <= '0;
      words_parity_q <= 1'b0;
    end else if (fill) begin
      page_last <= result_last;
      page_status <= page_status | result_status;  // the same on every beat, and ok is 0
      words_parity_q <= words_parity_q ^ (^result_word);
    end
  end

  // ---- The phases ----

  always_ff @(posedge clk) begin
    if (rst || (next && page_last)) phase_q <= CLEARING;
    else if (page_starts) phase_q <= FILLING;
    else if (clearing && at_top) phase_q <= TAKING;
    else if (push && push_last) phase_q <= DRAINING;
    else if (fill && (result_last || at_top)) phase_q <= SHOWING;

    if (rst || page_starts) head_q <= '0;
    else if (clearing || push || fill) head_q <= head_q + 1'b1;

    if (rst || (next && page_last)) busy <= 1'b0;
    else if (push) busy <= 1'b1;
  end

  // ---- The words ----

  assign stored = clearing ? '0 : result_ready ? result_word : push_word;

  cp_lutram #(
      .WIDTH(32),
      .DEPTH(32)
  ) u_words (
      .clk,
      .write(clearing || push || fill),
      .write_addr(head_q[4:0]),
      .write_data(stored),
      .read_addr(showing ? read_index : tail_q),
      .read_data(fetched)
  );

  // While CLEARING it follows word 0, which is the first to be zero.
  always_ff @(posedge clk) if (clearing || fetch || (showing && read)) word <= fetched;

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst) begin
      assert (!push || free != '0)
      else $fatal(1, "a word was pushed with no room for it");
      assert (!next || showing)
      else $fatal(1, "a page was released that was not shown");
      assert (free_q <= 6'd32 && (free_q[5] || phase_q == TAKING || phase_q == DRAINING))
      else $fatal(1, "the queue's count is out of range");
    end
`endif

endmodule
