// SPDX-License-Identifier: Apache-2.0
//
// Sequences one division and works out its status. No handshake depends on an operand.
//
// Counting cycles from the one that accepts the frame's last beat, with N = ITERATIONS:
//
//   1 .. N      steps are decided
//   2 .. N+1    they are applied; `nonzero` and `coprime` are read in cycle N+1
//   N+2         `send`, or later if the port still holds the result before
//
// The datapath runs on while the output is stalled: surplus steps leave the quotient as it is.
//
// A failed division sends zeros. For a bad frame or operand no step is applied, and b = 0 never swaps,
// so the quotient is zero already. Only a reducible loaded polynomial is found out too late for that.
module cp_gfdiv_control #(
    parameter int ITERATIONS = 15,
    parameter bit LOADABLE   = 1'b0  // the frame begins with the polynomial
) (
    input  logic       clk,
    input  logic       rst,
    input  logic       s_axis_tvalid,
    output logic       s_axis_tready,
    input  logic       s_axis_tlast,
    input  logic       bad_beat,   // the beat on the port is out of range
    output logic       at_poly,    // the beat on the port is the polynomial
    output logic       applying,   // the matrix holds decided steps of a good frame
    output logic       keep_a,     // a has been accepted, and the first matrix is still to come
    input  logic       nonzero,
    input  logic       coprime,
    input  logic       port_free,  // the output register will be empty in the next cycle
    output logic       send,       // it takes the quotient and the status
    output logic       spoiled,    // the quotient must be replaced by zeros
    output logic [2:0] status
);

  localparam int BEATS = LOADABLE ? 3 : 2;
  localparam int INDEX_BITS = $clog2(BEATS);
  localparam int LEFT_BITS = $clog2(ITERATIONS) + 1;  // from ITERATIONS-1 down to -1, signed

  logic accept, unused_store, frame_done, frame_bad, last_iteration;
  logic finished_q, bad_frame_q, zero_q, coprime_q;
  logic bad_beat_q;  // some beat of this frame was out of range
  logic [INDEX_BITS-1:0] index;
  logic [LEFT_BITS-1:0] left_q;

  cp_frame_in #(.BEATS(BEATS)) u_frame (
      .clk, .rst, .accept, .last(s_axis_tlast), .index, .store(unused_store),
      .done(frame_done), .bad(frame_bad)
  );

  assign accept         = s_axis_tvalid && s_axis_tready;
  assign at_poly        = LOADABLE && s_axis_tready && index == '0;
  assign last_iteration = !s_axis_tready && left_q[LEFT_BITS-1] && !finished_q;

  always_ff @(posedge clk) begin
    if (rst || send) begin
      s_axis_tready <= 1'b1;
      keep_a        <= 1'b0;
      applying      <= 1'b0;
      finished_q    <= 1'b0;
      send          <= 1'b0;
      bad_beat_q    <= 1'b0;
    end else begin
      s_axis_tready <= s_axis_tready && !frame_done;
      keep_a        <= s_axis_tready && (keep_a || (accept && index == INDEX_BITS'(BEATS - 2)));
      applying      <= !s_axis_tready && !bad_frame_q && !bad_beat_q;
      finished_q    <= finished_q || last_iteration;
      send          <= (finished_q || last_iteration) && port_free;
      bad_beat_q    <= bad_beat_q || (accept && bad_beat);
    end

    left_q <= s_axis_tready ? LEFT_BITS'(ITERATIONS - 1) : left_q - 1'b1;
    if (s_axis_tready) bad_frame_q <= frame_bad;
    if (!finished_q) begin
      zero_q    <= !nonzero;
      coprime_q <= coprime;
    end
  end

  assign spoiled = LOADABLE && !coprime_q;
  assign status  = bad_frame_q ? cp_status_pkg::STATUS_BAD_FRAME
                 : bad_beat_q  ? cp_status_pkg::STATUS_BAD_OPERAND
                 : zero_q      ? cp_status_pkg::STATUS_DIVIDE_BY_ZERO
                 : spoiled     ? cp_status_pkg::STATUS_BAD_OPERAND : cp_status_pkg::STATUS_OK;

`ifndef SYNTHESIS
  if (ITERATIONS < 1) begin : g_check
    $error("cp_gfdiv_control needs ITERATIONS >= 1");
  end
`endif

endmodule
