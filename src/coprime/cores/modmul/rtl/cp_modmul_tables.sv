// SPDX-License-Identifier: Apache-2.0
//
// Table reduction (Gribok, Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction
// Techniques", section III-B). The bits of `in` above the low MODULUS_BITS are cut into chunks. Each
// addresses a ROM of its own value mod M, and a binary tree adds these words to the low bits:
//
//     in = kept + carries (mod M)
//
// With LINKS > 0, each word first passes through a chain of more tables, as cp_modmul_pkg describes.
//
// Table i is the file {ROM_PREFIX, "table", i in four digits, ".mem"}. Only the files know what each
// bit weighs, so bits that the folds set aside need no special treatment.
//
// Latency: 1 + LINKS + $clog2(HEADS + 1). One number a cycle.
module cp_modmul_tables #(
    parameter int MODULUS_BITS = 256,
    parameter int WIDTH = 385,
    parameter int TABLE_BITS = 9,
    parameter int BLOCK_BITS = 8,  // tables with this many address bits or more go in block RAM
    parameter int LINKS = 0,
    parameter int LANES = 8,
    parameter ROM_PREFIX = "",
    localparam int TABLES = cp_modmul_pkg::table_count(WIDTH - MODULUS_BITS, TABLE_BITS, LINKS),
    localparam int SUM_BITS = MODULUS_BITS + $clog2(TABLES + 1)  // TABLES + 1 words below 2^MODULUS_BITS
) (
    input  logic                clk,
    input  logic [   WIDTH-1:0] in,
    output logic [SUM_BITS-1:0] kept,
    output logic [SUM_BITS-1:0] carries
);

  localparam int LANE = cp_modmul_pkg::LANE;
  localparam int PITCH = cp_modmul_pkg::PITCH;
  localparam int STEP = cp_modmul_pkg::LINK_BITS;
  localparam int HEADS = cp_modmul_pkg::head_count(WIDTH - MODULUS_BITS, TABLE_BITS, LINKS);
  localparam int CHAIN_BITS = cp_modmul_pkg::chain_bits(TABLE_BITS, LINKS);
  localparam int TERM_BITS = LINKS == 0 ? MODULUS_BITS : LANES * PITCH;

  if (TABLES < 1 || TABLES > 9999 || TABLES < LINKS) begin : g_check
    $error("cp_modmul_tables needs 1 to 9999 tables, and at least LINKS");
  end

  logic [TERM_BITS-1:0] terms[HEADS+1];

  // Chain i takes BITS address bits from LSB, its head's first. The low bits head the last chain.
  for (genvar i = 0; i <= HEADS; i++) begin : g_chain
    localparam int LSB = i == HEADS ? MODULUS_BITS : MODULUS_BITS + LINKS * STEP + i * CHAIN_BITS;
    localparam int HEAD_ROOM = i == HEADS ? 0 : CHAIN_BITS - LINKS * STEP;
    localparam int BITS = HEAD_ROOM + LINKS * STEP < WIDTH - LSB ? HEAD_ROOM + LINKS * STEP : WIDTH - LSB;
    localparam int HEAD_BITS = HEAD_ROOM < BITS ? HEAD_ROOM : BITS;
    localparam int LINK_BITS = BITS - HEAD_BITS;
    localparam int WAIT = LINKS - (LINK_BITS + STEP - 1) / STEP;  // a short chain starts late
    localparam int HEAD_TABLE = LINKS + i * (LINKS + 1);

    logic [MODULUS_BITS-1:0] word;
    if (i == HEADS) begin : g_low
      always_ff @(posedge clk) word <= in[MODULUS_BITS-1:0];
    end else begin : g_table
      logic [HEAD_BITS-1:0] addr;
      cp_delay #(.WIDTH(HEAD_BITS), .CYCLES(WAIT)) u_addr (.clk, .in(in[LSB+:HEAD_BITS]), .out(addr));
      cp_rom #(
          .WIDTH(MODULUS_BITS),
          .DEPTH(2 ** HEAD_BITS),
          .BLOCK(HEAD_BITS >= BLOCK_BITS),
          .LOGIC(1'b1),
          .FILE ({ROM_PREFIX, "table", cp_modmul_pkg::four_digits(HEAD_TABLE), ".mem"})
      ) u_rom (
          .clk,
          .read(1'b1),
          .addr,
          .data(word)
      );
    end

    if (LINKS == 0) begin : g_word
      assign terms[i] = word;
    end else if (LINK_BITS == 0) begin : g_spread
      logic [LANES*PITCH-1:0] lanes;
      always_comb begin
        for (int k = 0; k < LANES - 1; k++) lanes[k*PITCH+:PITCH] = PITCH'(LANE'(word >> k * LANE));
        lanes[LANES*PITCH-1-:PITCH] = PITCH'(word[MODULUS_BITS-1:(LANES-1)*LANE]);
      end
      assign terms[i] = lanes;
    end else begin : g_links
      logic [LINK_BITS-1:0] addr;
      cp_delay #(.WIDTH(LINK_BITS), .CYCLES(WAIT)) u_addr (
          .clk, .in(in[LSB+HEAD_BITS+:LINK_BITS]), .out(addr)
      );
      cp_modmul_chain #(
          .MODULUS_BITS(MODULUS_BITS),
          .LANES(LANES),
          .ADDR_BITS(LINK_BITS),
          .FIRST(i == HEADS ? 0 : HEAD_TABLE + 1),
          .ROM_PREFIX(ROM_PREFIX)
      ) u_chain (
          .clk,
          .addr,
          .word,
          .sum(terms[i])
      );
    end
  end

  cp_modmul_lane_tree #(
      .MODULUS_BITS(MODULUS_BITS),
      .LANES(LANES),
      .TERMS(HEADS + 1),
      .GROWTH($clog2(LINKS + 1)),
      .SUM_BITS(SUM_BITS)
  ) u_tree (
      .clk, .terms, .kept, .carries
  );

`ifndef SYNTHESIS
  localparam int CYCLES = 1 + LINKS + $clog2(HEADS + 1);
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < CYCLES) age <= age + 1;

  // The lanes are taken before they are cut to SUM_BITS, which would hide an overflow.
  localparam int TOTAL_BITS = (LANES - 1) * LANE + PITCH + 1;
  logic [TOTAL_BITS-1:0] total;
  assign total = u_tree.whole_kept + u_tree.whole_carries;

  always @(posedge clk) begin
    if (age == CYCLES && !$isunknown(total)) begin
      assert (total >> MODULUS_BITS <= TOTAL_BITS'(TABLES))
      else $fatal(1, "the tables' sum outgrew its words");
    end
  end
`endif

endmodule
