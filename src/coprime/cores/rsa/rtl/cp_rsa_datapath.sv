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
// Latency: a sum takes its words + 7 cycles. A pass of a product takes its words + 1, or the chain's
// latency + 2 if that is more.
module cp_rsa_datapath #(
    parameter int WORD = 24,
    parameter int DIGIT = 17,
    parameter int LANES = 32,
    parameter int ADDR_BITS = 11,
    parameter int FULL_WORDS = 91,
    parameter int FULL_TOP = 88,
    parameter int FULL_PASSES = 8,
    parameter int HALF_WORDS = 46,
    parameter int HALF_TOP = 43,
    parameter int HALF_PASSES = 4,
    parameter bit DISTRIBUTED = 1'b1
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 start_sum,
    input  logic                 start_product,
    input  logic                 start_input,
    input  logic                 start_peek,     // from now on `source` is word `offset` of the source
    input  cp_rsa_pkg::size_e    size,
    input  cp_rsa_pkg::left_e    left,
    input  cp_rsa_pkg::right_e   right,
    input  logic                 stores,
    input  logic                 to_m,
    input  logic [ADDR_BITS-1:0] source_base,
    input  logic [ADDR_BITS-1:0] target_base,
    input  logic [ADDR_BITS-1:0] offset,
    input  logic                 input_valid,
    input  logic [     WORD-1:0] input_word,
    input  logic                 in_range,       // the operands have passed their checks, so the bounds hold
    output logic [     WORD-1:0] source,
    output cp_rsa_pkg::flags_t   flags,
    output logic                 reading,
    output logic                 writing,
    output logic                 can_multiply,
    output logic                 wiping
);

  localparam int INDEX_BITS = $clog2(FULL_WORDS);

  logic [ADDR_BITS-1:0] read_index, read_address, write_index, write_address;
  logic [WORD-1:0] acc, m, partial, acc_rest, product, sum, result;
  logic pending, last_pass, half, sum_valid, product_valid, fresh, adds, at_first, at_second, at_ceiling;
  logic sum_next, product_next, result_starts, write, whole, write_register, write_m, unused;

  cp_rsa_reader #(
      .ADDR_BITS(ADDR_BITS), .FULL_WORDS(FULL_WORDS), .FULL_TOP(FULL_TOP), .FULL_PASSES(FULL_PASSES),
      .HALF_WORDS(HALF_WORDS), .HALF_TOP(HALF_TOP), .HALF_PASSES(HALF_PASSES)
  ) u_reader (
      .clk, .rst, .start_sum, .start_product, .size, .names_source(start_sum || start_product || start_peek),
      .source_base, .offset, .result_starts, .busy(reading), .pending, .can_start(can_multiply), .last_pass,
      .half, .wiping, .index(read_index), .address(read_address), .sum_valid, .product_valid, .fresh, .adds,
      .at_first, .at_second, .at_ceiling
  );

  cp_mont_chain #(.WORD(WORD), .DIGIT(DIGIT), .LANES(LANES)) u_multiplier (
      .clk, .rst, .valid(product_valid), .fresh, .adds, .a(acc), .b(source), .m, .t(partial),
      .valid_next(product_next), .a_out(acc_rest), .t_out(product)
  );

  cp_rsa_adder #(.WORD(WORD)) u_adder (
      .clk, .rst, .start(start_sum), .left, .right, .flags, .valid(sum_valid), .at_first, .at_second,
      .at_ceiling, .acc, .source, .valid_next(sum_next), .result(sum)
  );

  assign result  = product | sum;  // each is zero while the other has a result
  assign writing = pending || write;

  cp_rsa_writer #(.WORD(WORD), .ADDR_BITS(ADDR_BITS), .FULL_TOP(FULL_TOP), .HALF_TOP(HALF_TOP)) u_writer (
      .clk, .rst, .start(start_sum || start_product), .start_input, .target_base, .stores, .to_m, .last_pass,
      .half, .valid_next(sum_next || product_next), .result, .input_valid, .result_starts, .writing(write),
      .whole, .write_register, .write_m, .index(write_index), .address(write_address), .flags
  );

  cp_ram #(.WIDTH(WORD), .DEPTH(2 ** ADDR_BITS)) u_registers (
      .clk, .write(write_register), .write_addr(write_address), .write_data(input_valid ? input_word : result),
      .read(1'b1), .read_addr(read_address), .read_data(source)
  );

  cp_rsa_number #(.WORD(WORD), .ADDR_BITS(INDEX_BITS), .DISTRIBUTED(DISTRIBUTED)) u_accumulator (
      .clk, .write, .write_addr(write_index[INDEX_BITS-1:0]), .write_data(whole ? result : acc_rest),
      .read_addr(read_index[INDEX_BITS-1:0]), .read_data(acc)
  );

  cp_rsa_number #(.WORD(WORD), .ADDR_BITS(INDEX_BITS), .DISTRIBUTED(DISTRIBUTED)) u_partial (
      .clk, .write, .write_addr(write_index[INDEX_BITS-1:0]), .write_data(product),
      .read_addr(read_index[INDEX_BITS-1:0]), .read_data(partial)
  );

  cp_rsa_number #(.WORD(WORD), .ADDR_BITS(INDEX_BITS), .DISTRIBUTED(DISTRIBUTED)) u_m (
      .clk, .write(write_m), .write_addr(write_index[INDEX_BITS-1:0]), .write_data(sum),
      .read_addr(read_index[INDEX_BITS-1:0]), .read_data(m)
  );

  assign unused = ^{in_range, read_index[ADDR_BITS-1:INDEX_BITS], write_index[ADDR_BITS-1:INDEX_BITS]};

`ifndef SYNTHESIS
  // A number's words hold 2^DIGIT R. So the top bit of a partial sum is clear, and a product's top digit.
  always @(posedge clk)
    if (!rst && in_range && write && !product_next && !sum_next)
      assert (!product[WORD-1] && (!whole || product[WORD-1-:DIGIT] == '0))
      else $fatal(1, "a product is past its bound");
  always @(posedge clk)
    if (!rst && sum_next) assert (!product_next) else $fatal(1, "a sum and a product end together");
`endif

endmodule
