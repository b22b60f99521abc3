// SPDX-License-Identifier: Apache-2.0
//
// Takes the lanes' results to the output port, through a queue, as the lanes cannot stall.
//
// The two faults are read as a beat reaches the port. They are settled by then, and stay so until the
// last beat has left, as the core holds one frame at a time.
//
// Latency: LATENCY from `book` to the results, and 2 more to the port.
module cp_ntt_unload #(
    parameter int WIDTH      = 12,
    parameter int FIELD_BITS = 16,
    parameter int LANES      = 2,
    parameter int LATENCY    = 14
) (
    input  logic                        clk,
    input  logic                        rst,
    output logic                        room,
    input  logic                        book,
    input  logic                        last,  // with book
    input  logic [     LANES*WIDTH-1:0] results,
    input  logic                        bad_frame,
    input  logic                        bad_operand,
    output logic [LANES*FIELD_BITS-1:0] m_axis_tdata,
    output logic                        m_axis_tvalid,
    input  logic                        m_axis_tready,
    output logic                        m_axis_tlast,
    output logic [                 2:0] m_axis_tuser
);

  import cp_status_pkg::*;

  logic arrived, arrived_last, oldest_last, filled, port_ready;
  logic [2:0] status;
  logic [LANES*WIDTH-1:0] oldest;
  logic [LANES*FIELD_BITS-1:0] beat;

  cp_valid_delay #(
      .CYCLES(LATENCY)
  ) book_delay (
      .clk,
      .rst,
      .in (book),
      .out(arrived)
  );

  cp_delay #(
      .CYCLES(LATENCY)
  ) last_delay (
      .clk,
      .in (last),
      .out(arrived_last)
  );

  cp_booked_queue #(
      .WIDTH          (1 + LANES * WIDTH),
      .PIPELINE_CYCLES(LATENCY)
  ) queue (
      .clk,
      .rst,
      .room,
      .book,
      .in_data  ({arrived_last, results}),
      .in_valid (arrived),
      .out_data ({oldest_last, oldest}),
      .out_valid(filled),
      .out_ready(port_ready)
  );

  for (genvar lane = 0; lane < LANES; lane++) begin : g_lane
    assign beat[lane*FIELD_BITS+:FIELD_BITS] = FIELD_BITS'(oldest[lane*WIDTH+:WIDTH]);
  end

  assign status = bad_frame ? STATUS_BAD_FRAME : bad_operand ? STATUS_BAD_OPERAND : STATUS_OK;

  cp_stream_out #(
      .WIDTH(LANES * FIELD_BITS)
  ) port (
      .clk,
      .rst,
      .in_data  (beat),
      .in_valid (filled),
      .in_ready (port_ready),
      .in_last  (oldest_last),
      .in_status(status),
      .m_axis_tdata,
      .m_axis_tvalid,
      .m_axis_tready,
      .m_axis_tlast,
      .m_axis_tuser
  );

endmodule
