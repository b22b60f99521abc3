// SPDX-License-Identifier: Apache-2.0
//
// The input port of the hash core: it keeps the header's job, and passes on the beats that follow.
//
// A frame is the header, a saved state if the command takes one, the message's whole beats, and one
// closing beat with tlast. That holds the 0 to 3 bytes that remain, and their number in its top byte.
//
// A frame is `broken` if its header is refused or if it ends before its closing beat; no engine then
// answers it. It is `garbled` if that number is above 3, which changes the status and not the timing.
//
// Latency: none for a beat. The next header is taken from the cycle after `done`.
module cp_hash_loader #(
    parameter logic [2:0] ENGINES = 3'b111
) (
    input  logic              clk,
    input  logic              rst,
    input  logic [31:0]       s_axis_tdata,
    input  logic              s_axis_tvalid,
    output logic              s_axis_tready,
    input  logic              s_axis_tlast,
    output cp_hash_pkg::job_t job,         // from the cycle after the header until `done`; then zero
    output logic              beat_valid,  // the beat is on s_axis_tdata
    input  logic              beat_ready,
    output logic              broken,      // both from the cycle after tlast until `done`
    output logic              garbled,
    input  logic              done
);

  import cp_hash_pkg::*;

  job_t asked;
  logic [5:0] beats_q;  // of the saved state so far: at most SHA3_STATE / 4 = 50
  logic [5:0] state_beats;
  logic open_q;    // the header has come, and tlast has not
  logic closed_q;  // tlast has come, and the answer is not yet done
  logic accept, in_state, cannot_close;

  cp_hash_decode #(.ENGINES(ENGINES)) u_decode (.header(s_axis_tdata), .job(asked));

  assign state_beats   = 6'((job.engine[SHA256] ? SHA256_STATE : job.engine[SHA512] ? SHA512_STATE : SHA3_STATE) / 4);
  assign in_state      = job.resume && beats_q != state_beats;
  assign cannot_close  = job.engine == '0 || in_state;
  assign s_axis_tready = open_q ? beat_ready : !closed_q;
  assign accept        = s_axis_tvalid && s_axis_tready;
  assign beat_valid    = s_axis_tvalid && open_q && job.engine != '0 && !(s_axis_tlast && in_state);

  always_ff @(posedge clk) begin
    if (rst) open_q <= 1'b0;
    else if (accept) open_q <= !s_axis_tlast;

    if (rst || done) begin
      closed_q <= 1'b0;
      job      <= '0;
      beats_q  <= '0;
      broken   <= 1'b0;
      garbled  <= 1'b0;
    end else if (accept) begin
      if (!open_q) job <= asked;
      if (in_state) beats_q <= beats_q + 1'b1;
      closed_q <= s_axis_tlast;
      broken   <= s_axis_tlast && cannot_close;  // with the header, `job` is still zero
      garbled  <= s_axis_tlast && s_axis_tdata[31:26] != '0;
    end
  end

`ifndef SYNTHESIS
  if (ENGINES == '0) begin : g_check
    $error("cp_hash_loader needs at least one engine");
  end

  always @(posedge clk) begin
    if (!rst && done) assert (closed_q) else $fatal(1, "a frame was answered before it had ended");
    if (!rst) assert (beats_q <= state_beats) else $fatal(1, "a saved state has too many beats");
  end
`endif

endmodule
