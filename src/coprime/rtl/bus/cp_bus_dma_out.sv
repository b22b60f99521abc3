// SPDX-License-Identifier: Apache-2.0
//
// From a core's output beats to a DMA engine's stream of bytes, which has no tuser.
//
// Each beat has a cell of the stream to itself: the power of two that holds it. Zeros fill the last
// transfer of data, since a DMA engine allows no gap. One more transfer then carries the status as
// a 32-bit word, with tlast.
//
// Latency: 1 cycle; each cycle moves a cell or a transfer, whichever is narrower, or the status.
module cp_bus_dma_out #(
    parameter int BUS_BITS  = 32,
    parameter int BEAT_BITS = 32
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic [ BEAT_BITS-1:0] beat,
    input  logic                  beat_valid,
    output logic                  beat_ready,
    input  logic                  beat_last,
    input  logic [           2:0] beat_status,
    input  logic                  void_frame,    // send zeros and bad-frame in this frame's place
    output logic [  BUS_BITS-1:0] m_axis_tdata,
    output logic [BUS_BITS/8-1:0] m_axis_tkeep,
    output logic                  m_axis_tvalid,
    input  logic                  m_axis_tready,
    output logic                  m_axis_tlast
);

  localparam int CELL_BITS = 2 ** $clog2(BEAT_BITS);
  localparam int PIECE_BITS = CELL_BITS < BUS_BITS ? CELL_BITS : BUS_BITS;
  localparam int BUS_BYTES = BUS_BITS / 8;

  logic [PIECE_BITS-1:0] piece, outgoing;
  logic [2:0] status_q;
  logic status_due_q;  // the data has gone, and `status_q` is next
  logic has_room, taken, ends_beat, ends_data, unused_fills, unused_last;

  assign beat_ready = has_room && !status_due_q && ends_beat;
  assign taken = beat_valid && has_room && !status_due_q;
  assign ends_data = ends_beat && beat_last;
  assign outgoing = status_due_q ? PIECE_BITS'(status_q) : void_frame ? '0 : piece;
  assign m_axis_tkeep = m_axis_tlast ? BUS_BYTES'(4'hf) : '1;

  always_ff @(posedge clk) begin
    if (rst) begin
      status_due_q <= 1'b0;
      m_axis_tlast <= 1'b0;
    end else if (has_room) begin
      status_due_q <= taken && ends_data;
      m_axis_tlast <= status_due_q;
    end
    if (taken) status_q <= void_frame ? cp_status_pkg::STATUS_BAD_FRAME : beat_status;
  end

  cp_bus_split #(
      .PIECE_BITS(PIECE_BITS),
      .PIECES(CELL_BITS / PIECE_BITS)
  ) u_split (
      .clk,
      .rst,
      .word(CELL_BITS'(beat)),
      .piece,
      .cut (1'b0),
      .ends(ends_beat),
      .taken
  );

  cp_bus_gather #(
      .PIECE_BITS(PIECE_BITS),
      .PIECES(BUS_BITS / PIECE_BITS)
  ) u_gather (
      .clk,
      .rst,
      .in_data  (outgoing),
      .in_valid (status_due_q || beat_valid),
      .in_ready (has_room),
      .in_last  (status_due_q || ends_data),
      .in_fills (unused_fills),
      .out_data (m_axis_tdata),
      .out_valid(m_axis_tvalid),
      .out_ready(m_axis_tready),
      .out_last (unused_last)
  );

endmodule
