// SPDX-License-Identifier: Apache-2.0
//
// Types that the parts of the lean RNS core share, among them its two instruction formats.
// jobs.py assembles programs with the same fields, and the bundle's *.lst files list them.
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
  localparam int ROUTINES = 8;
  typedef enum logic [2:0] {
    ROUTINE_OPEN,      //   Z = -block / K
    ROUTINE_ABSORB,    //   Z = (Z - block) / K
    ROUTINE_RESCALE,   // * Z = -Z K^BLOCKS, the number whose blocks were absorbed
    ROUTINE_ONE,       // * Z = 1
    ROUTINE_EXTEND,    //   table[current] gets Z's residues in base A
    ROUTINE_MULTIPLY,  // * the same, then Z = Z table[other] / A mod n
    ROUTINE_EMIT,      //   block = Z mod K
    ROUTINE_COMPARE    //   with Z = n and table[other] = U: the tests of cp_rns_lean_verdict
  } routine_e;

  // An instruction is this, and then a job. It lasts one cycle a step.
  typedef struct packed {
    logic                  last;    // of its routine
    logic                  active;  // a job, not a wait
    logic [FIELD_BITS-1:0] final_step;
  } pace_t;

  // One job of the lanes: each step multiplies one digit by a row of constants and accumulates.
  typedef struct packed {
    logic        binary;    // the digits are the words of a block, not the elements of a vector
    logic        base_b;    // which base's vector
    logic        from_one;  // start at element 1
    logic        fresh;     // start new sums
    logic        extract;   // lanes 1 and up take their constants from the extraction ROM
    logic [15:0] row;       // the first row in the matrix ROM
  } matrix_job_t;

  typedef enum logic [2:0] {
    LEFT_X,      // the two vectors of the work memory
    LEFT_Z,
    LEFT_ONE,
    LEFT_RADIX,  // 2^18, so that the step copies `right`
    LEFT_SUM     // fold the sum of lane `step`
  } left_e;

  typedef enum logic [1:0] {
    RIGHT_CONSTANT,  // a vector of the constants ROM
    RIGHT_OTHER,     // the table's slot `other`
    RIGHT_KEY,       // its key slot
    RIGHT_SQUARE     // its slot 0, where the frame puts A^2 mod n
  } right_e;

  // What the check of the constants asks of a job's residues.
  typedef enum logic [1:0] {
    TEST_NONE,
    TEST_ZERO,    // all are zero
    TEST_EITHER,  // all of these are zero,
    TEST_OR       // or all of these
  } test_e;

  // One job of the channel unit: each step computes left * right / 2^18, less a subtrahend.
  typedef struct packed {
    logic                  base_b;         // which base's moduli and vectors
    left_e                 left;
    right_e                right;
    logic [2:0]            constant;       // which vector of the constants ROM
    logic                  subtract;
    logic                  to_x;           // at most one of these two
    logic                  to_z;
    logic                  to_digits;
    logic                  to_subtrahend;
    logic                  to_table;       // slot `current` in base A, slot `result` in base B
    logic                  to_words;       // pass the lanes' sums on as binary words
    test_e                 test;
    logic [FIELD_BITS-1:0] first;          // the element of step 0
  } channel_job_t;

endpackage
