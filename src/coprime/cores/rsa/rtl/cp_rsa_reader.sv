// SPDX-License-Identifier: Apache-2.0
//
// Runs the passes of a sum or a product: in each, every memory is read from its lowest word up.
//
// A sum is one pass and a product several. A pass starts as soon as the one before has been read and
// the first word of its result is written, for the other words then keep ahead of the reading too.
//
//   cycle   S       S + 1    S + 2            H         H + 1    H + 2         H + 3
//           start   index 0  word 0 is read   handoff   handed   write_starts  word 0 is written
//
// H is S + 3 for a sum and S + CHAIN for a product. With LOOPS, a number of half size is shorter than the
// chain, and does not wait for the memories: the next pass of a product starts at H, with what leaves the
// chain, and the next product may start at H + 1, with the result.
//
// Between passes the registers' read port serves the exponent, or the output frame.
//
// Latency: see above. The outputs from `sum_valid` on describe the words that the memories give.
module cp_rsa_reader #(
    parameter bit GUARDED = 1'b1,
    parameter int ADDR_BITS = 11,
    parameter int INDEX_BITS = 7,  // enough for the words of a number
    parameter int CHAIN = 48,  // the cycles through the multiplier's cells
    parameter bit LOOPS = 1'b0,
    parameter logic [63:0] WORDS = '0,  // these three for each size
    parameter logic [63:0] PASSES = '0,
    parameter logic [63:0] TOPS = '0,
    parameter int CEILING_ABOVE = 0  // 1 if the ceiling is bit 0 of the word above the top one
) (
    input  logic                     clk,
    input  logic                     rst,
    input  logic                     start_sum,
    input  logic                     start_product,
    input  logic                     start_input,
    input  logic                     start_output,
    input  cp_rsa_pkg::destination_t destination,       // of the instruction that starts
    input  logic [    ADDR_BITS-1:0] source_base,
    input  logic                     raised,
    input  logic [   INDEX_BITS-1:0] extent,            // the last result's highest word
    input  logic [    ADDR_BITS-1:0] exponent_address,
    input  logic                     unloading,
    input  logic                     next_word,         // of the output frame
    output logic                     busy,
    output logic                     can_start,
    output logic                     can_chain,
    output logic                     wiping,
    output logic [   INDEX_BITS-1:0] index,
    output logic [    ADDR_BITS-1:0] address,
    output logic                     peeking,           // `address` is the exponent's
    output cp_rsa_pkg::destination_t destination_q,     // these two hold until `handoff`
    output logic                     last_pass,
    output logic                     handoff,
    output logic                     write_starts,
    output logic                     sum_valid,
    output logic                     product_valid,
    output logic                     fresh,             // a product's first pass
    output logic                     adds,              // the first pass of a pair
    output logic                     loops,             // a and t are what leaves the chain
    output logic                     chains,            // a is the result that leaves the chain
    output logic                     below_source,      // a raised source has not begun
    output logic                     at_first,
    output logic                     at_second,
    output logic                     at_ceiling,
    output logic                     alarm              // a bit flipped a cycle ago
);

  import cp_rsa_pkg::*;

  localparam int PASS_BITS = $clog2(32'(PASSES[PITCH-1:0]) + 1);
  localparam int AGE_BITS = $clog2(CHAIN) > ADDR_BITS ? $clog2(CHAIN) : ADDR_BITS;

  logic reading_q, pending_q, handed_q, at_end_q, more_q, product_q, all_q, looping_q;
  logic start, again, begins, blocked, goes_on, lagging;
  logic [1:0] size, size_q;
  logic [PASS_BITS-1:0] passes_q, passes;  // minus the passes that are left, this one included
  logic [AGE_BITS-1:0] age_q;  // the cycles since the pass began to be read
  logic [ADDR_BITS-1:0] base_q;
  logic [INDEX_BITS-1:0] last_but_one;
  logic [4:0] differs;

  assign {size, size_q, all_q} = {destination.size, destination_q.size, destination_q.all};
  assign last_but_one = INDEX_BITS'(at_size(WORDS - {4{16'd2}}, size_q));

  assign blocked   = reading_q || pending_q || handed_q || write_starts;
  assign start     = start_sum || start_product;
  assign again     = more_q && (looping_q ? handoff : !blocked);
  assign begins    = start || again;
  assign goes_on   = reading_q && !at_end_q;
  assign can_start = !blocked && !more_q;
  assign can_chain = looping_q && handed_q && !reading_q;
  assign busy      = blocked || more_q;
  assign last_pass = !more_q;
  assign adds      = !passes_q[0];
  assign index     = age_q[INDEX_BITS-1:0];
  assign passes    = start ? PASS_BITS'(at_size(~(PASSES - {4{16'd1}}), size)) : passes_q + 1'b1;

  cp_rsa_state #(.WIDTH($bits(destination_t) + 2 + ADDR_BITS), .GUARDED(GUARDED)) u_instruction (
      .clk, .clear(rst), .enable(start || start_input), .differs(differs[0]),
      .q({destination_q, product_q, looping_q, base_q}),
      .d({destination, start_product, LOOPS && start_product && size == cp_rsa_pkg::SIZE_HALF, source_base})
  );

  cp_rsa_state #(.WIDTH(PASS_BITS + 1), .GUARDED(GUARDED)) u_passes (
      .clk, .clear(rst), .enable(begins), .q({passes_q, more_q}), .differs(differs[1]),
      .d({passes, start ? start_product && at_size(PASSES, size) != 1 : passes_q != PASS_BITS'(-2)})
  );

  cp_rsa_state #(.WIDTH(AGE_BITS), .GUARDED(GUARDED)) u_age (
      .clk, .clear(rst || begins), .enable(reading_q || pending_q), .d(age_q + 1'b1), .q(age_q),
      .differs(differs[2])
  );

  cp_rsa_state #(.WIDTH(ADDR_BITS), .GUARDED(GUARDED)) u_address (
      .clk, .clear(rst), .enable(unloading ? next_word : !(goes_on && lagging)), .q(address), .differs(differs[3]),
      .d(start || start_output ? source_base : again ? base_q :
         goes_on || unloading ? address + 1'b1 : exponent_address)
  );

  cp_rsa_state #(.WIDTH(7), .GUARDED(GUARDED)) u_steps (
      .clk, .clear(rst), .enable(1'b1), .differs(differs[4]),
      .q({reading_q, at_end_q, pending_q, handoff, handed_q, write_starts, wiping}),
      .d({
        begins || goes_on,
        goes_on && (all_q ? age_q[ADDR_BITS-1:0] == ADDR_BITS'(-2) : index == last_but_one),
        begins || (pending_q && !handoff),
        pending_q && age_q == (product_q ? AGE_BITS'(CHAIN - 2) : AGE_BITS'(1)),
        handoff,
        handed_q,
        reading_q && all_q
      })
  );

  always_ff @(posedge clk) alarm <= !rst && differs != '0;

  // ---- What steers the data alone. A flip here spoils a result, which the program's check then sees. ----

  logic [INDEX_BITS-1:0] top, lag_q;
  logic raised_q, started_q;

  assign top     = INDEX_BITS'(at_size(TOPS, size_q));
  assign lagging = raised_q && lag_q != top;
  assign peeking = !reading_q;

  always_ff @(posedge clk) begin
    if (start) raised_q <= raised;
    if (wiping) lag_q <= '0;
    else if (!reading_q) lag_q <= extent;
    else if (lagging) lag_q <= lag_q + 1'b1;

    if (begins) {fresh, loops, chains} <= {start, again && looping_q, start && can_chain};

    sum_valid     <= !rst && reading_q && !product_q;
    product_valid <= !rst && reading_q && product_q;
    below_source  <= lagging;
    started_q     <= start;
    at_first      <= started_q;
    at_second     <= at_first;
    at_ceiling    <= index == top + INDEX_BITS'(CEILING_ABOVE);
  end

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && start) assert (can_start || can_chain) else $fatal(1, "a pass started too early");
`endif

endmodule
