// SPDX-License-Identifier: Apache-2.0
//
// Steers the words that come from the adder, the multiplier or the input port to their addresses, and
// notes the flags of each result as it passes.
//
// One result may still be on its way when the next instruction is issued, so where it goes is held
// twice: from the issue, and from its first word.
//
// Latency: a result's first word is written 1 cycle after `valid_next` rises. The flags hold from the
// cycle after its last.
module cp_rsa_writer #(
    parameter int WORD      = 24,
    parameter int ADDR_BITS = 11,
    parameter int FULL_TOP  = 88,
    parameter int HALF_TOP  = 43
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 start,          // a sum or a product is issued
    input  logic                 start_input,
    input  logic [ADDR_BITS-1:0] target_base,
    input  logic                 stores,
    input  logic                 to_m,
    input  logic                 last_pass,
    input  logic                 half,
    input  logic                 valid_next,
    input  logic [     WORD-1:0] result,
    input  logic                 input_valid,
    output logic                 result_starts,
    output logic                 writing,        // to the accumulator and the partial sum
    output logic                 whole,          // `result` is an instruction's, not a partial sum
    output logic                 write_register,
    output logic                 write_m,
    output logic [ADDR_BITS-1:0] index,
    output logic [ADDR_BITS-1:0] address,
    output cp_rsa_pkg::flags_t   flags
);

  logic [ADDR_BITS-1:0] next_base_q, base_q;
  logic next_stores_q, next_to_m_q, stores_q, to_m_q, half_q, at_first_q, input_starts_q, at_top;

  assign result_starts  = valid_next && !writing;
  assign write_register = input_valid || (writing && stores_q);
  assign write_m        = writing && to_m_q;
  assign address        = base_q + index;
  assign at_top         = index == ADDR_BITS'(half_q ? HALF_TOP : FULL_TOP);

  always_ff @(posedge clk) begin
    if (start || start_input) {next_base_q, next_stores_q, next_to_m_q} <= {target_base, stores, to_m};
    input_starts_q <= start_input;

    if (result_starts || input_starts_q) begin
      base_q <= next_base_q;
      index  <= '0;
    end else if (writing || input_valid) begin
      index <= index + 1'b1;
    end

    if (result_starts) begin
      whole    <= last_pass;
      stores_q <= last_pass && next_stores_q;
      to_m_q   <= last_pass && next_to_m_q;
      half_q   <= half;
    end
    writing    <= !rst && valid_next;
    at_first_q <= result_starts;
  end

  logic zero_q, odd_q, negative_q, top_word_q, top_bit_q;

  always_ff @(posedge clk) begin
    if (writing) {zero_q, negative_q} <= {result == '0 && (at_first_q || zero_q), result[WORD-1]};
    if (writing && at_first_q) odd_q <= result[0];
    if (writing && at_top) {top_word_q, top_bit_q} <= {result != '0, result[WORD-1]};
  end

  assign flags = {zero_q, odd_q, negative_q, top_word_q, top_bit_q};

endmodule
