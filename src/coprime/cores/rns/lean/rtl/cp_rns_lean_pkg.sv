// SPDX-License-Identifier: Apache-2.0
//
// Types that the parts of the lean RNS core share, among them its two instruction formats.
//
// A base has k moduli 2^18 - gap. A vector has k+1 elements: 1 to k are the residues, and element 0
// is the correction digit v of the base extension, which is reduced by the base's last modulus.
package cp_rns_lean_pkg;

  localparam int RESIDUE_BITS = 18;  // both operands of the multiplier that every FPGA has
  localparam int GAP_BITS = 13;  // the 456 largest primes below 2^18 have gaps up to 5,933
  localparam int WORD_BITS = 16;  // a digit of a binary number: half a beat
  localparam int BEAT_BITS = 32;
  localparam int FIELD_BITS = 8;  // an element or a length in an instruction: k is at most 228

  // Any member of the residue class in [-2^17, 2^17).
  typedef logic signed [RESIDUE_BITS-1:0] residue_t;

  // The parts of an input frame, in order.
  typedef enum logic [2:0] {
    SEGMENT_KEY_A,
    SEGMENT_KEY_B,
    SEGMENT_SQUARE_A,
    SEGMENT_SQUARE_B,
    SEGMENT_MODULUS,
    SEGMENT_FIRST,
    SEGMENT_SECOND
  } segment_e;

  // What the script can call. Z is the running value, which is held in base B, and K = 2^(16 BLOCK).
  // A routine that is marked * ends by starting the extension of Z, which the next one may finish.
  localparam int ROUTINES = 7;
  typedef enum logic [2:0] {
    ROUTINE_OPEN,      //   Z = -block / K
    ROUTINE_ABSORB,    //   Z = (Z - block) / K
    ROUTINE_RESCALE,   // * Z = -Z K^BLOCKS, the number whose blocks were absorbed
    ROUTINE_ONE,       // * Z = 1
    ROUTINE_EXTEND,    //   table[current] gets Z's residues in base A
    ROUTINE_MULTIPLY,  // * the same, then Z = Z table[other] / A mod n
    ROUTINE_EMIT       //   block = Z mod K
  } routine_e;

  // One job of the lanes: each step multiplies one digit by a row of constants and accumulates.
  typedef struct packed {
    logic        binary;    // the digits are the words of a block, not the elements of a vector
    logic        base_b;    // which base's vector
    logic        from_one;  // start at element 1
    logic        fresh;     // start new sums
    logic        extract;   // lanes 1 and up take their constants from the extraction ROM
    logic [15:0] row;       // the first row in the matrix ROM
  } matrix_job_t;

  // One job of the channel unit: each step computes left * right / 2^18, less a subtrahend.
  // With neither `left_sum` nor `left_one`, left comes from the work memory.
  typedef struct packed {
    logic                  emit;           // pass the lanes' sums on as binary words
    logic                  base_b;         // which base's moduli and vectors
    logic                  left_sum;       // fold the sum of lane `step`
    logic                  left_one;
    logic                  left_z;         // vector Z of the work memory, not X
    logic                  right_table;    // right comes from the table, not the constants ROM
    logic                  right_key;      // the table's key slot, not slot `other`
    logic [2:0]            constant;       // which vector of the constants ROM
    logic                  subtract;
    logic                  to_work;
    logic                  to_z;           // vector Z of the work memory, not X
    logic                  to_digits;
    logic                  to_subtrahend;
    logic                  to_table;       // slot `current` in base A, slot `result` in base B
    logic [FIELD_BITS-1:0] first;          // the element of step 0
  } channel_job_t;

endpackage
