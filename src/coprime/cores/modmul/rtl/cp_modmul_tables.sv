// SPDX-License-Identifier: Apache-2.0
//
// Table reduction (Gribok, Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction
// Techniques", section III-B). The bits of `in` above the low MODULUS_BITS are cut into chunks. Each
// addresses a ROM of its own value mod M, and a binary tree adds these words to the low bits.
//
// Table i is the file {ROM_PREFIX, "table", i in four digits, ".mem"}. Only the files know what each
// bit weighs, so bits that the folds set aside need no special treatment.
//
// Latency: 1 + LEVELS + cp_sliced_pkg::sum_cycles(SUM_BITS, 2). One number a cycle.
module cp_modmul_tables #(
    parameter int MODULUS_BITS = 256,
    parameter int WIDTH = 385,
    parameter int TABLE_BITS = 9,
    parameter int BLOCK_BITS = 8,  // tables with this many address bits or more go in block RAM
    parameter ROM_PREFIX = "",
    localparam int TABLES = (WIDTH - MODULUS_BITS + TABLE_BITS - 1) / TABLE_BITS,
    localparam int LEVELS = $clog2(TABLES + 1),
    localparam int SUM_BITS = MODULUS_BITS + LEVELS  // TABLES + 1 terms, each below 2^MODULUS_BITS
) (
    input  logic                clk,
    input  logic [   WIDTH-1:0] in,
    output logic [SUM_BITS-1:0] sum
);

  localparam int LANE = 32;
  localparam int LANES = (MODULUS_BITS + LANE - 1) / LANE;
  localparam int ROW_BITS = (LANES + 1) * LANE;

  if (TABLES < 1 || TABLES > 9999) begin : g_check
    $error("cp_modmul_tables needs 1 to 9999 tables");
  end

  function automatic logic [31:0] four_digits(input int value);
    return {8'(48 + value / 1000), 8'(48 + value / 100 % 10), 8'(48 + value / 10 % 10), 8'(48 + value % 10)};
  endfunction

  for (genvar i = 0; i <= TABLES; i++) begin : g_term
    logic [MODULUS_BITS-1:0] word;
    if (i == TABLES) begin : g_low
      always_ff @(posedge clk) word <= in[MODULUS_BITS-1:0];
    end else begin : g_table
      localparam int LSB = MODULUS_BITS + i * TABLE_BITS;
      localparam int ADDR_BITS = i < TABLES - 1 ? TABLE_BITS : WIDTH - LSB;
      cp_rom #(
          .WIDTH(MODULUS_BITS),
          .DEPTH(2 ** ADDR_BITS),
          .BLOCK(ADDR_BITS >= BLOCK_BITS),
          .LOGIC(1'b1),
          .FILE ({ROM_PREFIX, "table", four_digits(i), ".mem"})
      ) u_rom (
          .clk,
          .read(1'b1),
          .addr(in[LSB+:ADDR_BITS]),
          .data(word)
      );
    end
  end

  for (genvar level = 1; level <= LEVELS; level++) begin : g_level
    localparam int INPUTS = (TABLES >> (level - 1)) + 1;
    localparam int IN_BITS = LANES * (level == 1 ? LANE : 2 * LANE);

    for (genvar i = 0; i < INPUTS + INPUTS % 2; i++) begin : g_input
      logic [IN_BITS-1:0] lanes;
      if (i == INPUTS) begin : g_none
        assign lanes = IN_BITS'(0);
      end else if (level == 1) begin : g_word
        assign lanes = IN_BITS'(g_term[i].word);
      end else begin : g_sum
        assign lanes = g_level[level-1].g_node[i].lanes;
      end
    end

    for (genvar i = 0; 2 * i < INPUTS; i++) begin : g_node
      logic [2*LANES*LANE-1:0] lanes;
      cp_modmul_lane_add #(.LANE(LANE), .LANES(LANES), .LEVEL(level)) u_add (
          .clk,
          .a  (g_input[2*i].lanes),
          .b  (g_input[2*i+1].lanes),
          .sum(lanes)
      );
    end
  end

  // What each lane has grown by belongs to the lane above.
  logic [2*LANES*LANE-1:0] root;
  logic [ROW_BITS-1:0] kept, grown;
  logic [SUM_BITS-1:0] terms[2];
  logic unused_zeros;

  assign root = g_level[LEVELS].g_node[0].lanes;
  always_comb begin
    kept  = '0;
    grown = '0;
    for (int i = 0; i < LANES; i++) {grown[(i+1)*LANE+:LANE], kept[i*LANE+:LANE]} = root[2*i*LANE+:2*LANE];
  end
  assign terms[0] = kept[SUM_BITS-1:0];
  assign terms[1] = grown[SUM_BITS-1:0];
  assign unused_zeros = ^{kept[ROW_BITS-1:SUM_BITS], grown[ROW_BITS-1:SUM_BITS]};

  cp_sliced_sum #(.WIDTH(SUM_BITS), .TERMS(2)) u_sum (.clk, .terms, .sum);

`ifndef SYNTHESIS
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < 1 + LEVELS) age <= age + 1;

  logic [ROW_BITS-1:0] total;
  assign total = kept + grown;

  always @(posedge clk) begin
    if (age == 1 + LEVELS && !$isunknown(total)) begin
      assert (total[ROW_BITS-1:SUM_BITS] == '0) else $fatal(1, "the tables' sum outgrew SUM_BITS");
    end
  end
`endif

endmodule
