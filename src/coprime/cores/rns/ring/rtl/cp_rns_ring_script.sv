// SPDX-License-Identifier: Apache-2.0
//
// The order in which an operation calls the program's routines.
//
// With Z * S standing for the Montgomery product Z*S/A mod n:
//
//   montmul  Z = a * b
//   mul      Z = (a * A^2) * b
//   exp      X = x * A^2, then the exponent from the top bit down, then Z = Z * 1
//
// In constant time, Z starts as ONE = 1 * A^2 and every bit multiplies it by X or by ONE. The calls
// are then the same for every exponent: a bit only picks the slot that is read. In variable time, Z
// starts as X at the highest set bit, and a zero bit costs just its squaring.
//
// RESET_Z and MAKE_UNIT load the number 1: once the input frame has ended, the port supplies ones.
//
// Latency: `call` changes in the cycle after `next`.
module cp_rns_ring_script
  import cp_rns_ring_pkg::*;
#(
    parameter bit EXP = 1'b1,
    parameter bit MONTMUL = 1'b0,  // with neither this nor EXP: mul
    parameter bit CONSTANT_TIME = 1'b1
) (
    input  logic     clk,
    input  logic     rst,
    input  logic     next,          // the present call has been fetched to its end
    output call_t    call,
    output routine_e next_routine,  // of the call that follows it
    input  logic     exponent_bit,
    input  logic     last_bit,      // exponent_bit is bit 0
    output logic     next_bit       // move to the next lower bit
);

  localparam bit MUL = !EXP && !MONTMUL;

  if (EXP && MONTMUL) begin : g_check
    $error("EXP excludes MONTMUL");
  end

  typedef enum logic [3:0] {
    GET_KEY, GET_A_SQUARED, GET_FIRST, GET_SECOND, GET_EXPONENT,
    ENTER, RESET_Z, MAKE_ONE, FIRST_SQUARE, SQUARE, TIMES_X, MAKE_UNIT, LEAVE, PUT_RESULT
  } state_e;

  state_e state_q, state_d;

  function automatic routine_e routine_of(state_e state);
    case (state)
      GET_KEY: return LOAD_KEY;
      GET_A_SQUARED, GET_FIRST, GET_SECOND, RESET_Z, MAKE_UNIT: return LOAD_VALUE;
      GET_EXPONENT: return LOAD_EXPONENT;
      PUT_RESULT: return STORE;
      default: return MULTIPLY;
    endcase
  endfunction

  always_comb begin
    state_d = GET_KEY;
    if (MONTMUL) begin
      case (state_q)
        GET_KEY: state_d = GET_FIRST;
        GET_FIRST: state_d = GET_SECOND;
        GET_SECOND: state_d = LEAVE;
        LEAVE: state_d = PUT_RESULT;
        default: ;
      endcase
    end else begin
      case (state_q)
        GET_KEY: state_d = GET_A_SQUARED;
        GET_A_SQUARED: state_d = GET_FIRST;
        GET_FIRST: if (EXP) state_d = GET_EXPONENT; else state_d = GET_SECOND;
        GET_SECOND, GET_EXPONENT: state_d = ENTER;
        ENTER:
        if (MUL) state_d = TIMES_X;
        else if (CONSTANT_TIME || !exponent_bit) state_d = RESET_Z;  // in variable time, e = 0
        else if (last_bit) state_d = MAKE_UNIT;
        else state_d = FIRST_SQUARE;
        RESET_Z: if (CONSTANT_TIME) state_d = MAKE_ONE; else state_d = PUT_RESULT;
        MAKE_ONE: state_d = TIMES_X;
        FIRST_SQUARE, SQUARE:
        if (CONSTANT_TIME || exponent_bit) state_d = TIMES_X;
        else if (last_bit) state_d = MAKE_UNIT;
        else state_d = SQUARE;
        TIMES_X:
        if (MUL) state_d = PUT_RESULT;
        else if (last_bit) state_d = MAKE_UNIT;
        else state_d = SQUARE;
        MAKE_UNIT: state_d = LEAVE;
        LEAVE: state_d = PUT_RESULT;
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk) begin
    if (rst) state_q <= GET_KEY;
    else if (next) state_q <= state_d;
  end

  assign next_routine = routine_of(state_d);
  assign next_bit     = next && (state_d == FIRST_SQUARE || state_d == SQUARE);

  slot_e source, target;
  logic sets_z;

  always_comb begin
    source = SLOT_WORK;
    target = SLOT_WORK;
    case (state_q)
      GET_KEY: target = SLOT_KEY;
      GET_FIRST, GET_SECOND: if (!MONTMUL) target = SLOT_X;
      ENTER: if (EXP) target = SLOT_X;
      RESET_Z, MAKE_ONE: target = SLOT_ONE;
      FIRST_SQUARE: source = SLOT_X;
      TIMES_X: if (EXP && !exponent_bit) source = SLOT_ONE; else source = SLOT_X;
      default: ;
    endcase
  end

  assign sets_z = state_q != GET_SECOND && state_q != MAKE_UNIT;
  assign call   = {routine_of(state_q), source, target, sets_z};

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && next_bit) assert (!last_bit) else $fatal(1, "the script asked for a bit below bit 0");
`endif

endmodule
