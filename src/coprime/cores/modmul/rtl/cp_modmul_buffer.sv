// SPDX-License-Identifier: Apache-2.0
//
// Lets a pipeline that cannot stall serve a port that can. Each operation takes a place in the queue
// when it enters the pipeline, so its result always finds room, and `has_room` closes the input
// when every place is taken.
//
// Latency: 2 cycles, one result a cycle.
module cp_modmul_buffer #(
    parameter int WIDTH = 256,
    parameter int PIPELINE_CYCLES = 40  // from `reserve` to `in_valid`
) (
    input  logic             clk,
    input  logic             rst,
    input  logic             reserve,
    output logic             has_room,
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_valid,
    output logic [WIDTH-1:0] out_data,
    output logic             out_valid,
    input  logic             out_ready
);

  // Without stalls PIPELINE_CYCLES + 2 places are taken, and one more must be free.
  localparam int ADDR_BITS = $clog2(PIPELINE_CYCLES + 3);

  logic [ADDR_BITS:0] taken_q;  // 0 to 2^ADDR_BITS
  logic leave;

  assign has_room = !taken_q[ADDR_BITS];
  assign leave    = out_valid && out_ready;

  always_ff @(posedge clk) begin
    if (rst) taken_q <= '0;
    else if (reserve && !leave) taken_q <= taken_q + 1'b1;
    else if (leave && !reserve) taken_q <= taken_q - 1'b1;
  end

  // A register after the queue keeps its RAM out of the path that blanks the whole output port.
  logic [WIDTH-1:0] oldest;
  logic has_oldest, advance;

  assign advance = !out_valid || out_ready;

  cp_fifo #(WIDTH, ADDR_BITS) u_queue (
      .clk,
      .rst,
      .in_data,
      .in_valid,
      .out_data (oldest),
      .out_valid(has_oldest),
      .out_ready(advance)
  );

  always_ff @(posedge clk) begin
    if (rst) out_valid <= 1'b0;
    else if (advance) out_valid <= has_oldest;
    if (advance) out_data <= oldest;
  end

endmodule
