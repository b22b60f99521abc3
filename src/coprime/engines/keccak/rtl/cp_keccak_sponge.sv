// SPDX-License-Identifier: Apache-2.0
//
// SHA-3 and SHAKE: the sponge and its padding around cp_keccak_permutation, a lane a cycle each way.
//
// After `rst` it takes one message, in words of 8 bytes with the first byte low. The last word holds
// 0 to 7 bytes. It then gives as many lanes as are taken, until `rst` wipes it for the next message.
// `rate`, `suffix`, `resume` and `save` must hold from the first word on.
//
//   resume   the 25 lanes of a saved state come before the message
//   save     the message is whole blocks and is not padded; the answer is the 25 lanes of the state
//
// Latency: `rate` + 24 cycles a block, each way. The first lane is offered 26 cycles after the last
// word is taken, or 1 with `save`. No cycle depends on the data or on `in_bytes`.
// Reference: FIPS 202, Algorithms 8 and 9, and appendix B.2.
module cp_keccak_sponge (
    input  logic        clk,
    input  logic        rst,
    input  logic [ 4:0] rate,       // the lanes of a block, 1 to 24
    input  logic [ 7:0] suffix,     // the domain's bits and the padding's first: 06 for SHA-3, 1f for SHAKE
    input  logic        resume,
    input  logic        save,
    input  logic [63:0] in_data,
    input  logic        in_valid,
    output logic        in_ready,
    input  logic        in_last,
    input  logic [ 2:0] in_bytes,   // with in_last
    output logic [63:0] out_data,
    output logic        out_valid,
    input  logic        out_ready,
    output logic        refused     // with out_valid: `save`, and the message was not whole blocks
);

  localparam int LANES = 25;

  typedef enum logic [1:0] {
    ABSORB,  // a saved state first, if there is one
    CLOSE,   // the padding's last bit, at the end of the block
    SQUEEZE
  } phase_e;

  phase_e phase_q;
  logic [4:0] lane_q;  // below `rate`, or below LANES while a saved state passes
  logic restored_q;    // a saved state has come whole
  logic [1599:0] state;
  logic [63:0] marked;
  logic busy, absorb, closing, squeeze, whole_state, wraps, ends;

  assign in_ready    = phase_q == ABSORB && !busy;
  assign out_valid   = phase_q == SQUEEZE && !busy;
  assign closing     = phase_q == CLOSE;
  assign absorb      = in_valid && in_ready;
  assign squeeze     = out_valid && out_ready;
  assign ends        = absorb && in_last;
  assign whole_state = phase_q == SQUEEZE ? save : resume && !restored_q;
  assign wraps       = lane_q == (whole_state ? 5'(LANES - 1) : rate - 1'b1);

  always_ff @(posedge clk) begin
    if (rst) begin
      phase_q    <= ABSORB;
      lane_q     <= '0;
      restored_q <= 1'b0;
      refused    <= 1'b0;
    end else if (ends) begin
      if (save) phase_q <= SQUEEZE;
      else phase_q <= CLOSE;
      lane_q  <= save ? '0 : rate - 1'b1;
      refused <= save && (lane_q != '0 || in_bytes != '0);
    end else if (absorb || closing || squeeze) begin
      if (closing) phase_q <= SQUEEZE;
      if (wraps) restored_q <= 1'b1;
      lane_q <= wraps ? '0 : lane_q + 1'b1;
    end
  end

  // The last bit of pad10*1 is the top one of an otherwise empty word.
  cp_end_mark #(.BYTES(8)) u_mark (
      .word(in_data), .last(in_last || closing), .bytes(closing ? 3'd0 : in_bytes),
      .mark(closing || save ? 8'h00 : suffix), .marked
  );

  cp_keccak_permutation u_permutation (
      .clk, .rst, .add(absorb || closing), .index(lane_q), .addend({marked[63] || closing, marked[62:0]}),
      .start((absorb || closing || squeeze) && wraps && !ends && !whole_state), .busy, .state
  );

  assign out_data = state[64*lane_q+:64];

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && (absorb || squeeze)) begin
      assert (rate != '0 && int'(rate) < LANES) else $fatal(1, "the rate leaves no capacity");
      assert (whole_state ? int'(lane_q) < LANES : lane_q < rate) else $fatal(1, "a lane of the capacity was reached");
    end
    if (!rst && ends) assert (!whole_state) else $fatal(1, "the input ended within a saved state");
  end
`endif

endmodule
