// SPDX-License-Identifier: Apache-2.0
//
// SHA-2, SHA-3 and SHAKE of a message of any length, whole or in parts, with the padding.
//
// Method: an engine for each family in the build, at one round a cycle. A queue takes the next block
// meanwhile. The last beat of an answer resets the engines, and that, like `rst`, wipes them.
//
//                                                  .-> cp_sha2, 32 bits --.
//   s_axis --> cp_hash_loader --> cp_hash_queue --+--> cp_sha2, 64 bits ---+--> cp_hash_unloader --> m_axis
//                                                  '-> cp_keccak_sponge --'
//
// Frames: see cp_hash_loader. A beat is 4 bytes, the first in the low bits.
// Latency: a block takes 68 cycles in SHA-256, 84 in SHA-512, and in Keccak 24 and one for each lane of
// the rate. The timing follows from the header and the number of beats alone.
// Reference: FIPS 180-4 and FIPS 202.
module cp_hash #(
    parameter logic [2:0] ENGINES = 3'b111,  // see cp_hash_pkg
    parameter ROM_PREFIX = ""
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

  import cp_hash_pkg::*;

  localparam int WORD = ENGINES[SHA512] || ENGINES[SHA3] ? 64 : 32;
  localparam int BYTE_BITS = $clog2(WORD / 8);
  localparam int ANSWER_BITS = ENGINES[SHA3] ? LENGTH_BITS : $clog2(SHA512_STATE + 1);

  job_t job;
  logic [WORD-1:0] word, answer;
  logic [BYTE_BITS-1:0] word_bytes;
  logic beat_valid, beat_ready, broken, garbled, done, word_valid, word_last, answer_ready, unused_job;

  // A bit for each engine. Those that the job does not name are idle, and neither answer nor refuse.
  logic [2:0] takes, answers, refuses;
  logic [3*WORD-1:0] answer_of;

  assign unused_job = ^job;  // each build reads only the fields of its own engines

  cp_hash_loader #(.ENGINES(ENGINES)) u_loader (
      .clk, .rst, .s_axis_tdata, .s_axis_tvalid, .s_axis_tready, .s_axis_tlast, .job, .beat_valid, .beat_ready,
      .broken, .garbled, .done
  );

  cp_hash_queue #(.WORD(WORD)) u_queue (
      .clk, .rst(rst || broken), .narrow(job.engine[SHA256]), .in_data(s_axis_tdata), .in_valid(beat_valid),
      .in_ready(beat_ready), .in_last(s_axis_tlast), .in_bytes(s_axis_tdata[25:24]), .out_data(word),
      .out_valid(word_valid), .out_ready((takes & job.engine) != '0), .out_last(word_last), .out_bytes(word_bytes)
  );

  for (genvar i = 0; i < 3; i++) begin : g_engine
    if (!ENGINES[i]) begin : g_absent
      assign {takes[i], answers[i], refuses[i], answer_of[i*WORD+:WORD]} = '0;
    end else if (i == SHA3) begin : g_keccak
      cp_keccak_sponge u_sponge (
          .clk, .rst(rst || done), .rate(job.rate), .suffix(job.shake ? 8'h1f : 8'h06), .resume(job.resume),
          .save(job.save), .in_data(word), .in_valid(word_valid && job.engine[i]), .in_ready(takes[i]),
          .in_last(word_last), .in_bytes(word_bytes), .out_data(answer_of[i*WORD+:WORD]), .out_valid(answers[i]),
          .out_ready(answer_ready), .refused(refuses[i])
      );
    end else begin : g_sha2
      localparam int BITS = i == SHA256 ? 32 : 64;
      logic [BITS-1:0] own_answer;

      assign answer_of[i*WORD+:WORD] = WORD'(own_answer);

      cp_sha2 #(.WORD(BITS), .ROM_FILE({ROM_PREFIX, i == SHA256 ? "sha256.mem" : "sha512.mem"})) u_sha2 (
          .clk, .rst(rst || done), .truncated(job.truncated), .resume(job.resume), .save(job.save),
          .in_data(word[BITS-1:0]), .in_valid(word_valid && job.engine[i]), .in_ready(takes[i]), .in_last(word_last),
          .in_bytes(word_bytes[$clog2(BITS/8)-1:0]), .out_data(own_answer), .out_valid(answers[i]),
          .out_ready(answer_ready), .refused(refuses[i])
      );
    end
  end

  // An idle engine may still be wiping its last digest, so only the one that is named may show.
  for (genvar i = 0; i < 3; i++) begin : g_answer
    logic [WORD-1:0] shown;
    assign shown = job.engine[i] || ENGINES == 3'(1 << i) ? answer_of[i*WORD+:WORD] : '0;
  end

  assign answer = g_answer[SHA256].shown | g_answer[SHA512].shown | g_answer[SHA3].shown;

  logic [2:0] status;

  always_comb begin
    if (broken || garbled) status = cp_status_pkg::STATUS_BAD_FRAME;
    else if (refuses != '0) status = cp_status_pkg::STATUS_BAD_OPERAND;
    else status = cp_status_pkg::STATUS_OK;
  end

  cp_hash_unloader #(.WORD(WORD), .LENGTH_BITS(ANSWER_BITS)) u_unloader (
      .clk, .rst, .narrow(job.engine[SHA256]), .single(job.engine == '0), .bytes(job.bytes[ANSWER_BITS-1:0]), .status,
      .in_data(answer), .in_valid(broken || answers != '0), .in_ready(answer_ready), .done,
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst) assert (((answers | refuses) & ~job.engine) == '0) else $fatal(1, "an idle engine answers");
  end
`endif

endmodule
