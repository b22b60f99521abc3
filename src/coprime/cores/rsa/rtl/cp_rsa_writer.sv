// SPDX-License-Identifier: Apache-2.0
//
// Steers the words that come from the adder, the multiplier or the input port to their addresses, and
// notes the flags of each result as it passes.
//
// One result may still be being written when the next is announced, so where it goes is held twice: from
// `handoff`, and from its first word. The writer counts the words itself, so nothing in the adder or the
// multiplier can make it write past a register.
//
// Latency: a result's first word is written 1 cycle after `write_starts`. The flags hold from the cycle
// after its last. An operand's first word may come 3 cycles after `start_input`.
module cp_rsa_writer #(
    parameter bit GUARDED = 1'b1,
    parameter int WORD = 24,
    parameter int SPLIT = 8,  // the bits of the top word that are below the ceiling
    parameter int ADDR_BITS = 11,
    parameter int INDEX_BITS = 7,
    parameter logic [63:0] WORDS = '0,
    parameter logic [63:0] TOPS = '0
) (
    input  logic                                 clk,
    input  logic                                 rst,
    input  cp_rsa_pkg::destination_t             destination,
    input  logic                                 last_pass,
    input  logic                                 handoff,
    input  logic                                 write_starts,
    input  logic                                 start_input,
    output logic [cp_rsa_pkg::REGISTER_BITS-1:0] target,
    input  logic [                ADDR_BITS-1:0] target_base,
    input  logic [                     WORD-1:0] result,
    input  logic                                 input_valid,
    output logic                                 writing,         // to the accumulator and the partial sum
    output logic                                 whole,           // `result` is not a partial sum
    output logic [                          1:0] size,
    output logic                                 write_register,
    output logic                                 write_m,
    output logic [               INDEX_BITS-1:0] index,
    output logic [                ADDR_BITS-1:0] address,
    output cp_rsa_pkg::flags_t                   flags,
    output logic [               INDEX_BITS-1:0] extent,          // the result is below 2^(WORD extent + SPLIT)
    output logic                                 alarm            // a bit flipped a cycle ago
);

  import cp_rsa_pkg::*;

  destination_t next_q;
  logic next_whole_q, stores_q, to_m_q, all_q, at_first_q, at_end_q, input_named_q, input_starts_q, loads;
  logic [5:0] differs;

  assign target         = next_q.target;
  assign loads          = write_starts || input_starts_q;
  assign write_register = input_valid || (writing && stores_q);
  assign write_m        = writing && to_m_q;

  cp_rsa_state #(.WIDTH($bits(destination_t) + 1), .GUARDED(GUARDED)) u_next (
      .clk, .clear(rst), .enable(handoff || input_named_q), .d({destination, last_pass}),
      .q({next_q, next_whole_q}), .differs(differs[0])
  );

  cp_rsa_state #(.WIDTH(6), .GUARDED(GUARDED)) u_present (
      .clk, .clear(rst), .enable(write_starts), .q({whole, stores_q, to_m_q, all_q, size}), .differs(differs[1]),
      .d({next_whole_q, next_whole_q && next_q.stores, next_whole_q && next_q.to_m, next_q.all, next_q.size})
  );

  cp_rsa_state #(.WIDTH(ADDR_BITS), .GUARDED(GUARDED)) u_address (
      .clk, .clear(rst), .enable(loads || writing || input_valid), .d(loads ? target_base : address + 1'b1),
      .q(address), .differs(differs[2])
  );

  cp_rsa_state #(.WIDTH(INDEX_BITS), .GUARDED(GUARDED)) u_index (
      .clk, .clear(rst || write_starts), .enable(writing), .d(index + 1'b1), .q(index), .differs(differs[3])
  );

  cp_rsa_state #(.WIDTH(5), .GUARDED(GUARDED)) u_steps (
      .clk, .clear(rst), .enable(1'b1), .differs(differs[4]),
      .q({writing, at_first_q, at_end_q, input_named_q, input_starts_q}),
      .d({
        write_starts || (writing && !at_end_q),
        write_starts,
        writing && (all_q ? address == ADDR_BITS'(-2) : index == INDEX_BITS'(at_size(WORDS - {4{16'd2}}, size))),
        start_input,
        input_named_q
      })
  );

  // ---- The flags. The two on which a check of `private` rests are guarded. ----

  logic low_set, high_set, high_set_q, zero_q, negative_q, top_bit_q;
  logic [1:0] lowest_q;

  assign low_set  = result[SPLIT-1:0] != '0;
  assign high_set = result >> SPLIT - 1 >> 1 != '0;  // in two steps, as SPLIT may be WORD
  assign flags    = {zero_q, lowest_q[0], lowest_q[1], negative_q, top_bit_q};

  cp_rsa_state #(.WIDTH(2), .GUARDED(GUARDED)) u_flags (
      .clk, .clear(rst), .enable(writing), .q({zero_q, negative_q}), .differs(differs[5]),
      .d({!low_set && !high_set && (at_first_q || zero_q), result[WORD-1]})
  );

  always_ff @(posedge clk) begin
    high_set_q <= high_set;
    if (at_first_q) lowest_q <= result[1:0];
    if (writing && (at_first_q || low_set || high_set_q)) extent <= index;
    if (writing && index == INDEX_BITS'(at_size(TOPS, size))) top_bit_q <= result[SPLIT-1];
    alarm <= !rst && differs != '0;
  end

endmodule
