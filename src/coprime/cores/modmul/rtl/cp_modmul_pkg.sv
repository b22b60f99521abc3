// SPDX-License-Identifier: Apache-2.0
//
// What the modular multiplier's modules share: the layout of the tables and of their lanes, and an adder.
package cp_modmul_pkg;

  // The tables' words are added in lanes, and no carry passes from one lane to the next. In a word, the
  // lanes lie LANE bits apart. In a sum, where each has grown, they lie PITCH bits apart, zeros between.
  localparam int LANE = 32;
  localparam int PITCH = 64;

  // A chain is one word and up to `links` more, each from a table that shares its LUTs with its adder.
  // A LUT has six inputs: all six address the table at the head of a chain, but a link needs one for the sum.
  localparam int HEAD_BITS = 6;
  localparam int LINK_BITS = 5;

  // The address bits of one table that heads a chain, and of all the links of that chain.
  function automatic int chain_bits(input int table_bits, input int links);
    return links == 0 ? table_bits : HEAD_BITS + links * LINK_BITS;
  endfunction

  // The chains that a table heads. One more starts from the low bits, and takes the first address bits.
  function automatic int head_count(input int address_bits, input int table_bits, input int links);
    int step;
    step = chain_bits(table_bits, links);
    return (address_bits - links * LINK_BITS + step - 1) / step;
  endfunction

  // Each head has one address bit more than a link.
  function automatic int table_count(input int address_bits, input int table_bits, input int links);
    if (links == 0) return head_count(address_bits, table_bits, 0);
    return (address_bits - head_count(address_bits, table_bits, links) + LINK_BITS - 1) / LINK_BITS;
  endfunction

  function automatic logic [31:0] four_digits(input int value);
    return {8'(48 + value / 1000), 8'(48 + value / 100 % 10), 8'(48 + value / 10 % 10), 8'(48 + value % 10)};
  endfunction

  // total + addend + carry, where `total` is a register and each bit of `addend` is a function of five
  // signals. A carry chain takes the XOR of its operands from a LUT, and one operand beside it. If that
  // one is `total`, the addend needs no LUT of its own. A subtraction stops synthesis from swapping them.
  function automatic logic [PITCH-2:0] accumulate(input logic [PITCH-2:0] total, addend, input logic carry);
    logic [PITCH-2:0] result;
    logic unused_low;
    {result, unused_low} = {total, carry} - {~addend, 1'b1};
    return result;
  endfunction

endpackage
