// SPDX-License-Identifier: Apache-2.0
//
// The AXI4-Stream rules at cp_stream_out's port, whatever the core and the sink do.
module stream_out_rules #(
    parameter int WIDTH = 8
) (
    input  logic             clk,
    input  logic             reset,
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_valid,
    input  logic             in_last,
    input  logic [      2:0] in_status,
    input  logic             m_axis_tready,
    output logic             broken
);

  logic started_q, rst, in_ready, m_axis_tvalid, m_axis_tlast;
  logic [WIDTH-1:0] m_axis_tdata;
  logic [2:0] m_axis_tuser;
  logic [1:0] owed_q;  // beats taken in and not yet given out
  logic [WIDTH+3:0] beat_q;  // the latest of them

  assign rst = reset || !started_q;

  cp_stream_out #(.WIDTH(WIDTH)) u_dut (.*);

  always_ff @(posedge clk) begin
    started_q <= 1'b1;
    owed_q <= rst ? '0 : owed_q + 2'(in_valid && in_ready) - 2'(m_axis_tvalid && m_axis_tready);
    if (in_valid && in_ready) beat_q <= {in_status, in_last, in_status == 0 ? in_data : WIDTH'(0)};
  end

  assign broken = started_q && (
      // No beat is lost or made up, and valid never waits for ready.
      owed_q != 2'(m_axis_tvalid) ||
      // The port holds that beat until it is taken.
      (m_axis_tvalid && {m_axis_tuser, m_axis_tlast, m_axis_tdata} != beat_q) ||
      // Nothing else shows, and an empty register is always ready.
      (!m_axis_tvalid && (m_axis_tdata != '0 || !in_ready)));

endmodule
