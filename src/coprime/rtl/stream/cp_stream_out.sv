// SPDX-License-Identifier: Apache-2.0
//
// The register on a core's output port.
//
// It holds a beat while the port is stalled, and shows zeros whenever there is no beat or the status
// is not ok, so that no intermediate value leaves the core. `in_ready` follows m_axis_tready in the
// same cycle: use it as the enable of the stage before.
//
// Latency: 1 cycle, one beat a cycle.
module cp_stream_out #(
    parameter int WIDTH = 8
) (
    input  logic             clk,
    input  logic             rst,
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_valid,
    output logic             in_ready,
    input  logic             in_last,
    input  logic [      2:0] in_status,
    output logic [WIDTH-1:0] m_axis_tdata,
    output logic             m_axis_tvalid,
    input  logic             m_axis_tready,
    output logic             m_axis_tlast,
    output logic [      2:0] m_axis_tuser
);

  logic blank;

  assign in_ready = !m_axis_tvalid || m_axis_tready;
  assign blank    = !in_valid || in_status != cp_status_pkg::STATUS_OK;

  // Written as one synchronous clear, which costs no logic on each data bit.
  always_ff @(posedge clk) begin
    if (rst || (in_ready && blank)) m_axis_tdata <= '0;
    else if (in_ready) m_axis_tdata <= in_data;
  end

  always_ff @(posedge clk) begin
    if (rst) m_axis_tvalid <= 1'b0;
    else if (in_ready) m_axis_tvalid <= in_valid;

    if (in_ready) begin
      m_axis_tlast <= in_last;
      m_axis_tuser <= in_status;
    end
  end

endmodule
