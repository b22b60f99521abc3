// SPDX-License-Identifier: Apache-2.0
//
// A reflected 32-bit CRC of a streamed message, four bytes a cycle. It starts from ones and is inverted
// at the end, as Ethernet's is.
//
// Latency: 2 cycles from the closing beat to the answer.
module cp_crc #(
    parameter logic [31:0] TAPS = 32'hedb88320
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [31:0] s_axis_tdata,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic        s_axis_tlast,
    output logic [31:0] m_axis_tdata,
    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic        m_axis_tlast,
    output logic [ 2:0] m_axis_tuser
);

  localparam logic [7:0] CHECKSUM = 8'd1;

  logic in_frame, bad, done, answer_taken;
  logic [7:0] bytes;  // of the message, in this beat; a closing beat counts them in its top byte
  logic [31:0] crc, next_crc;

  assign bytes = s_axis_tlast ? s_axis_tdata[31:24] : 8'd4;
  assign s_axis_tready = !done;

  always_comb begin
    next_crc = crc;
    for (int i = 0; i < 32; i++)
      if (8'(i / 8) < bytes) next_crc = next_crc >> 1 ^ TAPS & {32{next_crc[0] ^ s_axis_tdata[i]}};
  end

  always_ff @(posedge clk) begin
    if (answer_taken) done <= 1'b0;
    if (s_axis_tvalid && s_axis_tready) begin
      crc <= in_frame ? next_crc : '1;
      bad <= in_frame ? bad || s_axis_tlast && bytes > 3 : s_axis_tlast || s_axis_tdata[7:0] != CHECKSUM;
      in_frame <= !s_axis_tlast;
      done <= s_axis_tlast;
    end
    if (rst) {in_frame, done} <= '0;
  end

  cp_stream_out #(
      .WIDTH(32)
  ) u_out (
      .clk,
      .rst,
      .in_data  (~crc),
      .in_valid (done),
      .in_ready (answer_taken),
      .in_last  (1'b1),
      .in_status(bad ? cp_status_pkg::STATUS_BAD_FRAME : cp_status_pkg::STATUS_OK),
      .m_axis_tdata,
      .m_axis_tvalid,
      .m_axis_tready,
      .m_axis_tlast,
      .m_axis_tuser
  );

endmodule
