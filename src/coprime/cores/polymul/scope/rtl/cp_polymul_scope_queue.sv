// SPDX-License-Identifier: Apache-2.0
//
// The queue between a pipeline that cannot stall and the output port.
//
// A place is reserved before a result enters the pipeline, so every push finds one. The queue is deep
// enough to keep a beat a cycle flowing while the port takes them.
//
// Latency: 2 from `push` to the port.
module cp_polymul_scope_queue #(
    parameter int WIDTH = 14,
    parameter int PIPELINE_CYCLES = 10  // from `reserve` to `push`
) (
    input  logic             clk,
    input  logic             rst,
    output logic             room,
    input  logic             reserve,
    input  logic             push,
    input  logic             push_last,
    input  logic [      2:0] push_status,
    input  logic [WIDTH-1:0] push_data,
    output logic [WIDTH-1:0] m_axis_tdata,
    output logic             m_axis_tvalid,
    input  logic             m_axis_tready,
    output logic             m_axis_tlast,
    output logic [      2:0] m_axis_tuser
);

  // A place is free again PIPELINE_CYCLES + 2 cycles after it was reserved, at the soonest.
  localparam int ADDR_BITS = $clog2(PIPELINE_CYCLES + 2);

  logic [ADDR_BITS:0] reserved_q;  // at most 2^ADDR_BITS
  logic [WIDTH-1:0] head_data;
  logic [2:0] head_status;
  logic head_last, head_valid, head_ready, pop, unused_valid;

  assign room = !reserved_q[ADDR_BITS];
  assign pop  = head_valid && head_ready;

  always_ff @(posedge clk) begin
    if (rst) reserved_q <= '0;
    else if (reserve != pop) reserved_q <= reserve ? reserved_q + 1'b1 : reserved_q - 1'b1;
  end

  cp_fifo #(
      .WIDTH    (WIDTH + 3),
      .ADDR_BITS(ADDR_BITS)
  ) u_results (
      .clk,
      .rst,
      .in_data  ({push_status, push_data}),
      .in_valid (push),
      .out_data ({head_status, head_data}),
      .out_valid(head_valid),
      .out_ready(head_ready)
  );

  // Kept apart, so that tlast shares no memory with the data.
  cp_fifo #(
      .WIDTH    (1),
      .ADDR_BITS(ADDR_BITS)
  ) u_ends (
      .clk,
      .rst,
      .in_data  (push_last),
      .in_valid (push),
      .out_data (head_last),
      .out_valid(unused_valid),
      .out_ready(head_ready)
  );

  cp_stream_out #(
      .WIDTH(WIDTH)
  ) u_port (
      .clk,
      .rst,
      .in_data  (head_data),
      .in_valid (head_valid),
      .in_ready (head_ready),
      .in_last  (head_last),
      .in_status(head_status),
      .m_axis_tdata,
      .m_axis_tvalid,
      .m_axis_tready,
      .m_axis_tlast,
      .m_axis_tuser
  );

endmodule
