// SPDX-License-Identifier: Apache-2.0
//
// cp_booked_queue behind a pipeline, for any writer that books only while there is room. Words are
// numbered as they enter, and must leave in order. An output that never stalls never closes the input.
module booked_queue_rules #(
    parameter int PIPELINE_CYCLES = 2,
    parameter bit REGISTERED = 1'b0
) (
    input  logic clk,
    input  logic reset,
    input  logic offer,
    input  logic out_ready,
    output logic broken
);

  localparam int WIDTH = $clog2(PIPELINE_CYCLES + 3) + 1;

  logic started_q, stalled_q, rst, room, book, in_valid, out_valid;
  logic [PIPELINE_CYCLES-1:0] line_q;
  logic [WIDTH-1:0] in_data, out_data, due_q;

  assign rst = reset || !started_q;
  assign book = offer && room;
  assign in_valid = line_q[PIPELINE_CYCLES-1];

  cp_booked_queue #(.WIDTH(WIDTH), .PIPELINE_CYCLES(PIPELINE_CYCLES), .REGISTERED(REGISTERED)) u_dut (.*);

  always_ff @(posedge clk) begin
    started_q <= 1'b1;
    stalled_q <= !rst && (stalled_q || !out_ready);
    line_q    <= rst ? '0 : line_q << 1 | PIPELINE_CYCLES'(book);
    in_data   <= rst ? '0 : in_data + in_valid;
    due_q     <= rst ? '0 : due_q + (out_valid && out_ready);
  end

  assign broken = started_q && ((out_valid && out_data != due_q) || (!stalled_q && !room));

endmodule
