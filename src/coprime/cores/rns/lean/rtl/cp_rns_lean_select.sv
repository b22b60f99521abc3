// SPDX-License-Identifier: Apache-2.0
//
// A multiplexer of up to 64 inputs in two registered stages, each at most eight wide.
//
// Latency: 2 cycles. `in` is sampled together with `index`; past COUNT-1, `out` has no meaning.
module cp_rns_lean_select #(
    parameter int WIDTH = 8,
    parameter int COUNT = 2,
    localparam int INDEX_BITS = $clog2(COUNT)
) (
    input  logic                   clk,
    input  logic [COUNT*WIDTH-1:0] in,
    input  logic [ INDEX_BITS-1:0] index,
    output logic [      WIDTH-1:0] out
);

  if (COUNT < 2 || COUNT > 64) begin : g_check
    $error("COUNT must be 2 to 64");
  end

  localparam int GROUP = INDEX_BITS > 5 ? 8 : 4;  // four inputs fill a 6-input LUT
  localparam int GROUPS = (COUNT + GROUP - 1) / GROUP;
  localparam int MEMBER_BITS = $clog2(GROUP);
  localparam int GROUP_BITS = GROUPS > 1 ? $clog2(GROUPS) : 1;

  logic [WIDTH-1:0] picks[2**GROUP_BITS];
  logic [GROUP_BITS-1:0] group, group_q;
  logic [MEMBER_BITS-1:0] member;

  assign {group, member} = (GROUP_BITS + MEMBER_BITS)'(index);

  // Places past the end repeat the last input, which costs no logic.
  for (genvar g = 0; g < GROUPS; g++) begin : g_group
    logic [WIDTH-1:0] members[GROUP];
    logic [WIDTH-1:0] pick_q;
    for (genvar m = 0; m < GROUP; m++) begin : g_member
      localparam int PLACE = g * GROUP + m < COUNT ? g * GROUP + m : COUNT - 1;
      assign members[m] = in[PLACE*WIDTH+:WIDTH];
    end
    always_ff @(posedge clk) pick_q <= members[member];
  end

  for (genvar g = 0; g < 2 ** GROUP_BITS; g++) begin : g_pick
    localparam int PLACE = g < GROUPS ? g : GROUPS - 1;
    assign picks[g] = g_group[PLACE].pick_q;
  end

  always_ff @(posedge clk) begin
    group_q <= group;
    out     <= picks[group_q];
  end

endmodule
