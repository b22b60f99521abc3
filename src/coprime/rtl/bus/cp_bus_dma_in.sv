// SPDX-License-Identifier: Apache-2.0
//
// From a DMA engine's stream of bytes to a core's input beats.
//
// Each beat has a cell of the stream to itself: the power of two that holds it. A frame is torn if
// its bytes are not a whole number of cells, or if tkeep has a gap. It still goes to the core, so
// that it is answered in its turn.
//
// Latency: 1 cycle; each cycle moves a cell or a transfer, whichever is narrower.
module cp_bus_dma_in #(
    parameter int BUS_BITS  = 32,
    parameter int BEAT_BITS = 32
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic [  BUS_BITS-1:0] s_axis_tdata,
    input  logic [BUS_BITS/8-1:0] s_axis_tkeep,
    input  logic                  s_axis_tvalid,
    output logic                  s_axis_tready,
    input  logic                  s_axis_tlast,
    input  logic                  allowed,       // more may be taken in
    output logic                  frame_ends,    // a frame's last bytes are taken in this cycle
    output logic                  frame_torn,    // with frame_ends
    output logic [ BEAT_BITS-1:0] beat,
    output logic                  beat_valid,
    input  logic                  beat_ready,
    output logic                  beat_last
);

  localparam int CELL_BITS = 2 ** $clog2(BEAT_BITS);
  localparam int PIECE_BITS = CELL_BITS < BUS_BITS ? CELL_BITS : BUS_BITS;
  localparam int PIECE_BYTES = PIECE_BITS / 8;
  localparam int PIECES = BUS_BITS / PIECE_BITS;
  localparam int MARKED_BITS = PIECE_BITS + 2;

  // Each piece travels with two marks: all its bytes are kept, and some byte above it is.
  logic [PIECES*MARKED_BITS-1:0] marked;
  for (genvar i = 0; i < PIECES; i++) begin : g_mark
    assign marked[i*MARKED_BITS+:MARKED_BITS] = {
      &s_axis_tkeep[i*PIECE_BYTES+:PIECE_BYTES],
      |({1'b0, s_axis_tkeep} >> ((i + 1) * PIECE_BYTES)),
      s_axis_tdata[i*PIECE_BITS+:PIECE_BITS]
    };
  end

  logic [MARKED_BITS-1:0] marked_piece;
  logic [PIECE_BITS-1:0] piece;
  logic [CELL_BITS-1:0] whole_cell;
  logic is_whole, has_more, is_last, ends_transfer, fills_cell, has_room, taken, torn_q, unused_padding;

  assign {is_whole, has_more, piece} = marked_piece;
  assign is_last = s_axis_tlast && !has_more;
  assign taken = s_axis_tvalid && allowed && has_room;
  assign s_axis_tready = taken && ends_transfer;
  assign frame_ends = taken && is_last;
  assign frame_torn = torn_q || !is_whole || !fills_cell;

  always_ff @(posedge clk) begin
    if (rst || frame_ends) torn_q <= 1'b0;
    else if (taken && !is_whole) torn_q <= 1'b1;
  end

  cp_bus_split #(
      .PIECE_BITS(MARKED_BITS),
      .PIECES(PIECES)
  ) u_split (
      .clk,
      .rst,
      .word (marked),
      .piece(marked_piece),
      .cut  (is_last),
      .ends (ends_transfer),
      .taken
  );

  cp_bus_gather #(
      .PIECE_BITS(PIECE_BITS),
      .PIECES(CELL_BITS / PIECE_BITS)
  ) u_gather (
      .clk,
      .rst,
      .in_data  (piece),
      .in_valid (s_axis_tvalid && allowed),
      .in_ready (has_room),
      .in_last  (is_last),
      .in_fills (fills_cell),
      .out_data (whole_cell),
      .out_valid(beat_valid),
      .out_ready(beat_ready),
      .out_last (beat_last)
  );

  assign beat = whole_cell[BEAT_BITS-1:0];
  assign unused_padding = ^whole_cell;

endmodule
