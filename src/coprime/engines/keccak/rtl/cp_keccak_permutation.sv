// SPDX-License-Identifier: Apache-2.0
//
// Keccak-f[1600] with its state, at one round a cycle. It knows nothing of rates or padding.
//
// Between permutations one lane a cycle can be added to (by exclusive or), and all of the state can be
// read. `rst` sets the state to zero, so it both starts a hash and wipes the last one.
//
// Latency: `busy` is high for the 24 cycles after `start`. A lane added in the cycle of `start` is
// part of what is permuted.
// Reference: FIPS 202, Algorithm 7.
module cp_keccak_permutation (
    input  logic          clk,
    input  logic          rst,
    input  logic          add,    // lane `index` ^= addend; not while busy
    input  logic [   4:0] index,  // x + 5 y, 0 to 24
    input  logic [  63:0] addend,
    input  logic          start,  // not while busy
    output logic          busy,
    output logic [1599:0] state   // lane i at [64 i +: 64]
);

  localparam int ROUNDS = 24;

  logic [4:0] round_q;  // 0 to ROUNDS-1, and 0 between permutations
  logic [63:0] round_constant;
  logic [1599:0] after_round;
  logic ending;

  assign ending = round_q == 5'(ROUNDS - 1);

  always_ff @(posedge clk) begin
    if (rst || ending) begin
      busy    <= 1'b0;
      round_q <= '0;
    end else if (busy) begin
      round_q <= round_q + 1'b1;
    end else begin
      busy <= start;
    end
  end

  cp_keccak_constants u_constants (.clk, .restart(!busy), .round_constant);

  cp_keccak_round u_round (.in(state), .round_constant, .out(after_round));

  // The lane is chosen by the registers' enables, so a bit needs no more than the choice of `busy`.
  always_ff @(posedge clk) begin
    for (int i = 0; i < 25; i++) begin
      if (rst) state[64*i+:64] <= '0;
      else if (busy || (add && index == 5'(i))) state[64*i+:64] <= busy ? after_round[64*i+:64] : state[64*i+:64] ^ addend;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && busy) assert (!add && !start) else $fatal(1, "the state was touched during a permutation");
    if (!rst && add) assert (index < 5'd25) else $fatal(1, "there is no such lane");
    if (!rst) assert (int'(round_q) < ROUNDS) else $fatal(1, "a permutation passed its last round");
  end
`endif

endmodule
