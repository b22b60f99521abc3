// SPDX-License-Identifier: Apache-2.0
//
// The hash core's commands, and what follows from each hash function.
package cp_hash_pkg;

  // Each is also the code of the command that hashes a whole message with it.
  typedef enum logic [3:0] {
    FUNCTION_SHA224   = 4'd1,
    FUNCTION_SHA256   = 4'd2,
    FUNCTION_SHA384   = 4'd3,
    FUNCTION_SHA512   = 4'd4,
    FUNCTION_SHA3_224 = 4'd5,
    FUNCTION_SHA3_256 = 4'd6,
    FUNCTION_SHA3_384 = 4'd7,
    FUNCTION_SHA3_512 = 4'd8,
    FUNCTION_SHAKE128 = 4'd9,
    FUNCTION_SHAKE256 = 4'd10
  } function_e;

  // These take their function from the header.
  typedef enum logic [7:0] {
    COMMAND_SAVE         = 8'd11,  // message -> state
    COMMAND_EXTEND       = 8'd12,  // state, message -> state
    COMMAND_RESUME       = 8'd13,  // state, message -> digest; not for SHAKE
    COMMAND_RESUME_SHAKE = 8'd14   // the same for SHAKE alone, with a length
  } command_e;

  localparam int LENGTH_BITS = 20;

  typedef struct packed {
    logic [LENGTH_BITS-1:0] length;  // of a SHAKE digest, in bytes
    logic [3:0]             hash;    // a function_e
    logic [7:0]             code;
  } header_t;

  // A set of engines has a bit for each.
  localparam int SHA256 = 0;
  localparam int SHA512 = 1;
  localparam int SHA3 = 2;

  // What a header asks for.
  typedef struct packed {
    logic [2:0]             engine;     // one bit, or none if the header is refused
    logic                   truncated;  // SHA-224 or SHA-384
    logic                   shake;
    logic [4:0]             rate;       // of Keccak, in lanes
    logic                   resume;     // a saved state comes before the message
    logic                   save;       // the answer is a saved state
    logic [LENGTH_BITS-1:0] bytes;      // of the answer
  } job_t;

  // The bytes of each engine's saved state. All are whole words of their engine.
  localparam int SHA256_STATE = 32 + 8;
  localparam int SHA512_STATE = 64 + 8;
  localparam int SHA3_STATE = 200;

endpackage
