// SPDX-License-Identifier: Apache-2.0
//
// Arithmetic modulo 3, for the checks. A flipped bit changes a number by a power of two, and so changes
// its residue. A residue is two bits: 0, 1 or 2. An input of 3 counts as 0.
package cp_ecc_mod3_pkg;

  // Six sums at once, each in its own pair of bits.
  function automatic logic [11:0] plus_each(input logic [11:0] x, input logic [11:0] y);
    logic [11:0] x0, x1, x2, y0, y1, y2;  // in the low bit of each pair: whether it is 0, 1 or 2
    x1 = x & ~(x >> 1);
    x2 = ~x & (x >> 1);
    x0 = ~(x1 | x2);
    y1 = y & ~(y >> 1);
    y2 = ~y & (y >> 1);
    y0 = ~(y1 | y2);
    plus_each = (x1 & y0 | x0 & y1 | x2 & y2) & 12'h555 | ((x2 & y0 | x0 & y2 | x1 & y1) & 12'h555) << 1;
  endfunction

  function automatic logic [1:0] plus(input logic [1:0] x, input logic [1:0] y);
    plus = 2'(plus_each(12'(x), 12'(y)));
  endfunction

  function automatic logic [1:0] negated(input logic [1:0] x);
    negated = {x[0], x[1]};
  endfunction

  function automatic logic [1:0] times(input logic [1:0] x, input logic [1:0] y);
    times = x == 2'd1 ? y : x == 2'd2 ? {y[0], y[1]} : 2'd0;
  endfunction

endpackage
