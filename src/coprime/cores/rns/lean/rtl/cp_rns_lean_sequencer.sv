// SPDX-License-Identifier: Apache-2.0
//
// Plays one routine of a fixed schedule from a ROM.
//
// An instruction is a `pace_t` and a job, and the next follows without a gap. Nothing stalls: the
// schedule has every hazard worked out in advance, so a routine always takes the same cycles.
//
// Latency: the first step comes 3 cycles after `start`.
module cp_rns_lean_sequencer #(
    parameter int JOB_BITS = 8,
    parameter int STEP_BITS = 2,  // enough for the longest job; in a wait, `step` may wrap
    parameter int DEPTH = 2,  // instructions, and one spare word for the fetch that runs ahead
    parameter logic [16*cp_rns_lean_pkg::ROUTINES-1:0] ENTRIES = '0,  // where each routine starts
    parameter FILE = ""
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic                 start,    // only while not busy
    input  logic [          2:0] routine,
    output logic                 busy,     // from the cycle after `start` to the last step
    output logic                 valid,    // this cycle is a step of `job`
    output logic                 ending,   // it is the job's last
    output logic [STEP_BITS-1:0] step,
    output logic [ JOB_BITS-1:0] job
);

  localparam int FIELD_BITS = cp_rns_lean_pkg::FIELD_BITS;
  localparam int ADDR_BITS = $clog2(DEPTH);

  if (DEPTH < 2 || ADDR_BITS > 16 || STEP_BITS > FIELD_BITS) begin : g_check
    $error("DEPTH must be 2 to 65,536, and STEP_BITS at most FIELD_BITS");
  end

  logic [ADDR_BITS-1:0] address_q;
  logic fetch_q, load_q;  // the two cycles after `start`
  logic running_q, last_q;
  logic [FIELD_BITS-1:0] left_q;  // steps after this one
  logic advance, finish;

  cp_rns_lean_pkg::pace_t next;
  logic [JOB_BITS-1:0] next_job;

  assign advance = load_q || (running_q && ending && !last_q);
  assign finish  = running_q && ending && last_q;

  cp_rom #(
      .WIDTH($bits(cp_rns_lean_pkg::pace_t) + JOB_BITS), .DEPTH(DEPTH), .LOGIC(1'b1), .FILE(FILE)
  ) u_program (
      .clk,
      .read(fetch_q || advance),
      .addr(address_q),
      .data({next, next_job})
  );

  always_ff @(posedge clk) begin
    if (start) address_q <= ENTRIES[16*routine+:ADDR_BITS];
    else if (fetch_q || advance) address_q <= address_q + 1'b1;

    if (advance) begin
      last_q <= next.last;
      left_q <= next.final_step;
      ending <= next.final_step == '0;
      step   <= '0;
      job    <= next_job;
    end else if (running_q) begin
      left_q <= left_q - 1'b1;
      ending <= left_q == FIELD_BITS'(1);
      step   <= step + 1'b1;
    end
  end

  always_ff @(posedge clk) begin
    if (rst || finish) begin
      {busy, fetch_q, load_q, running_q, valid} <= '0;
    end else begin
      fetch_q <= start;
      load_q  <= fetch_q;
      if (start) busy <= 1'b1;
      if (advance) {running_q, valid} <= {1'b1, next.active};
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && start) assert (!busy) else $fatal(1, "a routine was started within another");
    if (!rst && (fetch_q || advance))
      assert (int'(address_q) < DEPTH) else $fatal(1, "the fetch ran past the program's end");
    if (!rst && valid && !ending) assert (step != '1) else $fatal(1, "a job's step count overflowed");
  end
`endif

endmodule
