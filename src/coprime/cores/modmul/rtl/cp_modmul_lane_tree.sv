// SPDX-License-Identifier: Apache-2.0
//
// Adds TERMS words or sums of words in a binary tree of cp_modmul_lane_add, and takes the lanes apart:
//
//     the terms' total = kept + carries
//
// `carries` holds what each lane but the top one has grown by, at the foot of the lane above.
//
// Latency: $clog2(TERMS). One sum a cycle.
module cp_modmul_lane_tree #(
    parameter int MODULUS_BITS = 256,
    parameter int LANES = 8,
    parameter int TERMS = 16,
    parameter int GROWTH = 0,  // the bits by which each lane of a term has grown; 0 for words
    parameter int SUM_BITS = 260,  // enough for the total
    localparam int ROW_BITS = LANES * cp_modmul_pkg::PITCH,
    localparam int TERM_BITS = GROWTH == 0 ? MODULUS_BITS : ROW_BITS
) (
    input  logic                 clk,
    input  logic [TERM_BITS-1:0] terms  [TERMS],
    output logic [ SUM_BITS-1:0] kept,
    output logic [ SUM_BITS-1:0] carries
);

  localparam int LANE = cp_modmul_pkg::LANE;
  localparam int PITCH = cp_modmul_pkg::PITCH;
  localparam int LEVELS = $clog2(TERMS);
  localparam int WHOLE_BITS = (LANES - 1) * LANE + PITCH;

  if (GROWTH + LEVELS < 1) begin : g_check
    $error("cp_modmul_lane_tree needs two words or more");
  end

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int BITS = level == 0 ? TERM_BITS : ROW_BITS;
    localparam int NODES = ((TERMS - 1) >> level) + 1;

    // A level with an odd number of nodes is filled up with a zero.
    for (genvar i = 0; i < (level < LEVELS ? NODES + NODES % 2 : 1); i++) begin : g_node
      logic [BITS-1:0] lanes;
      if (i == NODES) begin : g_none
        assign lanes = BITS'(0);
      end else if (level == 0) begin : g_term
        assign lanes = terms[i];
      end else begin : g_sum
        cp_modmul_lane_add #(.MODULUS_BITS(MODULUS_BITS), .LANES(LANES), .GROWTH(GROWTH + level - 1)) u_add (
            .clk,
            .a  (g_level[level-1].g_node[2*i].lanes),
            .b  (g_level[level-1].g_node[2*i+1].lanes),
            .sum(lanes)
        );
      end
    end
  end

  logic [ROW_BITS-1:0] root;
  logic [WHOLE_BITS-1:0] whole_kept, whole_carries;
  logic unused_zeros, unused_clk;

  assign root = g_level[LEVELS].g_node[0].lanes;
  always_comb begin
    whole_kept = '0;
    whole_carries = '0;
    for (int i = 0; i < LANES - 1; i++) begin
      {whole_carries[(i+1)*LANE+:LANE], whole_kept[i*LANE+:LANE]} = root[i*PITCH+:PITCH];
    end
    whole_kept[WHOLE_BITS-1-:PITCH] = root[ROW_BITS-1-:PITCH];
  end
  assign kept = whole_kept[SUM_BITS-1:0];
  assign carries = whole_carries[SUM_BITS-1:0];
  assign unused_zeros = ^{whole_kept[WHOLE_BITS-1:SUM_BITS], whole_carries[WHOLE_BITS-1:SUM_BITS]};
  assign unused_clk = clk;  // a single term needs no adder

endmodule
