// SPDX-License-Identifier: Apache-2.0
//
// The order of the routines in one operation, and the table slots that each call works on.
//
//     montmul    [check]; read a, keep it; read b; product; write
//     mul        [check]; read a; enter, keep it; read b; product; write
//     exp        [check]; read x; enter; [table]; (square, multiply)...; leave; write
//
// "Enter" multiplies by A^2 mod n, which the frame put in slot 0, and "leave" multiplies by 1. In
// constant time slot i then gets x^i, and every WINDOW squarings are followed by a multiplication,
// also by x^0: the exponent picks the slot and nothing else. Otherwise a multiplication by x
// follows each one bit.
//
// The check of the constants multiplies A^2 mod n by 1 twice, reads n, and compares: see
// cp_rns_lean_verdict. It leaves slot 0 and the key as they came.
//
// Latency: a routine starts in the first cycle in which the one before is no longer busy.
module cp_rns_lean_script #(
    parameter int BITS = 32,
    parameter bit EXP = 1'b1,
    parameter bit MONTMUL = 1'b0,  // with neither this nor EXP: mul
    parameter bit CHECK_CONSTANTS = 1'b0,
    parameter bit CONSTANT_TIME = 1'b1,
    parameter int WINDOW = 1,  // 1 unless this is a constant-time exp
    parameter int BLOCK = 1,
    parameter int BLOCKS = 3,
    parameter int PLACE_BITS = 2,
    localparam int SLOT_BITS = WINDOW + 1
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic                  loaded,
    output logic                  done,
    // The call. What follows `routine` changes in the cycle after `start`, and holds.
    input  logic                  busy,
    output logic                  start,
    output logic [           2:0] routine,
    output logic [ SLOT_BITS-1:0] current,  // where Z was stored: the result of the call before
    output logic [ SLOT_BITS-1:0] other,
    output logic [ SLOT_BITS-1:0] result,
    output logic                  second,  // the number that is converted is b
    output logic                  modulus,  // or it is n
    output logic [PLACE_BITS-1:0] block,
    // The exponent.
    output logic                  take,
    input  logic                  exponent_bit,
    input  logic                  lowest,
    input  logic                  exhausted,
    input  logic                  zero
);

  import cp_rns_lean_pkg::*;

  localparam logic [SLOT_BITS-1:0] SLOT_0 = '0;
  localparam logic [SLOT_BITS-1:0] SLOT_1 = SLOT_BITS'(1);
  localparam logic [SLOT_BITS-1:0] SCRATCH = SLOT_BITS'(2 ** WINDOW);

  if (EXP && MONTMUL) begin : g_check_operation
    $error("EXP excludes MONTMUL");
  end
  if (WINDOW < 1 || WINDOW > (EXP && CONSTANT_TIME ? 6 : 1)) begin : g_check_window
    $error("WINDOW must be 1, or up to 6 for a constant-time exponentiation");
  end

  typedef enum logic [4:0] {
    IDLE,
    OPEN, READ, RESCALE,
    KEEP, PRODUCT, ENTER,
    FILL, SEED, ENTER_SEED, SQUARE, MULTIPLY, UNIT, LEAVE,
    EMIT, REMOVE,
    CHECK_UNIT, CHECK_ONCE, CHECK_TWICE, CHECK_RESCALE, COMPARE
  } state_e;

  state_e state_q, state_d;
  logic [SLOT_BITS-1:0] other_d, result_d;
  logic [SLOT_BITS-1:0] power_q;  // the slot of the running power
  logic [PLACE_BITS-1:0] block_q;  // of the next call
  logic [WINDOW-1:0] digit_q;  // the exponent's bits since the last multiplication
  logic [2:0] owed_q;  // squarings in this window after the next
  logic kept_q;  // operand a has been read and stored
  logic checking_q;  // the number that is read is n
  logic raised_q;  // the squarings have begun
  logic last_block, finished_q;

  assign start = state_q != IDLE && !busy;
  assign done = finished_q && !busy;
  assign take = start && (state_q == ENTER || state_q == SQUARE);
  assign last_block = block_q == PLACE_BITS'((BLOCKS - 1) * BLOCK);

  always_comb begin
    state_d  = IDLE;
    routine  = ROUTINE_MULTIPLY;
    other_d  = SLOT_0;
    result_d = SCRATCH;
    case (state_q)
      OPEN, READ: begin
        routine = state_q == OPEN ? ROUTINE_OPEN : ROUTINE_ABSORB;
        if (!last_block) state_d = READ;
        else if (CHECK_CONSTANTS && checking_q) state_d = CHECK_RESCALE;
        else state_d = RESCALE;
      end
      RESCALE: begin
        routine = zero ? ROUTINE_ONE : ROUTINE_RESCALE;  // x^0 = 1^1
        if (!EXP && kept_q) state_d = PRODUCT;
        else if (MONTMUL) state_d = KEEP;
        else state_d = ENTER;
        if (MONTMUL && !kept_q) result_d = SLOT_1;
      end
      KEEP: begin
        routine = ROUTINE_EXTEND;
        if (!EXP) state_d = OPEN;
        else if (CONSTANT_TIME && !raised_q) state_d = SEED;
        else state_d = UNIT;
      end
      PRODUCT: begin
        other_d = SLOT_1;
        if (!EXP) state_d = EMIT;
        else state_d = ENTER;  // exp never comes here
      end
      ENTER: begin
        result_d = SLOT_1;
        if (!EXP) state_d = KEEP;
        else if (!CONSTANT_TIME && !lowest) state_d = SQUARE;
        else if (WINDOW > 1) state_d = FILL;
        else state_d = KEEP;
      end
      FILL: begin
        other_d  = SLOT_1;
        result_d = result + 1'b1;
        if (result == SLOT_BITS'(2 ** WINDOW - 2)) state_d = KEEP;
        else state_d = FILL;
      end
      SEED: begin
        routine = ROUTINE_ONE;
        state_d = ENTER_SEED;
      end
      ENTER_SEED: begin
        result_d = SLOT_0;
        state_d  = SQUARE;
      end
      SQUARE: begin
        other_d = result;
        if (CONSTANT_TIME ? owed_q == '0 : exponent_bit) state_d = MULTIPLY;
        else if (lowest) state_d = KEEP;
        else state_d = SQUARE;
      end
      MULTIPLY: begin
        other_d = SLOT_BITS'(digit_q);
        if (exhausted) state_d = KEEP;
        else state_d = SQUARE;
      end
      UNIT: begin
        routine  = ROUTINE_ONE;
        result_d = SLOT_0;
        state_d  = LEAVE;
      end
      LEAVE: begin
        other_d  = power_q;
        result_d = SLOT_0;
        state_d  = EMIT;
      end
      EMIT: begin
        routine = ROUTINE_EMIT;
        if (!last_block) state_d = REMOVE;
      end
      REMOVE: begin
        routine = ROUTINE_ABSORB;
        state_d = EMIT;
      end
      default: ;
    endcase

    if (CHECK_CONSTANTS) begin
      case (state_q)
        CHECK_UNIT: begin
          routine  = ROUTINE_ONE;
          result_d = SLOT_1;
          state_d  = CHECK_ONCE;
        end
        CHECK_ONCE: state_d = CHECK_TWICE;
        CHECK_TWICE: begin
          other_d = SLOT_1;
          state_d = OPEN;
        end
        CHECK_RESCALE: begin
          routine  = ROUTINE_RESCALE;
          result_d = SLOT_1;
          state_d  = COMPARE;
        end
        COMPARE: begin
          routine = ROUTINE_COMPARE;
          other_d = SCRATCH;
          state_d = OPEN;
        end
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk) begin
    if (rst) state_q <= IDLE;
    else if (loaded && CHECK_CONSTANTS) state_q <= CHECK_UNIT;
    else if (loaded) state_q <= OPEN;
    else if (start) state_q <= state_d;

    checking_q <= CHECK_CONSTANTS && (loaded || (checking_q && state_q != COMPARE));
    finished_q <= !rst && (start ? state_d == IDLE : finished_q && busy);
  end

  always_ff @(posedge clk) begin
    if (start) begin
      current <= result;
      other   <= other_d;
      result  <= result_d;
      second  <= !EXP && kept_q && state_q != REMOVE;
      modulus <= checking_q;
      block   <= block_q;
    end

    if (loaded) begin
      {block_q, digit_q, kept_q, raised_q} <= '0;
      owed_q <= 3'((BITS - 1) % WINDOW);  // the top window is the short one
    end else if (start) begin
      case (state_q)
        OPEN, READ, REMOVE: block_q <= last_block ? '0 : block_q + PLACE_BITS'(BLOCK);
        KEEP: {kept_q, power_q} <= {1'b1, result};
        SQUARE: {raised_q, digit_q, owed_q} <= {1'b1, WINDOW'({digit_q, exponent_bit}), owed_q - 1'b1};
        MULTIPLY: owed_q <= 3'(WINDOW - 1);
        default: ;
      endcase
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && loaded) assert (state_q == IDLE && !busy) else $fatal(1, "a frame ended within an operation");
    if (!rst && CONSTANT_TIME && start && state_q == SQUARE && lowest)
      assert (owed_q == '0) else $fatal(1, "the exponent ended within a window");
  end
`endif

endmodule
