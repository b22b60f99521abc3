// SPDX-License-Identifier: Apache-2.0
//
// The commands and the instruction set of cp_ecc. The bundle's program.lst lists the program.
package cp_ecc_pkg;

  // The low byte of a frame's first beat. It is also the address at which the command's program starts.
  typedef enum logic [7:0] {
    COMMAND_BASE   = 8'd1,
    COMMAND_MUL    = 8'd2,
    COMMAND_SIGN   = 8'd3,
    COMMAND_VERIFY = 8'd4,
    COMMAND_X25519 = 8'd5,
    COMMAND_CHECK  = 8'd6,
    COMMAND_VERIFY_WIDE = 8'd7
  } command_e;

  // Values are signed integers. Nothing but a product is reduced; the assembler bounds the rest.
  typedef enum logic [3:0] {
    OP_IDLE     = 4'd0,
    OP_ADD      = 4'd1,   // dst = a + b
    OP_SUB      = 4'd2,   // dst = a - b
    OP_MOVE     = 4'd3,   // dst = b
    OP_SELECT   = 4'd4,   // dst = flag ? a : b
    OP_MUL      = 4'd5,   // start the Montgomery product of a and b
    OP_TAKE     = 4'd6,   // dst = the product that finished last
    OP_MUL_TAKE = 4'd7,   // both at once
    OP_SHIFT    = 4'd8,   // dst = a + b, and bit SCALAR_BIT of it enters `digit` from below
    OP_LESS     = 4'd9,   // flag = a < b
    OP_REFUSE   = 4'd10,  // if a < b, an ok status becomes bad-operand
    OP_FAULT    = 4'd11,  // if a < b, an ok status becomes fault
    OP_CALL     = 4'd12,  // call the routine at address n
    OP_REPEAT   = 4'd13,  // run from the next instruction to the next FLOW_AGAIN n times
    OP_MOD_P    = 4'd14,  // later products are modulo the field's prime
    OP_MOD_N    = 4'd15   // later products are modulo the group's order
  } op_e;

  // What follows an instruction. None of these depends on data.
  typedef enum logic [1:0] {
    FLOW_NEXT   = 2'd0,
    FLOW_AGAIN  = 2'd1,
    FLOW_RETURN = 2'd2,
    FLOW_STOP   = 2'd3
  } flow_e;

  typedef struct packed {
    op_e        op;
    flow_e      flow;
    logic [5:0] dst;
    logic [5:0] a;
    logic [6:0] b;        // a register, or from 64 up a constant
    logic       indexed;  // b is a table: `digit` picks one of 8 registers or of 16 constants
    logic [9:0] n;        // idle cycles after the instruction, unless its op says otherwise
  } instruction_t;

  localparam int REGISTER_BITS = 6;  // of the number of a register or of a constant
  localparam int ADDRESS_BITS = 10;  // of an address in the program
  localparam int WINDOW_BITS = 3;  // of an index into registers
  localparam int COMB_BITS = 4;  // of an index into constants, and so of `digit`

endpackage
