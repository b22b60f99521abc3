// SPDX-License-Identifier: Apache-2.0
//
// One step of the binary GCD on the low bits of U and V, on delta, and on the matrix so far:
//
//   odd = U mod x;   swap = odd and delta < 0
//   U, V, delta = (U + odd V) / x,   swap ? U : V,   swap ? -delta-1 : delta-1
//
// delta is a thermometer code, so no output bit has more than four inputs: a step is one LUT deep.
//
// A step that starts from an odd delta may DEFER its addition, giving U as u_next + owed_next. The
// following step swaps only if this one added nothing, so it needs no sum to swap, and makes both
// additions at once. Late bits of U then cross two steps in one LUT.
//
// Latency: none.
module cp_gfdiv_step #(
    parameter int DIGIT = 1,
    parameter bit DEFER = 1'b0,
    localparam int ZERO = 3 * DIGIT
) (
    input  logic [DIGIT-1:0] u, owed, v,      // U = u + owed
    input  logic [ 2*ZERO:0] below,           // bit ZERO + n: delta < n
    input  logic [  DIGIT:0] uu, uv, vu, vv,  // after k steps, x^k (U, V) = matrix (first U, V)
    output logic [DIGIT-1:0] u_next, owed_next, v_next,
    output logic [ 2*ZERO:0] below_next,
    output logic [  DIGIT:0] uu_next, uv_next, vu_next, vv_next,
    output logic             swap
);

  logic odd, unused_lowest;
  logic [DIGIT-1:0] addend;

  assign odd  = u[0] ^ owed[0];
  assign swap = odd && below[ZERO];

  assign addend    = owed ^ (odd ? v : '0);
  assign u_next    = DIGIT'({1'b0, DEFER ? u : u ^ addend} >> 1);
  assign owed_next = DEFER ? DIGIT'({1'b0, addend} >> 1) : '0;
  assign v_next    = (swap ? u : v) | DIGIT'(1);  // V is always odd

  // In place of halving U's row, double V's.
  assign uu_next = uu ^ (odd ? vu : '0);
  assign uv_next = uv ^ (odd ? vv : '0);
  assign vu_next = (swap ? uu : vu) << 1;
  assign vv_next = (swap ? uv : vv) << 1;

  // delta-1 < n when delta < n+1. A swap undoes that for n < 0, and for n >= 0 if delta < -n.
  for (genvar n = -ZERO; n < ZERO; n++) begin : g_below
    localparam int UNDONE_BELOW = n < 0 ? n + 1 : -n;
    assign below_next[ZERO+n] = below[ZERO+n+1] && !(odd && below[ZERO+UNDONE_BELOW]);
  end
  assign below_next[2*ZERO] = 1'b1;
  assign unused_lowest = below[0];

endmodule
