// SPDX-License-Identifier: Apache-2.0
//
// The bus's end of a core's two streams. It lets any core be stalled.
//
// For a core that takes backpressure it is wires. One that does not, whose results are single beats,
// is given one frame at a time, and its result waits in a register here.
//
// Latency: none, or 1 cycle on the way out without BACKPRESSURE.
module cp_bus_core_port #(
    parameter int OUT_BITS = 32,
    parameter bit BACKPRESSURE = 1'b1
) (
    input  logic                clk,
    input  logic                rst,
    input  logic                operand_valid,
    output logic                operand_ready,
    output logic [OUT_BITS-1:0] result_data,
    output logic                result_valid,
    input  logic                result_ready,
    output logic                result_last,
    output logic [         2:0] result_status,
    output logic                core_s_axis_tvalid,
    input  logic                core_s_axis_tready,
    input  logic                core_s_axis_tlast,
    input  logic [OUT_BITS-1:0] core_m_axis_tdata,
    input  logic                core_m_axis_tvalid,
    output logic                core_m_axis_tready,
    input  logic                core_m_axis_tlast,
    input  logic [         2:0] core_m_axis_tuser
);

  if (BACKPRESSURE) begin : g_wires
    logic unused;
    assign unused = &{clk, rst, core_s_axis_tlast};
    assign core_s_axis_tvalid = operand_valid;
    assign operand_ready = core_s_axis_tready;
    assign result_data = core_m_axis_tdata;
    assign result_valid = core_m_axis_tvalid;
    assign result_last = core_m_axis_tlast;
    assign result_status = core_m_axis_tuser;
    assign core_m_axis_tready = result_ready;
  end else begin : g_one_frame
    logic occupied_q;  // a whole frame has gone in, and its result has not been taken
    logic has_room;

    assign core_s_axis_tvalid = operand_valid && !occupied_q;
    assign operand_ready = core_s_axis_tready && !occupied_q;
    assign core_m_axis_tready = 1'b1;

    always_ff @(posedge clk) begin
      if (rst || (result_valid && result_ready)) occupied_q <= 1'b0;
      else if (operand_valid && operand_ready && core_s_axis_tlast) occupied_q <= 1'b1;
    end

    cp_stream_out #(
        .WIDTH(OUT_BITS)
    ) u_result (
        .clk,
        .rst,
        .in_data      (core_m_axis_tdata),
        .in_valid     (core_m_axis_tvalid),
        .in_ready     (has_room),
        .in_last      (core_m_axis_tlast),
        .in_status    (core_m_axis_tuser),
        .m_axis_tdata (result_data),
        .m_axis_tvalid(result_valid),
        .m_axis_tready(result_ready),
        .m_axis_tlast (result_last),
        .m_axis_tuser (result_status)
    );

    logic unused;
    assign unused = has_room;

`ifndef SYNTHESIS
    always @(posedge clk)
      if (!rst && core_m_axis_tvalid)
        assert (has_room)
        else $fatal(1, "a result came while the one before it was waiting");
`endif
  end

endmodule
