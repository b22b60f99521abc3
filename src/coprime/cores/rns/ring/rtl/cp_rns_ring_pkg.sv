// SPDX-License-Identifier: Apache-2.0
//
// The ring's instruction set. code.py assembles programs with the same codes, and the bundle's
// *.lst file lists them.
package cp_rns_ring_pkg;

  localparam int RESIDUE_BITS = 17;
  localparam int EXPONENT_WORD_BITS = 16;

  // What each step of an instruction puts into the ring registers, which are the first factor.
  typedef enum logic [1:0] {
    COMPUTE = 2'd0,  // a word of the work RAM, or the neighbour's register
    RECEIVE = 2'd1,  // shift, taking a word from the input port
    REPEAT  = 2'd2,  // shift, taking a copy of an earlier word, to fill a short last row
    SEND    = 2'd3   // as COMPUTE, and unit 0's word goes to the output port
  } kind_e;

  // The second factor.
  typedef enum logic [1:0] {
    BY_ONE      = 2'd0,
    BY_CONSTANT = 2'd1,  // the next word of the constants ROM
    BY_KEY      = 2'd2,  // this row of SLOT_KEY
    BY_OPERAND  = 2'd3   // this row of the slot that the script names
  } factor_e;

  typedef enum logic [2:0] {
    LOAD_KEY      = 3'd0,
    LOAD_VALUE    = 3'd1,
    MULTIPLY      = 3'd2,
    STORE         = 3'd3,
    LOAD_EXPONENT = 3'd4
  } routine_e;
  localparam int ROUTINES = 5;

  // The operand RAM is divided into slots, each holding a value in both bases.
  typedef enum logic [1:0] {
    SLOT_KEY  = 2'd0,
    SLOT_WORK = 2'd1,
    SLOT_X    = 2'd2,
    SLOT_ONE  = 2'd3
  } slot_e;

  // One call of a routine. Z is the running value, which is kept in the work RAM.
  typedef struct packed {
    routine_e routine;
    slot_e    source;  // MULTIPLY takes Z times this slot
    slot_e    target;  // the routine's result goes to this slot
    logic     sets_z;  // and to Z
  } call_t;

endpackage
