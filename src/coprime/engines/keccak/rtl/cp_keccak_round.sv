// SPDX-License-Identifier: Apache-2.0
//
// One round of Keccak-f[1600]: the step mappings theta, rho, pi, chi and iota.
//
// The state is 25 lanes of 64 bits, with lane (x, y) at [64 (x + 5 y) +: 64]. That is the standard's
// string of bits, so its first byte is in the low bits.
//
// Latency: none.
// Reference: FIPS 202, section 3.2.
module cp_keccak_round (
    input  logic [1599:0] in,
    input  logic [  63:0] round_constant,
    output logic [1599:0] out
);

  // Algorithm 2: the t-th lane on the walk from (1, 0) turns by (t + 1)(t + 2) / 2. Lane (0, 0) stays.
  function automatic int offset_of(int lane);
    int walk_x, walk_y, walked_x;
    offset_of = 0;
    walk_x = 1;
    walk_y = 0;
    for (int t = 0; t < 24; t++) begin
      if (walk_x + 5 * walk_y == lane) offset_of = (t + 1) * (t + 2) / 2 % 64;
      walked_x = walk_x;
      walk_x   = walk_y;
      walk_y   = (2 * walked_x + 3 * walk_y) % 5;
    end
  endfunction

  logic [319:0] parity;
  logic [1599:0] mixed;

  assign parity = in[0+:320] ^ in[320+:320] ^ in[640+:320] ^ in[960+:320] ^ in[1280+:320];

  cp_keccak_theta u_theta (.in, .parity, .out(mixed));

  // Rho and pi (Algorithms 2 and 3) are wires: lane (x, y) is lane (x + 3 y, x), turned.
  for (genvar i = 0; i < 25; i++) begin : g_pi
    localparam int SOURCE = (i % 5 + 3 * (i / 5)) % 5 + 5 * (i % 5);
    localparam int OFFSET = offset_of(SOURCE);
    logic [63:0] moved;
    assign moved = 64'({2{mixed[64*SOURCE+:64]}} >> (64 - OFFSET));
  end

  // Chi (Algorithm 4) mixes each bit with the next two of its row. Iota (Algorithm 6) is in lane (0, 0).
  for (genvar i = 0; i < 25; i++) begin : g_chi
    localparam int NEXT = i / 5 * 5 + (i + 1) % 5;
    localparam int AFTER = i / 5 * 5 + (i + 2) % 5;
    assign out[64*i+:64] = g_pi[i].moved ^ (~g_pi[NEXT].moved & g_pi[AFTER].moved) ^ (i == 0 ? round_constant : '0);
  end

endmodule
