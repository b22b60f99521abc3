// SPDX-License-Identifier: Apache-2.0
//
// The life of a frame: operand i goes into register i, the job's program runs, result i leaves from
// register i, and the wiping program runs.
//
// Only the words that a frame carries are stored. The rest of each register is zero from the wipe.
// A frame of the wrong length, or with an unknown command, runs no program but the wipe.
//
// Flipped bits: all state is outvoted, so a frame keeps its length and its handshakes. m_axis_tdata alone
// is stored once. Once the program has ended the registers are `sealed`: nothing but this module reaches
// them, and the status is fixed only when every alarm from before that has had time to arrive.
//
// Latency: a beat a cycle in, and a beat every two cycles out.
module cp_ecc_frames #(
    parameter int JOBS = 2,
    parameter logic [JOBS*cp_ecc_pkg::JOB_BITS-1:0] JOB_TABLE = '0,
    parameter int WORD_INDEX_BITS = 2,
    parameter int PC_BITS = 10
) (
    input  logic                       clk,
    input  logic                       rst,
    input  logic [               15:0] header,         // the low bits of s_axis_tdata
    input  logic                       s_axis_tvalid,
    output logic                       s_axis_tready,
    input  logic                       s_axis_tlast,
    output logic [               31:0] m_axis_tdata,
    output logic                       m_axis_tvalid,
    input  logic                       m_axis_tready,
    output logic                       m_axis_tlast,
    output logic [                2:0] m_axis_tuser,
    output logic                       storing,        // write the input beat to the word named below
    output logic                       sealed,         // read that word, and write none
    output logic [                2:0] port_register,
    output logic [WORD_INDEX_BITS-1:0] port_word,
    input  logic [               31:0] port_data,      // a cycle later
    output logic                       clear,          // the reset of all other modules
    output logic                       start,          // run the program at `entry`
    output logic [        PC_BITS-1:0] entry,
    input  logic                       running,
    input  logic [                2:0] status,         // what the program found
    input  logic                       doubt           // a bit flipped, at least two cycles ago
);
  import cp_ecc_pkg::*;
  import cp_status_pkg::*;

  localparam int JOB_INDEX_BITS = $clog2(JOBS);

  // Bit 3 is `sealed`, and bit 2 s_axis_tready.
  localparam logic [3:0] CLEARING = 4'b0000;
  localparam logic [3:0] STARTING = 4'b0001;
  localparam logic [3:0] RUNNING = 4'b0010;
  localparam logic [3:0] RECEIVING = 4'b0100;  // a first beat, or the rest of a bad frame
  localparam logic [3:0] STORING = 4'b0101;
  localparam logic [3:0] SETTLING = 4'b1000;
  localparam logic [3:0] JUDGING = 4'b1001;
  localparam logic [3:0] LOADING = 4'b1010;  // a result word into m_axis_tdata
  localparam logic [3:0] SENDING = 4'b1011;

  logic [3:0] state, next_state;
  logic [2:0] next_status, next_register;
  logic [JOB_INDEX_BITS-1:0] job_index, next_job, named;
  logic [WORD_INDEX_BITS-1:0] next_word;
  logic at_last_word, at_last_operand, at_last_result, finished, stepping, rewinding, in_frame, naming;

  assign finished = m_axis_tvalid && m_axis_tready && m_axis_tlast;

  cp_voted #(.WIDTH(12 + JOB_INDEX_BITS + WORD_INDEX_BITS)) u_state (
      .clk, .clear(rst || finished),
      .d({next_state, next_job, next_register, next_word, next_status,
          state == LOADING || (m_axis_tvalid && !m_axis_tready), state == LOADING ? at_last_result : m_axis_tlast}),
      .q({state, job_index, port_register, port_word, m_axis_tuser, m_axis_tvalid, m_axis_tlast})
  );

  cp_voted u_in_frame (
      .clk, .clear(rst), .d(s_axis_tvalid && s_axis_tready ? !s_axis_tlast : in_frame), .q(in_frame)
  );

  // ---- The job ----

  logic [JOB_BITS-1:0] jobs[2**JOB_INDEX_BITS];
  logic [JOBS-1:0] is_named;
  logic unused_job;
  job_t job;

  for (genvar i = 0; i < 2 ** JOB_INDEX_BITS; i++) begin : g_job
    assign jobs[i] = JOB_TABLE[(i < JOBS ? i : 0)*JOB_BITS+:JOB_BITS];
  end

  for (genvar i = 0; i < JOBS; i++) begin : g_named
    localparam logic [15:0] HEADER = JOB_TABLE[(i+1)*JOB_BITS-1-:16];
    assign is_named[i] = header[7:0] == HEADER[7:0] && (HEADER[15:8] == '0 || header[15:8] == HEADER[15:8]);
  end

  always_comb begin
    named = '0;
    for (int i = 1; i < JOBS; i++) if (is_named[i]) named = named | JOB_INDEX_BITS'(i);
  end

  assign job        = jobs[job_index];
  assign naming     = s_axis_tvalid && s_axis_tready && !in_frame;
  assign next_job   = naming ? named : job_index;
  assign entry      = job.entry[PC_BITS-1:0];
  assign unused_job = ^{job, is_named[0], header};

  // ---- The position, which is zero when storing begins and again when sending does ----

  assign at_last_word    = port_word == WORD_INDEX_BITS'(job.last_word);
  assign at_last_operand = at_last_word && port_register == job.last_operand;
  assign at_last_result  = job.is_verdict || (at_last_word && port_register == job.last_result);
  assign stepping        = storing || state == LOADING;
  assign rewinding       = storing && (s_axis_tlast || at_last_operand);
  assign next_word       = rewinding || (stepping && at_last_word) ? '0 : port_word + WORD_INDEX_BITS'(stepping);
  assign next_register   = rewinding ? '0 : port_register + 3'(stepping && at_last_word);

  // ---- The state ----

  assign sealed        = state[3];
  assign s_axis_tready = state[2];
  assign storing       = state == STORING && s_axis_tvalid;
  assign clear         = rst || state == CLEARING;
  assign start         = state == STARTING;

  always_comb begin
    next_state  = state;
    next_status = m_axis_tuser;
    case (state)
      CLEARING: next_state = STARTING;
      STARTING: next_state = RUNNING;
      RUNNING:
      if (!running && job_index == '0) begin
        next_state = RECEIVING;
      end else if (!running) begin
        next_state  = SETTLING;
        next_status = status;
      end
      RECEIVING, STORING:
      if (storing && s_axis_tlast && at_last_operand) begin
        next_state = STARTING;
      end else if (s_axis_tvalid && s_axis_tlast) begin
        next_state  = JUDGING;
        next_status = STATUS_BAD_FRAME;
      end else if (naming && named != '0) begin
        next_state = STORING;
      end else if (storing && at_last_operand) begin
        next_state = RECEIVING;
      end
      SETTLING: next_state = JUDGING;
      JUDGING: begin
        next_state = LOADING;
        if (doubt && m_axis_tuser != STATUS_BAD_FRAME) next_status = STATUS_FAULT;
      end
      LOADING: next_state = SENDING;
      default: if (m_axis_tready) next_state = LOADING;
    endcase
  end

  // Zeros but in a beat whose status is ok, so that no intermediate value leaves the core.
  always_ff @(posedge clk) begin
    if (rst || (m_axis_tvalid ? m_axis_tready : state != LOADING || m_axis_tuser != STATUS_OK)) m_axis_tdata <= '0;
    else if (!m_axis_tvalid) m_axis_tdata <= port_data;
  end

endmodule
