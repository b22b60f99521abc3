// SPDX-License-Identifier: Apache-2.0
//
// The one adder, and the three things that a program can remember of a sum: a flag for choices, a digit
// for table look-ups, and the status.
//
// A chunk is issued in stage 0, its two terms are chosen in stage 1 and added in stage 2, and the sum
// is written in stage 3. A product arrives as two terms, so taking it is an addition like any other.
//
// Flipped bits: over a value of N bits, left + right + carry in = sum + 2^N carry out, and a product is
// sum - 2^N sign. Stage 4 checks this modulo 3, against the residues that were stored with the operands or
// predicted for the product. A flip between there and the write, the carry included, is a power of two
// too many or too few. The decoded instruction, the flag, the digit and the status are stored twice.
//
// Latency: the flag, the digit and the status follow 4 cycles after the last chunk is issued, `alarm` 5.
module cp_ecc_alu #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS)
) (
    input  logic                                 clk,
    input  logic                                 clear,
    // Stage 0
    input  logic                                 issuing,
    input  logic [         CHUNK_INDEX_BITS-1:0] chunk,
    input  logic                                 last,
    input  logic [                          4:0] op,
    input  logic [cp_ecc_pkg::REGISTER_BITS-1:0] dst,
    // Stage 1
    input  logic [               CHUNK_BITS-1:0] a,
    input  logic [               CHUNK_BITS-1:0] b,
    output logic                                 gathering,        // a and b are operands of a product
    output logic [         CHUNK_INDEX_BITS-1:0] chunk1,
    output logic                                 last1,
    input  logic [        CHUNKS*CHUNK_BITS-1:0] product_low,
    input  logic [        CHUNKS*CHUNK_BITS-1:0] product_high,
    // Stage 2
    input  logic [                          1:0] a_residue,
    input  logic [                          1:0] b_residue,
    input  logic [                          1:0] product_residue,
    // Stage 3
    output logic                                 write,
    output logic [cp_ecc_pkg::REGISTER_BITS-1:0] write_number,
    output logic [         CHUNK_INDEX_BITS-1:0] write_chunk,
    output logic [               CHUNK_BITS-1:0] sum,
    // Stage 4
    input  logic [                          1:0] sum_residue,
    output logic [   cp_ecc_pkg::INDEX_BITS-1:0] digit,
    output logic [                          2:0] status,
    output logic                                 alarm
);
  import cp_ecc_pkg::*;
  import cp_ecc_mod3_pkg::*;

  localparam int STAGE_BITS = 5 + REGISTER_BITS + CHUNK_INDEX_BITS + 1;

  logic [4:0] op0, op1, op2, op3, differs;
  logic [REGISTER_BITS-1:0] dst1, dst2;
  logic [CHUNK_INDEX_BITS-1:0] chunk2;
  logic last2, last3, flag;

  // ---- Stage 0: decode ----

  logic takes, gathers, compares, negates, adds, uses_a, uses_b, writes2, taking, subtracting, no_left, no_right;

  assign op0      = issuing ? op : 5'(OP_IDLE);
  assign takes    = op0 == OP_TAKE || op0 == OP_MUL_TAKE;
  assign compares = op0 == OP_SUB || op0 == OP_LESS || op0 == OP_REFUSE || op0 == OP_FAULT;
  assign negates  = compares || (op0 == OP_LOOK_UP_PM && !flag);
  assign gathers  = op0 == OP_MUL || op0 == OP_MUL_TAKE;
  assign adds     = op0 == OP_ADD || op0 == OP_SCAN_SIGN || op0 == OP_SCAN_DIGIT || op0 == OP_SCAN_EDGE;
  assign uses_a   = adds || compares || (op0 == OP_SELECT && flag);
  assign uses_b   = adds || compares || (op0 == OP_SELECT && !flag) ||
      op0 == OP_MOVE || op0 == OP_LOOK_UP || op0 == OP_LOOK_UP_PM || op0 == OP_ODD;
  assign writes2  = op2 >= OP_ADD && op2 <= OP_SCAN_EDGE && op2 != OP_MUL;

  cp_guarded #(.WIDTH(STAGE_BITS + 5)) u_stage1 (
      .clk, .clear, .enable(1'b1),
      .d({op0, dst, chunk, last, gathers, takes, negates, !takes && !uses_a, !takes && !uses_b}),
      .q({op1, dst1, chunk1, last1, gathering, taking, subtracting, no_left, no_right}), .differs(differs[0])
  );

  cp_guarded #(.WIDTH(STAGE_BITS)) u_stage2 (
      .clk, .clear, .enable(1'b1), .d({op1, dst1, chunk1, last1}),
      .q({op2, dst2, chunk2, last2}), .differs(differs[1])
  );

  cp_guarded #(.WIDTH(STAGE_BITS + 1)) u_stage3 (
      .clk, .clear, .enable(1'b1),
      .d({op2, dst2, chunk2, last2, writes2}),
      .q({op3, write_number, write_chunk, last3, write}), .differs(differs[2])
  );

  // ---- Stages 1 and 2: choose the terms, and add them ----

  logic [CHUNK_BITS-1:0] left_q, right_q, low, high;
  logic [CHUNK_BITS:0] total;
  logic carry_q;

  assign low   = product_low[chunk1*CHUNK_BITS+:CHUNK_BITS];
  assign high  = product_high[chunk1*CHUNK_BITS+:CHUNK_BITS];
  assign total = {1'b0, left_q} + {1'b0, right_q} + (CHUNK_BITS + 1)'(carry_q);

  always_ff @(posedge clk) begin
    if (no_left) left_q <= '0;
    else left_q <= taking ? low : a;
    if (no_right) right_q <= '0;
    else right_q <= taking ? high : b ^ {CHUNK_BITS{subtracting}};

    carry_q <= chunk1 == '0 ? subtracting : total[CHUNK_BITS];
    sum     <= total[CHUNK_BITS-1:0];
  end

  // ---- Stage 3: remember ----

  logic [INDEX_BITS-1:0] new_digit;
  logic [2:0] failure;
  logic top, sets_flag, sets_digit, new_flag, fails;

  assign top        = sum[CHUNK_BITS-1];
  assign sets_digit = last3 && (op3 == OP_SCAN_SIGN || op3 == OP_SCAN_DIGIT || op3 == OP_SCAN_EDGE);
  assign sets_flag  = op3 == OP_ODD ? write_chunk == '0 :
      last3 && (op3 == OP_LESS || op3 == OP_SCAN_SIGN || op3 == OP_SCAN_EDGE);
  assign new_flag   = op3 == OP_ODD ? sum[0] : top ^ (op3 == OP_SCAN_EDGE && digit[0]);
  assign new_digit  = op3 == OP_SCAN_DIGIT ? {digit[INDEX_BITS-2:0], top == flag} :
      INDEX_BITS'(op3 == OP_SCAN_EDGE && top);

  cp_guarded #(.WIDTH(1 + INDEX_BITS)) u_choices (
      .clk, .clear, .enable(1'b1), .d({sets_flag ? new_flag : flag, sets_digit ? new_digit : digit}),
      .q({flag, digit}), .differs(differs[3])
  );

  // The first failure stands: bad operands lead off the curve, and a fault can lead to r = 0.
  assign fails = last3 && top && (op3 == OP_REFUSE || op3 == OP_FAULT) && status == cp_status_pkg::STATUS_OK;
  assign failure = op3 == OP_FAULT ? 3'(cp_status_pkg::STATUS_FAULT) : 3'(cp_status_pkg::STATUS_BAD_OPERAND);

  cp_guarded #(.WIDTH(3)) u_status (.clk, .clear, .enable(fails), .d(failure), .q(status), .differs(differs[4]));

  // ---- The check: what each chunk of the sum owes to the residue, and the balance of the value ----

  logic [1:0] left2, right2, owed3_q, owed4_q, balance_q, balance;
  logic has_a2_q, has_b2_q, subtracting2_q, taking2_q, taking3_q, carried_in_q, carry_out_q, within_q, last4_q;

  // The complement of a chunk is 2^CHUNK_BITS - 1 - b, which is -b modulo 3.
  assign left2   = has_a2_q ? a_residue : '0;
  assign right2  = !has_b2_q ? '0 : subtracting2_q ? negated(b_residue) : b_residue;
  assign balance = plus(plus(balance_q, owed4_q), negated(sum_residue));

  always_ff @(posedge clk) begin
    {has_a2_q, has_b2_q, subtracting2_q} <= {!no_left && !taking, !no_right && !taking, subtracting};
    carried_in_q <= subtracting && chunk1 == '0;
    taking2_q    <= taking;

    owed3_q      <= taking2_q && chunk2 == '0 ? product_residue : plus(plus(left2, right2), 2'(carried_in_q));
    carry_out_q  <= total[CHUNK_BITS];
    taking3_q    <= taking2_q;

    owed4_q      <= plus(owed3_q, !last3 ? 2'd0 : taking3_q ? {1'b0, top} : {carry_out_q, 1'b0});
    within_q     <= !clear && op3 != OP_IDLE && !last3;
    last4_q      <= !clear && op3 != OP_IDLE && last3;

    balance_q    <= within_q ? balance : '0;
    alarm        <= !clear && (differs != '0 || (last4_q && balance != '0));
  end

endmodule
