// SPDX-License-Identifier: Apache-2.0
//
// What a frame's first beat asks for. No engine is named if the build lacks the command or the function,
// if the two do not go together, or if a SHAKE digest is to have no bytes. Fields that the command does
// not use are ignored.
//
// Latency: none.
// Reference: FIPS 180-4, figure 1; FIPS 202, section 6.
module cp_hash_decode #(
    parameter logic [2:0] ENGINES = 3'b111
) (
    input  cp_hash_pkg::header_t header,
    output cp_hash_pkg::job_t    job
);

  import cp_hash_pkg::*;

  logic [3:0] hash;
  logic [2:0] engine;
  logic [4:0] rate;
  logic [7:0] digest_bytes, state_bytes;
  logic save, resume, shake, sized, known;

  assign save   = header.code == COMMAND_SAVE || header.code == COMMAND_EXTEND;
  assign resume = header.code == COMMAND_EXTEND || header.code == COMMAND_RESUME || header.code == COMMAND_RESUME_SHAKE;
  assign hash   = save || resume ? header.hash : header.code[3:0];

  // Keccak's rate is 25 lanes less twice the digest, or for SHAKE twice the strength.
  function automatic logic [15:0] row_of(logic [3:0] of_hash);
    case (of_hash)
      FUNCTION_SHA224:   row_of = {3'(1 << SHA256), 8'd28, 5'd0};
      FUNCTION_SHA256:   row_of = {3'(1 << SHA256), 8'd32, 5'd0};
      FUNCTION_SHA384:   row_of = {3'(1 << SHA512), 8'd48, 5'd0};
      FUNCTION_SHA512:   row_of = {3'(1 << SHA512), 8'd64, 5'd0};
      FUNCTION_SHA3_224: row_of = {3'(1 << SHA3), 8'd28, 5'd18};
      FUNCTION_SHA3_256: row_of = {3'(1 << SHA3), 8'd32, 5'd17};
      FUNCTION_SHA3_384: row_of = {3'(1 << SHA3), 8'd48, 5'd13};
      FUNCTION_SHA3_512: row_of = {3'(1 << SHA3), 8'd64, 5'd9};
      FUNCTION_SHAKE128: row_of = {3'(1 << SHA3), 8'd0, 5'd21};
      FUNCTION_SHAKE256: row_of = {3'(1 << SHA3), 8'd0, 5'd17};
      default:           row_of = '0;
    endcase
  endfunction

  assign {engine, digest_bytes, rate} = row_of(hash);
  assign state_bytes = 8'(engine[SHA256] ? SHA256_STATE : engine[SHA512] ? SHA512_STATE : SHA3_STATE);
  assign shake = ENGINES[SHA3] && (hash == FUNCTION_SHAKE128 || hash == FUNCTION_SHAKE256);
  assign sized = shake && !save;
  assign known = header.code[7:4] == '0 && header.code != (shake ? COMMAND_RESUME : COMMAND_RESUME_SHAKE)
      && !(sized && header.length == '0);

  assign job.engine    = known ? engine & ENGINES : '0;
  assign job.truncated = hash == FUNCTION_SHA224 || hash == FUNCTION_SHA384;
  assign job.shake     = shake;
  assign job.rate      = rate;
  assign job.resume    = resume;
  assign job.save      = save;
  assign job.bytes     = sized ? header.length : save ? LENGTH_BITS'(state_bytes) : LENGTH_BITS'(digest_bytes);

`ifndef SYNTHESIS
  if ($bits(header) != 32) begin : g_check
    $error("cp_hash_decode needs a header that fills its beat, or the top of a length would be lost");
  end
`endif

endmodule
