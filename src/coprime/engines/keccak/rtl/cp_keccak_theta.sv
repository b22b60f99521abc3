// SPDX-License-Identifier: Apache-2.0
//
// The second half of Keccak's step mapping theta: each bit takes the parities of two neighbouring columns.
//
// Synthesis maps it as a unit, so that a round is three LUTs in a row: a parity, this sum, and chi with
// the state's multiplexer. Left free, Yosys spreads the sums over all three and takes a third more.
//
// Latency: none.
// Reference: FIPS 202, Algorithm 1.
(* keep_hierarchy = "yes" *)
module cp_keccak_theta (
    input  logic [1599:0] in,      // lane (x, y) at [64 (x + 5 y) +: 64]
    input  logic [ 319:0] parity,  // of column (x, z) at [64 x + z]
    output logic [1599:0] out
);

  logic [319:0] left, right;  // at [64 x + z], the parities of columns (x - 1, z) and (x + 1, z - 1)

  assign left = {parity[255:0], parity[319:256]};

  for (genvar x = 0; x < 5; x++) begin : g_sheet
    localparam int NEXT = 64 * ((x + 1) % 5);
    assign right[64*x+:64] = {parity[NEXT+:63], parity[NEXT+63]};
  end

  assign out = in ^ {5{left ^ right}};

endmodule
