// SPDX-License-Identifier: Apache-2.0
//
// The binary numbers: the operands as they arrive, and the result, which replaces the first of them.
//
// Numbers are written and sent in 32-bit beats, and converted in 16-bit words, so the even and odd
// words have a RAM each. Words past the last beat read as zero and are not stored.
//
// A block of the result comes as one sum a word, after lane 0's, which only marks the start. The
// carries are propagated here. The result is signed, and its last word is all sign.
//
// Latency: `word` follows `step` by 2 cycles; a sum is stored 1 cycle after it comes; `beat` is
// combinational.
module cp_rns_lean_words #(
    parameter int BEATS = 1,
    parameter int OPERANDS = 1,
    parameter int PLACE_BITS = 2,  // enough to count the words of all the blocks
    parameter int SUM_BITS = 42,
    localparam int WORD_BITS = cp_rns_lean_pkg::WORD_BITS,
    localparam int BEAT_INDEX_BITS = BEATS > 1 ? $clog2(BEATS) : 1
) (
    input  logic                       clk,
    input  logic                       rst,
    // From the input frame.
    input  logic                       load,
    input  logic                       load_second,
    input  logic [BEAT_INDEX_BITS-1:0] load_index,
    input  logic [    2*WORD_BITS-1:0] load_data,
    // The block that the routine converts.
    input  logic                       second,
    input  logic                       of_modulus,  // the number is n, which is held elsewhere
    input  logic [     PLACE_BITS-1:0] block,  // its first word
    input  logic [     PLACE_BITS-1:0] step,
    output logic [      WORD_BITS-1:0] word,
    input  logic                       emit,
    input  logic                       emit_first,
    input  logic [       SUM_BITS-1:0] sum,
    output logic [BEAT_INDEX_BITS-1:0] read_index,
    input  logic [    2*WORD_BITS-1:0] modulus,  // that beat of n, in the same cycle
    // To the output frame.
    input  logic                       sending,
    input  logic [BEAT_INDEX_BITS-1:0] send_index,
    output logic [    2*WORD_BITS-1:0] beat,
    output logic                       negative
);

  localparam int ADDR_BITS = BEAT_INDEX_BITS + OPERANDS - 1;
  localparam logic [PLACE_BITS-1:0] WORDS = PLACE_BITS'(2 * BEATS);

  if (OPERANDS < 1 || OPERANDS > 2 || 2 * BEATS >= 2 ** PLACE_BITS) begin : g_check
    $error("OPERANDS must be 1 or 2, and PLACE_BITS must count a number's words and its sign");
  end

  logic [PLACE_BITS-1:0] read_place_q, write_place_q;
  logic signed [SUM_BITS-1:0] total_q;  // a sum of words is under half the range, so the carry fits
  logic emitted_q;
  logic [2*WORD_BITS-1:0] source;

  assign read_index = BEAT_INDEX_BITS'(read_place_q >> 1);
  assign source = of_modulus ? modulus : beat;

  always_ff @(posedge clk) begin
    read_place_q <= block + step;
    if (read_place_q >= WORDS) word <= '0;
    else word <= read_place_q[0] ? source[WORD_BITS+:WORD_BITS] : source[0+:WORD_BITS];

    if (emit_first) total_q <= '0;
    else total_q <= (total_q >>> WORD_BITS) + $signed(sum);
    write_place_q <= emitted_q ? write_place_q + 1'b1 : block;
    emitted_q     <= !rst && emit && !emit_first;
    if (emitted_q) negative <= total_q[WORD_BITS-1];
  end

  logic [ADDR_BITS-1:0] read_addr, write_addr;
  logic store;

  assign store = emitted_q && write_place_q < WORDS;
  assign read_addr = sending ? ADDR_BITS'(send_index) : ADDR_BITS'({second, read_index});
  assign write_addr = load ? ADDR_BITS'({load_second, load_index}) : ADDR_BITS'(write_place_q >> 1);

  for (genvar half = 0; half < 2; half++) begin : g_half
    cp_lutram #(.WIDTH(WORD_BITS), .DEPTH(2 ** ADDR_BITS)) u_ram (
        .clk,
        .write     (load || (store && write_place_q[0] == 1'(half))),
        .write_addr,
        .write_data(load ? load_data[half*WORD_BITS+:WORD_BITS] : total_q[WORD_BITS-1:0]),
        .read_addr,
        .read_data (beat[half*WORD_BITS+:WORD_BITS])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && emit && !emit_first && !$isunknown(sum))
      assert (sum[SUM_BITS-1] == sum[SUM_BITS-2]) else $fatal(1, "a sum of words left no room for its carry");
    if (!rst && emitted_q) assert (!load && !sending) else $fatal(1, "a result met a frame in the RAM");
  end
`endif

endmodule
