// SPDX-License-Identifier: Apache-2.0
//
// f u + g v over GF(2), for short f and g and wide u and v.
//
// Synthesis keeps the shape of an XOR network, so the shape is chosen here: the 2 DIGIT shifted terms
// are added in threes, which fill a six-input LUT, and those sums in a balanced tree.
//
// Latency: none.
module cp_gfdiv_dot #(
    parameter int WIDTH = 8,
    parameter int DIGIT = 1,
    localparam int SUM_BITS = WIDTH + DIGIT - 1
) (
    input  logic [   DIGIT-1:0] f,
    input  logic [   DIGIT-1:0] g,
    input  logic [   WIDTH-1:0] u,
    input  logic [   WIDTH-1:0] v,
    output logic [SUM_BITS-1:0] sum
);

  localparam int GROUPS = (2 * DIGIT + 2) / 3;

  for (genvar t = 0; t < 3 * GROUPS; t++) begin : g_term
    logic [SUM_BITS-1:0] value;
    if (t >= 2 * DIGIT) begin : g_none
      assign value = '0;
    end else if (t % 2 == 0) begin : g_u
      assign value = f[t/2] ? SUM_BITS'(u) << t / 2 : '0;
    end else begin : g_v
      assign value = g[t/2] ? SUM_BITS'(v) << t / 2 : '0;
    end
  end

  // A heap: node n adds nodes 2n and 2n+1, and the last GROUPS nodes are the leaves.
  for (genvar n = 1; n < 2 * GROUPS; n++) begin : g_node
    logic [SUM_BITS-1:0] value;
    if (n < GROUPS) begin : g_inner
      assign value = g_node[2*n].value ^ g_node[2*n+1].value;
    end else begin : g_leaf
      localparam int T = 3 * (n - GROUPS);
      assign value = g_term[T].value ^ g_term[T+1].value ^ g_term[T+2].value;
    end
  end

  assign sum = g_node[1].value;

endmodule
