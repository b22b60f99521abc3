// SPDX-License-Identifier: Apache-2.0
//
// The memories, the multiplier and the adder, with what addresses them.
//
//   accumulator --a--> +---------------+ --the rest of a--> accumulator
//   registers ----b--> | cp_mont_chain |
//   m ------------m--> |               | --t--> partial sum; in the last pass the accumulator,
//   partial sum --t--> +---------------+        and a register or m
//
// A product of D digits has R = 2^(DIGIT (D-1)). The program keeps both factors below R/4 and the
// modulus below R / 2^(DIGIT+4). By cp_mont_chain's formula the product is then below R/8, so it may be
// doubled or added to another and still be a factor. No product needs a subtraction.
//
// A step at a smaller size leaves the upper words of a register as they are. The program keeps them zero,
// so that a number may be written at one size and read at another. The assertions below hold it to both.
//
// In a GUARDED build each word of the registers has a parity bit, which a sum checks as it reads.
//
// Latency: a sum takes its words + 7 cycles. A pass of a product takes its words + 1, or the chain's
// latency + 2 if that is more; where cp_rsa_reader loops, the chain's latency - 1.
module cp_rsa_datapath #(
    parameter bit GUARDED = 1'b1,
    parameter int WORD = 24,
    parameter int DIGIT = 17,
    parameter int LANES = 32,
    parameter int SPLIT = 8,
    parameter logic [63:0] WORDS = '0,
    parameter logic [63:0] PASSES = '0,
    parameter logic [63:0] TOPS = '0,
    parameter bit LOOPS = 1'b0,
    parameter int ADDR_BITS = 11,
    parameter logic [1023:0] BASES = '0,
    parameter bit DISTRIBUTED = 1'b1
) (
    input  logic                                 clk,
    input  logic                                 rst,
    input  logic                                 start_sum,
    input  logic                                 start_product,
    input  logic                                 start_input,
    input  logic                                 start_output,      // 2 cycles later `source` is its first word
    input  cp_rsa_pkg::left_e                    left,
    input  cp_rsa_pkg::right_e                   right,
    input  logic [cp_rsa_pkg::REGISTER_BITS-1:0] source_register,
    input  cp_rsa_pkg::destination_t             destination,
    input  logic [                ADDR_BITS-1:0] exponent_address,
    input  logic                                 unloading,
    input  logic                                 next_word,
    input  logic                                 input_valid,
    input  logic [                     WORD-1:0] input_word,
    input  logic                                 in_range,          // the operands have passed their checks
    output logic [                ADDR_BITS-1:0] source_base,
    output logic [                     WORD-1:0] source,
    output logic                                 peeking,
    output cp_rsa_pkg::flags_t                   flags,
    output logic [                          3:1] fits,
    output logic                                 working,
    output logic                                 can_multiply,
    output logic                                 can_chain,
    output logic                                 wiping,
    output logic                                 damaged,           // a word has failed its parity since the wipe
    output logic                                 alarm
);

  import cp_rsa_pkg::*;

  localparam int FULL_WORDS = 32'(WORDS[PITCH-1:0]);
  localparam int INDEX_BITS = $clog2(FULL_WORDS);
  localparam int CHAIN = 3 * ((LANES + 1) / 2);
  localparam int STORED = WORD + int'(GUARDED);

  if (LOOPS && 32'(WORDS[PITCH*SIZE_HALF+:PITCH]) >= CHAIN) begin : g_check
    $error("cp_rsa_datapath can loop only if a number of half size is shorter than the chain");
  end

  logic [ADDR_BITS-1:0] base_of[2**REGISTER_BITS];
  logic [ADDR_BITS-1:0] read_address, write_address;
  logic [INDEX_BITS-1:0] read_index, write_index, extent;
  logic [REGISTER_BITS-1:0] target_register;
  logic [WORD-1:0] acc, m, partial, a, b, acc_rest, product, sum, result, written;
  logic [STORED-1:0] stored;
  logic [1:0] write_size;
  destination_t running;
  logic reading, last_pass, handoff, write_starts, sum_valid, product_valid, fresh, adds, loops, chains;
  logic below_source, at_first, at_second, at_ceiling, uses_source, product_next;
  logic write, whole, write_register, write_m, reader_alarm, writer_alarm, squares_q, unused;

  for (genvar i = 0; i < 2 ** REGISTER_BITS; i++) begin : g_register
    assign base_of[i] = BASES[PITCH*i+:ADDR_BITS];
  end

  // A modulus is a word shorter than the ceiling.
  for (genvar size = 1; size < 4; size++) begin : g_size
    assign fits[size] = extent < TOPS[PITCH*size+:INDEX_BITS];
  end

  assign source_base = base_of[source_register];
  assign working     = reading || write;
  assign alarm       = reader_alarm || writer_alarm;

  cp_rsa_reader #(
      .GUARDED(GUARDED), .ADDR_BITS(ADDR_BITS), .INDEX_BITS(INDEX_BITS), .CHAIN(CHAIN), .LOOPS(LOOPS),
      .WORDS(WORDS), .PASSES(PASSES), .TOPS(TOPS), .CEILING_ABOVE(SPLIT / WORD)
  ) u_reader (
      .clk, .rst, .start_sum, .start_product, .start_input, .start_output, .destination, .source_base,
      .raised(right == cp_rsa_pkg::RIGHT_RAISED), .extent, .exponent_address, .unloading, .next_word,
      .busy(reading), .can_start(can_multiply), .can_chain, .wiping, .index(read_index), .address(read_address),
      .peeking, .destination_q(running), .last_pass, .handoff, .write_starts, .sum_valid, .product_valid,
      .fresh, .adds, .loops, .chains, .below_source, .at_first, .at_second, .at_ceiling, .alarm(reader_alarm)
  );

  // A product that chains takes its factors before they are stored: a always, and b if it is the same number.
  always_ff @(posedge clk) begin
    if (start_product) squares_q <= running.stores && running.target == source_register;
    if (wiping) squares_q <= 1'b0;
  end

  assign a = LOOPS && chains ? product : acc;
  assign b = LOOPS && chains && squares_q ? product : source;

  cp_mont_chain #(.WORD(WORD), .DIGIT(DIGIT), .LANES(LANES)) u_multiplier (
      .clk, .rst, .valid(product_valid), .fresh, .adds, .loops(LOOPS && loops), .a, .b, .m, .t(partial),
      .valid_next(product_next), .a_out(acc_rest), .t_out(product)
  );

  cp_rsa_adder #(.WORD(WORD), .CEILING_BIT(SPLIT % WORD)) u_adder (
      .clk, .rst, .wiping, .start(start_sum), .left, .right, .flags, .valid(sum_valid), .below_source, .at_first,
      .at_second, .at_ceiling, .acc, .source, .uses_source, .result(sum)
  );

  assign result  = product | sum;  // each is zero while the other has a result
  assign written = input_valid ? input_word : result;

  cp_rsa_writer #(
      .GUARDED(GUARDED), .WORD(WORD), .SPLIT(SPLIT), .ADDR_BITS(ADDR_BITS), .INDEX_BITS(INDEX_BITS),
      .WORDS(WORDS), .TOPS(TOPS)
  ) u_writer (
      .clk, .rst, .destination(running), .last_pass, .handoff, .write_starts, .start_input,
      .target(target_register), .target_base(base_of[target_register]), .result, .input_valid, .writing(write),
      .whole, .size(write_size), .write_register, .write_m, .index(write_index), .address(write_address), .flags,
      .extent, .alarm(writer_alarm)
  );

  cp_ram #(.WIDTH(STORED), .DEPTH(2 ** ADDR_BITS)) u_registers (
      .clk, .write(write_register), .write_addr(write_address), .write_data(STORED'({^written, written})),
      .read(1'b1), .read_addr(read_address), .read_data(stored)
  );

  cp_rsa_number #(.WORD(WORD), .WORDS(FULL_WORDS), .DISTRIBUTED(DISTRIBUTED)) u_accumulator (
      .clk, .write, .write_addr(write_index), .write_data(whole ? result : acc_rest), .read_addr(read_index),
      .read_data(acc)
  );

  cp_rsa_number #(.WORD(WORD), .WORDS(FULL_WORDS), .DISTRIBUTED(DISTRIBUTED)) u_partial (
      .clk, .write, .write_addr(write_index), .write_data(product), .read_addr(read_index), .read_data(partial)
  );

  cp_rsa_number #(.WORD(WORD), .WORDS(FULL_WORDS), .DISTRIBUTED(DISTRIBUTED)) u_m (
      .clk, .write(write_m), .write_addr(write_index), .write_data(sum), .read_addr(read_index), .read_data(m)
  );

  // The word is copied first, for a block RAM's output comes too late for so wide a gate.
  logic [STORED-1:0] checked_q;

  always_ff @(posedge clk) begin
    checked_q <= uses_source ? stored : '0;
    damaged   <= GUARDED && !wiping && (damaged || ^checked_q);
  end

  assign source = stored[WORD-1:0];
  assign unused = ^{in_range, product_next, write_size, running.to_m, running.all, running.size};

