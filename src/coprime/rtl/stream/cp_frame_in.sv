// SPDX-License-Identifier: Apache-2.0
//
// Counts the beats of an input frame and checks its length.
//
// A frame ends at tlast and nowhere else, so a wrong length spoils that frame alone: a short one
// ends early, and the surplus beats of a long one are accepted and dropped.
//
// Latency: none. The outputs describe the beat that is on the port in this cycle.
module cp_frame_in #(
    parameter int BEATS = 2,  // length of a good frame
    localparam int INDEX_BITS = BEATS > 1 ? $clog2(BEATS) : 1
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic                  accept,  // tvalid && tready
    input  logic                  last,    // tlast
    output logic [INDEX_BITS-1:0] index,   // position in the frame; stays at BEATS-1 in a long one
    output logic                  store,   // a beat within the first BEATS is accepted
    output logic                  done,    // the frame's last beat is accepted
    output logic                  bad      // with done: the length was wrong
);

  logic at_end_q;   // index == BEATS-1, kept in a register so that no comparison delays `bad`
  logic overrun_q;  // beat BEATS-1 has passed without tlast

  assign store = accept && !overrun_q;
  assign done  = accept && last;
  assign bad   = overrun_q || !at_end_q;

  always_ff @(posedge clk) begin
    if (rst || done) begin
      index     <= '0;
      at_end_q  <= BEATS == 1;
      overrun_q <= 1'b0;
    end else if (accept && at_end_q) begin
      overrun_q <= 1'b1;
    end else if (accept) begin
      index    <= index + 1'b1;
      at_end_q <= index == INDEX_BITS'(BEATS - 2);
    end
  end

`ifndef SYNTHESIS
  if (BEATS < 1) begin : g_check
    $error("cp_frame_in needs BEATS >= 1");
  end

  always @(posedge clk) begin
    if (!rst && store) assert (int'(index) < BEATS) else $fatal(1, "a beat is stored past the frame's end");
  end
`endif

endmodule
