// SPDX-License-Identifier: Apache-2.0
//
// A core's streams as DMA engines take them: a power-of-two width, tkeep, and the status in the data.
//
// Frames follow one another as closely as the core allows. A torn frame (see cp_bus_dma_in) may look
// whole to the core, so its answer is replaced by bad-frame here. No frame is let in behind it, which
// makes its answer the last of those that are owed.
//
// Latency: 1 cycle each way.
module cp_bus_dma #(
    parameter int IN_BITS = 32,
    parameter int OUT_BITS = 32,
    parameter bit BACKPRESSURE = 1'b1,
    parameter int BUS_BITS = 32
) (
    input  logic clk,
    input  logic rst,

    input  logic [BUS_BITS-1:0] s_axis_tdata,
    input  logic [BUS_BITS/8-1:0] s_axis_tkeep,
    input  logic s_axis_tvalid,
    output logic s_axis_tready,
    input  logic s_axis_tlast,
    output logic [BUS_BITS-1:0] m_axis_tdata,
    output logic [BUS_BITS/8-1:0] m_axis_tkeep,
    output logic m_axis_tvalid,
    input  logic m_axis_tready,
    output logic m_axis_tlast,

    output logic core_rst,
    output logic [IN_BITS-1:0] core_s_axis_tdata,
    output logic core_s_axis_tvalid,
    input  logic core_s_axis_tready,
    output logic core_s_axis_tlast,
    input  logic [OUT_BITS-1:0] core_m_axis_tdata,
    input  logic core_m_axis_tvalid,
    output logic core_m_axis_tready,
    input  logic core_m_axis_tlast,
    input  logic [2:0] core_m_axis_tuser
);

  if (BUS_BITS < 32 || BUS_BITS != 2 ** $clog2(BUS_BITS)) begin : g_check
    $error("BUS_BITS must be a power of two from 32 up");
  end

  localparam int OWED_BITS = 10;

  logic [OWED_BITS-1:0] owed_q;  // frames taken in and not answered; at most 2^(OWED_BITS-1), see `allowed`
  logic torn_owed_q;  // the last of them was torn
  logic allowed, frame_ends, frame_torn, answered, void_frame;

  logic [OUT_BITS-1:0] result_data;
  logic [2:0] result_status;
  logic operand_valid, operand_ready, result_valid, result_ready, result_last;

  assign core_rst = rst;
  assign allowed = !torn_owed_q && !owed_q[OWED_BITS-1];
  assign answered = result_valid && result_ready && result_last;
  assign void_frame = torn_owed_q && owed_q == OWED_BITS'(1);

  always_ff @(posedge clk) begin
    if (rst) owed_q <= '0;
    else if (frame_ends != answered) owed_q <= owed_q + (answered ? {OWED_BITS{1'b1}} : OWED_BITS'(1));

    if (rst || (answered && void_frame)) torn_owed_q <= 1'b0;
    else if (frame_ends && frame_torn) torn_owed_q <= 1'b1;
  end

  cp_bus_dma_in #(
      .BUS_BITS (BUS_BITS),
      .BEAT_BITS(IN_BITS)
  ) u_in (
      .beat(core_s_axis_tdata),
      .beat_valid(operand_valid),
      .beat_ready(operand_ready),
      .beat_last(core_s_axis_tlast),
      .*
  );

  cp_bus_core_port #(
      .OUT_BITS(OUT_BITS),
      .BACKPRESSURE(BACKPRESSURE)
  ) u_core_port (
      .*
  );

  cp_bus_dma_out #(
      .BUS_BITS (BUS_BITS),
      .BEAT_BITS(OUT_BITS)
  ) u_out (
      .beat(result_data),
      .beat_valid(result_valid),
      .beat_ready(result_ready),
      .beat_last(result_last),
      .beat_status(result_status),
      .*
  );

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && result_valid)
      assert (owed_q != '0)
      else $fatal(1, "the core answered a frame that it was not given");
`endif

endmodule
