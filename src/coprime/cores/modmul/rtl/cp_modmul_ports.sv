// SPDX-License-Identifier: Apache-2.0
//
// The stream ports around the modular multiplier's datapath, which runs freely and never stalls.
//
// A frame is one beat each way: {b, a} in and r out, each padded to whole bytes. Validity and status
// travel beside the datapath in delay lines.
//
// Latency: 1 cycle to a and b, DATAPATH_CYCLES to r, then 1 cycle, or 3 with BACKPRESSURE.
module cp_modmul_ports #(
    parameter int BITS = 256,
    parameter int MODULUS_BITS = 256,
    parameter int DATAPATH_CYCLES = 40,
    parameter bit BACKPRESSURE = 1'b1,
    localparam int FIELD_BITS = (BITS + 7) / 8 * 8,
    localparam int OUT_BITS = (MODULUS_BITS + 7) / 8 * 8
) (
    input  logic                    clk,
    input  logic                    rst,
    input  logic [2*FIELD_BITS-1:0] s_axis_tdata,
    input  logic                    s_axis_tvalid,
    output logic                    s_axis_tready,
    input  logic                    s_axis_tlast,
    output logic [    OUT_BITS-1:0] m_axis_tdata,
    output logic                    m_axis_tvalid,
    input  logic                    m_axis_tready,
    output logic                    m_axis_tlast,
    output logic [             2:0] m_axis_tuser,
    output logic [        BITS-1:0] a,
    output logic [        BITS-1:0] b,
    input  logic [MODULUS_BITS-1:0] r
);

  localparam int CYCLES = 1 + DATAPATH_CYCLES;

  logic frame_done, frame_bad, unused_index, unused_store;
  cp_frame_in #(.BEATS(1)) u_frame (
      .clk,
      .rst,
      .accept(s_axis_tvalid && s_axis_tready),
      .last  (s_axis_tlast),
      .index (unused_index),
      .store (unused_store),
      .done  (frame_done),
      .bad   (frame_bad)
  );

  logic [FIELD_BITS-1:0] a_field, b_field;
  logic [2:0] status;
  logic too_wide;
  assign {b_field, a_field} = s_axis_tdata;
  assign too_wide = {1'b0, a_field | b_field} >> BITS != '0;
  assign status = frame_bad ? cp_status_pkg::STATUS_BAD_FRAME
      : too_wide ? cp_status_pkg::STATUS_BAD_OPERAND : cp_status_pkg::STATUS_OK;

  always_ff @(posedge clk) begin
    a <= a_field[BITS-1:0];
    b <= b_field[BITS-1:0];
  end

  logic r_valid;
  logic [2:0] r_status;
  cp_valid_delay #(.CYCLES(CYCLES)) u_valid (.clk, .rst, .in(frame_done), .out(r_valid));
  cp_delay #(.WIDTH(3), .CYCLES(CYCLES)) u_status (.clk, .in(status), .out(r_status));

  logic [MODULUS_BITS-1:0] result;
  logic [2:0] result_status;
  logic result_valid, result_ready;

  if (BACKPRESSURE) begin : g_buffer
    // The register keeps the queue's RAM out of the path that blanks the whole output port.
    cp_booked_queue #(.WIDTH(3 + MODULUS_BITS), .PIPELINE_CYCLES(CYCLES), .REGISTERED(1'b1)) u_queue (
        .clk,
        .rst,
        .room     (s_axis_tready),
        .book     (frame_done),
        .in_data  ({r_status, r}),
        .in_valid (r_valid),
        .out_data ({result_status, result}),
        .out_valid(result_valid),
        .out_ready(result_ready)
    );
  end else begin : g_direct
    logic unused_ready;
    assign unused_ready = result_ready;
    assign s_axis_tready = 1'b1;
    assign {result_valid, result_status, result} = {r_valid, r_status, r};
  end

  cp_stream_out #(.WIDTH(OUT_BITS)) u_out (
      .clk,
      .rst,
      .in_data(OUT_BITS'(result)),
      .in_valid(result_valid),
      .in_ready(result_ready),
      .in_last(1'b1),
      .in_status(result_status),
      .m_axis_tdata,
      .m_axis_tvalid,
      .m_axis_tready(m_axis_tready || !BACKPRESSURE),
      .m_axis_tlast,
      .m_axis_tuser
  );

endmodule
