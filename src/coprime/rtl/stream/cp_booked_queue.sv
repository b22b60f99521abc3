// SPDX-License-Identifier: Apache-2.0
//
// Lets a pipeline that cannot stall feed a port that can.
//
// A place is booked when a word enters the pipeline, so the word always finds room at the other end,
// and `room` falls when every place is booked. The queue is deep enough for one word a cycle while the
// output takes them. A word stays in its place until 2^ADDR_BITS later ones have passed: a wipe needs
// that many.
//
// Latency: 1 cycle from in_valid to out_valid, or 2 if REGISTERED.
module cp_booked_queue #(
    parameter int WIDTH = 8,
    parameter int PIPELINE_CYCLES = 8,  // from `book` to `in_valid`
    parameter bit REGISTERED = 1'b0     // keep the RAM out of the paths that start at out_data
) (
    input  logic             clk,
    input  logic             rst,
    output logic             room,
    input  logic             book,  // only while there is room
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_valid,
    output logic [WIDTH-1:0] out_data,
    output logic             out_valid,
    input  logic             out_ready
);

  // Without stalls a place is booked for the pipeline's latency and the queue's. One more must be free.
  localparam int ADDR_BITS = $clog2(PIPELINE_CYCLES + (REGISTERED ? 2 : 1) + 1);

  logic [ADDR_BITS:0] booked_q;  // 0 to 2^ADDR_BITS
  logic [WIDTH-1:0] oldest;
  logic leave, has_oldest, advance;

  assign room  = !booked_q[ADDR_BITS];
  assign leave = out_valid && out_ready;

  always_ff @(posedge clk) begin
    if (rst) booked_q <= '0;
    else if (book != leave) booked_q <= book ? booked_q + 1'b1 : booked_q - 1'b1;
  end

  cp_fifo #(.WIDTH(WIDTH), .ADDR_BITS(ADDR_BITS)) u_fifo (
      .clk, .rst, .in_data, .in_valid, .out_data(oldest), .out_valid(has_oldest), .out_ready(advance)
  );

  if (REGISTERED) begin : g_registered
    assign advance = !out_valid || out_ready;

    always_ff @(posedge clk) begin
      if (rst) out_valid <= 1'b0;
      else if (advance) out_valid <= has_oldest;
      if (advance) out_data <= oldest;
    end
  end else begin : g_direct
    assign advance   = out_ready;
    assign out_valid = has_oldest;
    assign out_data  = oldest;
  end

`ifndef SYNTHESIS
  if (PIPELINE_CYCLES < 0) begin : g_check
    $error("cp_booked_queue needs PIPELINE_CYCLES >= 0");
  end

  always @(posedge clk) begin
    if (!rst && book) assert (room) else $fatal(1, "a place was booked in a queue with no room");
    if (!rst && leave) assert (booked_q != '0) else $fatal(1, "a word passed the queue without a booking");
  end
`endif

endmodule
