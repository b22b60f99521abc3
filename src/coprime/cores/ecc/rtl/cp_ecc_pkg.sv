// SPDX-License-Identifier: Apache-2.0
//
// The instruction set of cp_ecc, and the two tables that fit it to its curves. The bundle's
// program.lst lists the program.
package cp_ecc_pkg;

  // Values are signed integers. Nothing but a product is reduced; the assembler bounds the rest.
  // The `top` of a sum is its sign bit. The three ops that scan it let the sum wrap.
  typedef enum logic [4:0] {
    OP_IDLE       = 5'd0,
    OP_ADD        = 5'd1,   // dst = a + b
    OP_SUB        = 5'd2,   // dst = a - b
    OP_MOVE       = 5'd3,   // dst = b
    OP_CLEAR      = 5'd4,   // dst = 0
    OP_SELECT     = 5'd5,   // dst = flag ? a : b
    OP_LOOK_UP    = 5'd6,   // dst = entry `digit` of the table at b
    OP_LOOK_UP_PM = 5'd7,   // the same, negated unless flag
    OP_MUL        = 5'd8,   // start the Montgomery product of a and b
    OP_TAKE       = 5'd9,   // dst = the product that finished last
    OP_MUL_TAKE   = 5'd10,  // both at once
    OP_SCAN_SIGN  = 5'd11,  // dst = a + b; flag = top, digit = 0
    OP_SCAN_DIGIT = 5'd12,  // dst = a + b; digit = 2 digit + (top == flag)
    OP_SCAN_EDGE  = 5'd13,  // dst = a + b; flag = top != digit[0], digit = top
    OP_LESS       = 5'd14,  // flag = a < b
    OP_ODD        = 5'd15,  // flag = b is odd
    OP_REFUSE     = 5'd16,  // if a < b, an ok status becomes bad-operand
    OP_FAULT      = 5'd17,  // if a < b, an ok status becomes fault
    OP_CALL       = 5'd18,  // call the routine at address n
    OP_REPEAT     = 5'd19,  // run from the next instruction to the next FLOW_AGAIN n times
    OP_WAIT       = 5'd20,  // idle for n cycles
    OP_RING       = 5'd21   // from here on work in the ring whose bit is set in n
  } op_e;

  // What follows an instruction. None of these depends on data.
  typedef enum logic [1:0] {
    FLOW_NEXT   = 2'd0,
    FLOW_AGAIN  = 2'd1,
    FLOW_RETURN = 2'd2,
    FLOW_STOP   = 2'd3
  } flow_e;

  // The last four ops read {a, b} as one number, n.
  typedef struct packed {
    logic       parity;  // makes the number of ones even
    op_e        op;
    flow_e      flow;
    logic [4:0] idle;    // cycles between this instruction and the next
    logic [6:0] dst;
    logic [6:0] a;
    logic [8:0] b;       // a register, or from 256 up a constant
  } instruction_t;

  localparam int REGISTER_BITS = 7;  // of a register's number
  localparam int CONSTANT_BITS = 8;  // of a constant's number, within its curve
  localparam int INDEX_BITS = 5;  // of `digit`
  localparam int TURN_BITS = 10;  // of a loop's turns
  localparam int CALL_DEPTH = 3;

  // A job is one command on one curve. Job 0 is the wipe, and also answers an unknown command.
  typedef struct packed {
    logic [7:0]  curve;         // the second byte of the first beat, or 0 if any will do
    logic [7:0]  code;          // its first byte
    logic [15:0] entry;         // the address of its program
    logic [4:0]  last_word;     // of an operand or a result
    logic [2:0]  last_operand;
    logic [2:0]  last_result;
    logic        is_verdict;    // the answer is one beat
  } job_t;

  // A ring is the arithmetic modulo one curve's prime or order. cp_ecc_multiplier defines R, LIFT and M'.
  typedef struct packed {
    logic [7:0] digits;
    logic [4:0] last_chunk;        // of a value of this curve
    logic [1:0] r_residue;         // R mod 3, which is its own inverse
    logic [1:0] lift_residue;      // LIFT mod 3
    logic [1:0] multiple_residue;  // M' mod 3
  } ring_t;

  localparam int JOB_BITS = 44;
  localparam int RING_BITS = 19;

endpackage
