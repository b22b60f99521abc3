// SPDX-License-Identifier: Apache-2.0
//
// The RSA core's commands and its instruction set. The bundle's listing shows the program.
//
// The machine has an accumulator, a file of named registers, and a register m for the multiplier's
// constant. All hold long numbers, a word at an address. Arithmetic always writes the accumulator.
package cp_rsa_pkg;

  typedef enum logic [7:0] {
    COMMAND_PUBLIC  = 8'd1,
    COMMAND_PRIVATE = 8'd2,
    COMMAND_EXP     = 8'd3
  } command_e;

  typedef enum logic [3:0] {
    OP_ADD      = 4'd0,   // accumulator = left + right, count + 1 times or until `test` holds
    OP_MULTIPLY = 4'd1,   // accumulator = accumulator * source / R, count + 1 times
    OP_POINT    = 4'd2,   // the exponent's next bit is bit `count`, or e's top bit if `sized`
    OP_FETCH    = 4'd3,   // shift the next bit of source into the window
    OP_JUMP     = 4'd4,   // go to `next` if `test` holds
    OP_CALL     = 4'd5,   // the same, and keep the way back; calls go two deep
    OP_RETURN   = 4'd6,
    OP_REQUIRE  = 4'd7,   // the status is bad-operand unless the accumulator is as `need` says
    OP_CONFIRM  = 4'd8,   // the same, for fault
    OP_HEADER   = 4'd9,   // take a frame's first beat
    OP_INPUT    = 4'd10,  // take an operand into target
    OP_FINISH   = 4'd11,  // the frame must have ended; drop any more of it
    OP_OUTPUT   = 4'd12   // send source and the status
  } op_e;

  // How many words an instruction covers.
  typedef enum logic [1:0] {
    SIZE_FULL = 2'd0,  // those of a number modulo n
    SIZE_HALF = 2'd1,  // those of a number modulo a prime
    SIZE_ALL  = 2'd2   // every word of every memory; all other state is cleared too
  } size_e;

  // The top word is the highest that a modulus may fill. The ceiling is the power of two above it.
  typedef enum logic [2:0] {
    LEFT_ZERO    = 3'd0,
    LEFT_ACC     = 3'd1,
    LEFT_TWICE   = 3'd2,  // twice the accumulator
    LEFT_BIT_UP  = 3'd3,  // the accumulator, doubled unless the top word's top bit is set
    LEFT_WORD_UP = 3'd4,  // the accumulator, moved up a word if the top word is zero
    LEFT_ONE     = 3'd5,
    LEFT_RADIX   = 3'd6,  // 2^WORD
    LEFT_CEILING = 3'd7
  } left_e;

  typedef enum logic [2:0] {
    RIGHT_ZERO         = 3'd0,
    RIGHT_PLUS         = 3'd1,  // source
    RIGHT_MINUS        = 3'd2,  // its negative
    RIGHT_IF_NEGATIVE  = 3'd3,  // source if the accumulator is negative
    RIGHT_TOWARDS_ZERO = 3'd4,  // source if the accumulator is negative, else its negative
    RIGHT_HALVING      = 3'd5   // source if the accumulator is odd; the sum is then halved
  } right_e;

  typedef enum logic [3:0] {
    TEST_NEVER     = 4'd0,
    TEST_ALWAYS    = 4'd1,
    TEST_MORE      = 4'd2,  // the exponent has bits left
    TEST_BAD_FRAME = 4'd3,
    TEST_PRIVATE   = 4'd4,  // the command
    TEST_EXP       = 4'd5,
    // These look at data, and so they never hold unless the command is `public`.
    TEST_BIT_SET   = 4'd8,  // the last bit fetched
    TEST_BIT_CLEAR = 4'd9,
    TEST_TOP_WORD  = 4'd10,  // the accumulator's top word is not zero
    TEST_TOP_BIT   = 4'd11   // that word's top bit is set
  } test_e;

  typedef enum logic [1:0] {
    NEED_ZERO     = 2'd0,
    NEED_ODD      = 2'd1,
    NEED_NEGATIVE = 2'd2
  } need_e;

  localparam int REGISTER_BITS = 6;
  localparam int BASE_PITCH = 16;  // bits for each register's address in the table of them
  localparam int WINDOW_BITS = 4;
  localparam int PC_BITS = 8;
  localparam int COUNT_BITS = 13;
  localparam int EXPONENT_WORD = 16;  // an exponent fills only the top 16 bits of each word

  typedef struct packed {
    op_e                      op;
    size_e                    size;
    left_e                    left;
    right_e                   right;
    test_e                    test;
    need_e                    need;
    logic                     indexed;   // the window is added to source, the first entry of a table
    logic                     fresh;     // the window is emptied first
    logic                     sized;     // the length is the header's
    logic                     exponent;  // the operand is stored as an exponent
    logic                     to_m;      // the result also goes to m
    logic                     stores;    // the result also goes to target
    logic [REGISTER_BITS-1:0] source;
    logic [REGISTER_BITS-1:0] target;
    logic [PC_BITS-1:0]       next;
    logic [COUNT_BITS-1:0]    count;
  } instruction_t;

  // What is known of the number last written to the accumulator.
  typedef struct packed {
    logic zero;
    logic odd;
    logic negative;
    logic top_word;
    logic top_bit;
  } flags_t;

endpackage