`ifndef SYNTHESIS
  // The bits of a word that are R / 2^shift or more.
  function automatic logic [WORD-1:0] excess(logic [WORD-1:0] word, int place, logic [1:0] size, int shift);
    int bound;
    bound = DIGIT * (32'(at_size(PASSES, size)) * LANES / 2 - 1) - shift - WORD * place;
    return bound <= 0 ? word : word >> bound;
  endfunction

  logic is_set[2**ADDR_BITS];  // which words of the registers are not zero

  // Whether a register's words above this size are zero.
  function automatic logic is_short(logic [ADDR_BITS-1:0] base, logic [1:0] size);
    is_short = 1'b1;
    for (int i = 32'(at_size(WORDS, size)); i < FULL_WORDS; i++) if (is_set[base+ADDR_BITS'(i)]) is_short = 1'b0;
  endfunction

  logic [1:0] read_size;
  int read_place;
  logic checks, wrote_product, whole_room;

  assign checks = !rst && in_range && !wiping;
  assign whole_room = source_register < 32 && source_base != '0;  // address 0 is e's

  always @(posedge clk) begin
    {read_size, read_place, wrote_product} <= {running.size, 32'(read_index), !rst && product_next};
    if (write_register) is_set[write_address] <= written != '0;

    if (checks && product_valid && fresh)
      assert (excess(a | b, read_place, read_size, 2) == '0) else $fatal(1, "a factor is not below R/4");
    if (checks && write && wrote_product && whole)
      assert (excess(product, 32'(write_index), write_size, 3) == '0)
      else $fatal(1, "a product is past its bound of R/8");
    if (checks && write && wrote_product && !product_next)
      assert (!product[WORD-1]) else $fatal(1, "a partial sum is past its bound");
    if (!rst && wrote_product) assert (write && sum == '0) else $fatal(1, "a product came out of its time");

    // A short step must lose nothing. A product may start before the last result is written, so its target
    // and the accumulator are looked at when its own result begins.
    if (checks && write_starts && running.stores && running.target < 32 && target_register == running.target)
      assert (is_short(base_of[running.target], running.size))
      else $fatal(1, "a short result leaves upper words that are not zero");
    if (checks && (start_product || start_sum) && whole_room && !working)
      assert (is_short(source_base, destination.size)) else $fatal(1, "a short step drops upper words of its source");
    if (checks && write_starts && product_next && whole)
      assert (32'(extent) < 32'(at_size(WORDS, running.size)))
      else $fatal(1, "a short step drops upper words of the accumulator");
  end
`endif

endmodule
