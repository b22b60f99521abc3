// SPDX-License-Identifier: Apache-2.0
//
// Takes one input frame and labels each beat with its segment and its place there.
//
// The four vectors of constants count from 1, as their elements do; the three binary numbers count
// from 0, and lose any bits from BITS up.
//
// Latency: 1 cycle from the port to the outputs.
module cp_rns_lean_loader #(
    parameter int BITS = 32,
    parameter int CHANNELS = 2,
    localparam int BEAT_BITS = cp_rns_lean_pkg::BEAT_BITS,
    localparam int INDEX_BITS = $clog2(CHANNELS + 1)  // a number has fewer beats than residues
) (
    input  logic                      clk,
    input  logic                      rst,
    input  logic [BEAT_BITS-1:0]      s_axis_tdata,
    input  logic                      s_axis_tvalid,
    output logic                      s_axis_tready,
    input  logic                      s_axis_tlast,
    input  logic                      resume,     // take the next frame
    output logic                      valid,
    output cp_rns_lean_pkg::segment_e segment,
    output logic [INDEX_BITS-1:0]     index,
    output logic                      top,        // the segment's last beat
    output logic [BEAT_BITS-1:0]      data,
    output logic                      loaded,     // the frame has ended
    output logic                      bad_frame   // from `loaded` until the next frame ends
);

  import cp_rns_lean_pkg::*;

  localparam int BEATS = (BITS + BEAT_BITS - 1) / BEAT_BITS;
  localparam int FRAME_BEATS = 4 * CHANNELS + 3 * BEATS;
  localparam logic [BEAT_BITS-1:0] TOP_MASK = {BEAT_BITS{1'b1}} >> (BEATS * BEAT_BITS - BITS);

  if (BEATS > CHANNELS) begin : g_check
    $error("BITS must not need more beats than there are CHANNELS");
  end

  logic store, done, bad;
  logic [$clog2(FRAME_BEATS)-1:0] unused_position;

  cp_frame_in #(.BEATS(FRAME_BEATS)) u_frame (
      .clk, .rst, .accept(s_axis_tvalid && s_axis_tready), .last(s_axis_tlast),
      .index(unused_position), .store, .done, .bad
  );

  logic [2:0] segment_q;
  logic [INDEX_BITS-1:0] index_q;
  logic binary, at_top;

  assign binary = segment_q >= SEGMENT_MODULUS;
  assign at_top = index_q == INDEX_BITS'(binary ? BEATS - 1 : CHANNELS);

  always_ff @(posedge clk) begin
    if (rst || loaded) begin
      segment_q <= SEGMENT_KEY_A;
      index_q   <= INDEX_BITS'(1);
    end else if (store && at_top) begin
      segment_q <= segment_q + 1'b1;
      index_q   <= INDEX_BITS'(segment_q < SEGMENT_SQUARE_B);
    end else if (store) begin
      index_q <= index_q + 1'b1;
    end

    if (rst || resume) s_axis_tready <= 1'b1;
    else if (done) s_axis_tready <= 1'b0;

    valid   <= !rst && store;
    loaded  <= !rst && done;
    segment <= segment_e'(segment_q);
    index   <= index_q;
    top     <= at_top;
    data    <= binary && at_top ? s_axis_tdata & TOP_MASK : s_axis_tdata;
    if (done) bad_frame <= bad;
  end

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && done && !bad)
      assert (segment_q == SEGMENT_SECOND && at_top) else $fatal(1, "the segments do not fill the frame");
`endif

endmodule
