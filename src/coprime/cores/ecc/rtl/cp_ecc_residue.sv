// SPDX-License-Identifier: Apache-2.0
//
// An unsigned number modulo 3. As 4 = 1 modulo 3, that is the sum of its pairs of bits. Each of three
// levels adds the thirds of what is left, at one LUT of six inputs for each bit that it gives.
//
// Latency: none.
module cp_ecc_residue #(
    parameter int WIDTH = 32  // at most 36
) (
    input  logic [WIDTH-1:0] number,
    output logic [      1:0] residue
);
  import cp_ecc_mod3_pkg::*;

  localparam int FIRST = 2 * ((WIDTH + 5) / 6);
  localparam int SECOND = 2 * ((FIRST + 5) / 6);

  logic [ 3*FIRST-1:0] x;
  logic [3*SECOND-1:0] y;
  logic [         5:0] z;

  assign x = (3 * FIRST)'(number);
  assign y = (3 * SECOND)'(plus_each(plus_each(12'(x[0+:FIRST]), 12'(x[FIRST+:FIRST])), 12'(x[2*FIRST+:FIRST])));
  assign z = 6'(plus_each(plus_each(12'(y[0+:SECOND]), 12'(y[SECOND+:SECOND])), 12'(y[2*SECOND+:SECOND])));
  assign residue = plus(plus(z[1:0], z[3:2]), z[5:4]);

endmodule
