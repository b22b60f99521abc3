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
    COMMAND_EXP     = 8'd3,
    COMMAND_SQUARE  = 8'd4
  } command_e;

  // An instruction is done count + 1 times, unless it says otherwise.
  typedef enum logic [3:0] {
    OP_ADD      = 4'd0,   // accumulator = left + right; once `test` holds, no more
    OP_MULTIPLY = 4'd1,   // accumulator = accumulator * source / R
    OP_POINT    = 4'd2,   // once: the next bit to fetch is bit `count` of source, or its top one if `sized`
    OP_FETCH    = 4'd3,   // fetch the exponent's next bit
    OP_JUMP     = 4'd4,   // go to `next` if `test` holds
    OP_CALL     = 4'd5,   // go to `next`, and keep the way back; calls go CALL_DEPTH deep
    OP_RETURN   = 4'd6,
    OP_REQUIRE  = 4'd7,   // the status is bad-operand unless the accumulator is as `need` says
    OP_CONFIRM  = 4'd8,   // the same, for fault
    OP_HEADER   = 4'd9,   // take a frame's first beat
    OP_INPUT    = 4'd10,  // take an operand into target
    OP_FINISH   = 4'd11,  // the frame must have ended; drop any more of it
    OP_OUTPUT   = 4'd12,  // send source and the status
    OP_WINDOW   = 4'd13,  // once: the bits fetched so far are the window for count + 1 products
    OP_RESIZE   = 4'd14   // `count` is the size from now on
  } op_e;

  // The lengths that numbers may have, as parts of the longest n. A prime has half.
  typedef enum logic [1:0] {
    SIZE_FULL           = 2'd0,
    SIZE_THREE_QUARTERS = 2'd1,
    SIZE_HALF           = 2'd2,
    SIZE_QUARTER        = 2'd3
  } size_e;

  // How many words an instruction covers.
  typedef enum logic [1:0] {
    SPAN_SIZE  = 2'd0,  // those of the present size
    SPAN_FULL  = 2'd1,
    SPAN_PRIME = 2'd2,  // for an input: the beats of a prime
    SPAN_ALL   = 2'd3   // every word of every memory; all other state is cleared too
  } span_e;

  // Each size has a ceiling: a power of two that lies between the longest modulus and R.
  typedef enum logic [2:0] {
    LEFT_ZERO    = 3'd0,
    LEFT_ACC     = 3'd1,
    LEFT_TWICE   = 3'd2,  // twice the accumulator
    LEFT_BIT_UP  = 3'd3,  // the accumulator, doubled unless that would reach the ceiling
    LEFT_ONE     = 3'd4,
    LEFT_RADIX   = 3'd5,  // 2^WORD
    LEFT_CEILING = 3'd6
  } left_e;

  typedef enum logic [2:0] {
    RIGHT_ZERO         = 3'd0,
    RIGHT_PLUS         = 3'd1,  // source
    RIGHT_MINUS        = 3'd2,  // its negative
    RIGHT_IF_NEGATIVE  = 3'd3,  // source if the accumulator is negative
    RIGHT_TOWARDS_ZERO = 3'd4,  // source if the accumulator is negative, else its negative
    RIGHT_HALVING      = 3'd5,  // source if left is odd; the sum is then halved
    RIGHT_QUARTERING   = 3'd6,  // -1, 0, 1 or 2 times the last halving's source; the sum is then quartered
    RIGHT_RAISED       = 3'd7   // source, the last result, moved up by words as far as the ceiling allows
  } right_e;

  typedef enum logic [3:0] {
    TEST_NEVER          = 4'd0,
    TEST_ALWAYS         = 4'd1,
    TEST_MORE           = 4'd2,   // the exponent has bits left
    TEST_NO_MORE        = 4'd3,
    TEST_BAD_FRAME      = 4'd4,
    TEST_PRIVATE        = 4'd5,   // the command
    TEST_EXP            = 4'd6,
    TEST_SQUARE         = 4'd7,
    // These look at data, and so they never hold unless the command is `public` or `square`.
    TEST_BIT_CLEAR      = 4'd8,   // the last bit fetched
    TEST_THREE_QUARTERS = 4'd9,   // the accumulator is short enough to be a modulus of that size
    TEST_HALF           = 4'd10,
    TEST_QUARTER        = 4'd11,
    TEST_TOP_BIT        = 4'd12,  // the accumulator's bit below the ceiling is set
    TEST_TALLIED        = 4'd13   // there have been as many products with `tallies` as the last beat says
  } test_e;

  typedef enum logic [1:0] {
    NEED_ZERO         = 2'd0,
    NEED_ODD          = 2'd1,
    NEED_NEGATIVE     = 2'd2,
    NEED_NOT_NEGATIVE = 2'd3
  } need_e;

  localparam int PITCH = 16;  // bits for each entry of a table in a parameter
  localparam int REGISTER_BITS = 6;
  localparam int WINDOW_BITS = 5;
  localparam int PC_BITS = 10;
  localparam int CALL_DEPTH = 2;
  localparam int COUNT_BITS = 13;
  localparam int REPEAT_BITS = 8;  // the bits of `count` that an instruction which repeats may use
  localparam int EXPONENT_WORD = 16;  // an exponent fills only the top 16 bits of each word

  // The registers that the hardware knows. A table holds base^3, base^5 and so on, and base^1 last.
  // Registers from 32 up, the tables among them, may have only the room of the size at which they are used.
  localparam logic [REGISTER_BITS-1:0] REGISTER_WORK = 6'd1;
  localparam logic [REGISTER_BITS-1:0] REGISTER_ONE = 6'd2;

  typedef struct packed {
    logic                     parity;    // makes the number of ones in the word even
    op_e                      op;
    span_e                    span;
    left_e                    left;
    right_e                   right;
    test_e                    test;
    need_e                    need;
    logic                     windowed;  // the window chooses source: `work`, `one` or an entry of its table
    logic                     fetches;   // a bit of the exponent is fetched with each product but the first
    logic                     tabled;    // each product goes to the next entry of the table at target
    logic                     tallies;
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
    logic twos;      // its bit 1
    logic negative;
    logic top_bit;   // its bit below the ceiling
  } flags_t;

  // Where the result of a pass goes.
  typedef struct packed {
    logic [REGISTER_BITS-1:0] target;
    logic                     stores;
    logic                     to_m;
    logic                     all;     // the pass is the wipe
    logic [1:0]               size;
  } destination_t;

  // What a parameter with an entry for each size holds for this one.
  function automatic logic [PITCH-1:0] at_size(logic [4*PITCH-1:0] entries, logic [1:0] size);
    return size[1] ? (size[0] ? entries[3*PITCH+:PITCH] : entries[2*PITCH+:PITCH]) :
        (size[0] ? entries[PITCH+:PITCH] : entries[0+:PITCH]);
  endfunction

endpackage
