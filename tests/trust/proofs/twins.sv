// SPDX-License-Identifier: Apache-2.0
//
// Two copies of the core `dut` get the same handshakes, resets and frame ends, but any data.
// Where the first beat names the command, both get the same one, and never a command whose bit is set in BARRED.
// `broken` rises if their own handshakes ever differ.
module twins #(
    parameter int IN_BITS = 8,
    parameter bit HEADER  = 1'b0,
    parameter int BARRED  = 0
) (
    input  logic                    clk,
    input  logic                    reset,
    input  logic [1:0][IN_BITS-1:0] data,
    input  logic                    s_axis_tvalid,
    input  logic                    s_axis_tlast,
    input  logic                    m_axis_tready,
    output logic                    broken
);

  logic started_q;  // low in the first cycle, which is a reset
  logic in_frame_q;  // a frame's first beat has passed
  logic [1:0] ready, valid, last;
  logic [IN_BITS-1:0] header;

  assign header = 1'(BARRED >> 8'(data[0])) ? data[0] >> 8 << 8 : data[0];

  always_ff @(posedge clk) begin
    started_q <= 1'b1;
    if (reset || !started_q) in_frame_q <= 1'b0;
    else if (s_axis_tvalid && ready[0]) in_frame_q <= !s_axis_tlast;
  end

  for (genvar i = 0; i < 2; i++) begin : g_copy
    dut u_dut (
        .clk,
        .rst(reset || !started_q),
        .s_axis_tdata(HEADER && !in_frame_q ? header : data[i]),
        .s_axis_tvalid,
        .s_axis_tready(ready[i]),
        .s_axis_tlast,
        .m_axis_tdata(),
        .m_axis_tvalid(valid[i]),
        .m_axis_tready,
        .m_axis_tlast(last[i]),
        .m_axis_tuser()
    );
  end

  assign broken = started_q && (^ready || ^valid || (valid[0] && ^last));

endmodule
