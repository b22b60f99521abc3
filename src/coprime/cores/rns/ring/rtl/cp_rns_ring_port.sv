// SPDX-License-Identifier: Apache-2.0
//
// The ring's two streams, one residue a beat.
//
// The program runs alike for every frame. A short one is made up with ones, the rest of a long one is
// dropped when the result is due, and either gets bad-frame and zeros in place of the result.
//
// Latency: 1 cycle each way.
module cp_rns_ring_port #(
    parameter int BEATS = 2,
    localparam int W = cp_rns_ring_pkg::RESIDUE_BITS
) (
    input  logic         clk,
    input  logic         rst,
    input  logic [ 23:0] s_axis_tdata,
    input  logic         s_axis_tvalid,
    output logic         s_axis_tready,
    input  logic         s_axis_tlast,
    output logic [ 23:0] m_axis_tdata,
    output logic         m_axis_tvalid,
    input  logic         m_axis_tready,
    output logic         m_axis_tlast,
    output logic [  2:0] m_axis_tuser,
    // To the ring
    input  logic         wants_word,
    output logic         has_word,
    output logic [W-1:0] word,        // a cycle after wants_word and has_word; 1 once the frame has ended
    // From the ring
    input  logic         wants_to_send,
    output logic         may_send,
    input  logic         send,        // `result` is to be sent in the next cycle
    input  logic         send_last,
    input  logic [W-1:0] result,
    output logic         hold         // it has not been taken yet
);

  logic closed_q;  // the input frame has ended, and its result has not
  logic bad_q, sending_q, last_q;
  logic done, bad, ready;
  logic [$clog2(BEATS)-1:0] unused_index;
  logic unused_store, unused_padding;

  cp_frame_in #(.BEATS(BEATS)) u_frame (
      .clk, .rst, .accept(s_axis_tvalid && s_axis_tready), .last(s_axis_tlast),
      .index(unused_index), .store(unused_store), .done, .bad
  );

  assign s_axis_tready  = !closed_q && (wants_word || wants_to_send);
  assign has_word       = closed_q || s_axis_tvalid;
  assign may_send       = closed_q;
  assign hold           = sending_q && !ready;
  assign unused_padding = |s_axis_tdata[23:W];

  always_ff @(posedge clk) begin
    if (closed_q) word <= W'(1);
    else word <= s_axis_tdata[W-1:0];

    if (rst || (sending_q && last_q && ready)) closed_q <= 1'b0;
    else if (done) closed_q <= 1'b1;
    if (done) bad_q <= bad;

    if (rst) sending_q <= 1'b0;
    else if (!hold) sending_q <= send;
    if (!hold) last_q <= send_last;
  end

  cp_stream_out #(.WIDTH(24)) u_out (
      .clk, .rst, .in_data(24'(result)), .in_valid(sending_q), .in_ready(ready), .in_last(last_q),
      .in_status(bad_q ? cp_status_pkg::STATUS_BAD_FRAME : cp_status_pkg::STATUS_OK),
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && sending_q) assert (closed_q) else $fatal(1, "a result left before its frame had ended");
`endif

endmodule
