// SPDX-License-Identifier: Apache-2.0
//
// Runs the passes of a sum or a product: in each, every memory is read from its lowest word up.
//
// A sum is one pass and a product several. A pass starts as soon as the one before has been read and
// the first word of its result is written, for the other words then keep ahead of the reading too.
// Between instructions the read port shows word `offset` of the last source that was named.
//
// Latency: `index` starts 1 cycle after a start. The other outputs describe the words that the memories
// give a cycle after that.
module cp_rsa_reader #(
    parameter int ADDR_BITS   = 11,
    parameter int FULL_WORDS  = 91,
    parameter int FULL_TOP    = 88,
    parameter int FULL_PASSES = 8,
    parameter int HALF_WORDS  = 46,
    parameter int HALF_TOP    = 43,
    parameter int HALF_PASSES = 4
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 start_sum,
    input  logic                 start_product,
    input  cp_rsa_pkg::size_e    size,
    input  logic                 names_source,
    input  logic [ADDR_BITS-1:0] source_base,
    input  logic [ADDR_BITS-1:0] offset,
    input  logic                 result_starts,  // the pending pass's first word is written next cycle
    output logic                 busy,           // the read port is taken
    output logic                 pending,        // a pass has started, and its result has not
    output logic                 can_start,
    output logic                 last_pass,      // of its instruction; holds while it is pending
    output logic                 half,           // its size is SIZE_HALF; the same
    output logic                 wiping,
    output logic [ADDR_BITS-1:0] index,
    output logic [ADDR_BITS-1:0] address,
    output logic                 sum_valid,
    output logic                 product_valid,
    output logic                 fresh,          // a product's first pass
    output logic                 adds,           // the first pass of a pair
    output logic                 at_first,
    output logic                 at_second,
    output logic                 at_ceiling      // the word above the top one
);

  import cp_rsa_pkg::*;

  localparam int PASS_BITS = $clog2(FULL_PASSES + 1);

  logic reading_q, product_q, all_q, at_end_q, started_q, start, again;
  logic [PASS_BITS-1:0] passes_q;  // how many follow this one
  logic [ADDR_BITS-1:0] base_q;

  assign start     = start_sum || start_product;
  assign again     = !reading_q && !pending && !last_pass;
  assign can_start = !reading_q && !pending && last_pass;
  assign busy      = reading_q || !last_pass;
  assign address   = base_q + index;
  assign adds      = passes_q[0];

  always_ff @(posedge clk) begin
    if (rst) {reading_q, pending} <= '0;
    else if (start || again) {reading_q, pending} <= '1;
    else {reading_q, pending} <= {reading_q && !at_end_q, pending && !result_starts};

    if (rst || start_sum) last_pass <= 1'b1;
    else if (start_product) last_pass <= size == SIZE_HALF ? HALF_PASSES == 1 : FULL_PASSES == 1;
    else if (again) last_pass <= passes_q == 1;

    if (start) begin
      product_q <= start_product;
      half      <= size == SIZE_HALF;
      all_q     <= size == SIZE_ALL;
      passes_q  <= PASS_BITS'(size == SIZE_HALF ? HALF_PASSES - 1 : FULL_PASSES - 1);
      fresh     <= 1'b1;
    end else if (again) begin
      passes_q <= passes_q - 1'b1;
      fresh    <= 1'b0;
    end
    if (names_source) base_q <= source_base;

    if (start || again) index <= '0;
    else index <= reading_q ? index + 1'b1 : offset;
    at_end_q <= reading_q && index == ADDR_BITS'(all_q ? -2 : half ? HALF_WORDS - 2 : FULL_WORDS - 2);

    sum_valid     <= !rst && reading_q && !product_q;
    product_valid <= !rst && reading_q && product_q;
    wiping        <= reading_q && all_q;
    started_q     <= start;
    at_first      <= started_q;
    at_second     <= at_first;
    at_ceiling    <= index == ADDR_BITS'(half ? HALF_TOP + 1 : FULL_TOP + 1);
  end

`ifndef SYNTHESIS
  always @(posedge clk) if (!rst && start) assert (can_start) else $fatal(1, "a pass started too early");
`endif

endmodule
