// SPDX-License-Identifier: Apache-2.0
//
// The one adder, and the three things that a program can remember of a sum: a flag for OP_SELECT, a
// digit for table look-ups, and the status.
//
// A chunk is issued in stage 0, its two terms are chosen in stage 1 and added in stage 2, and the sum
// is written in stage 3. A product arrives as two terms, so taking it is an addition like any other.
//
// Latency: the flag, the digit and the status follow CHUNKS + 3 cycles after an instruction begins.
module cp_ecc_alu #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    parameter int SCALAR_BIT = 8,
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS)
) (
    input  logic                                 clk,
    input  logic                                 rst,
    input  logic                                 start,         // a program begins
    // Stage 0
    input  logic                                 issuing,
    input  logic [         CHUNK_INDEX_BITS-1:0] chunk,
    input  logic [                          3:0] op,
    input  logic [cp_ecc_pkg::REGISTER_BITS-1:0] dst,
    // Stage 1
    input  logic [               CHUNK_BITS-1:0] a,
    input  logic [               CHUNK_BITS-1:0] b,
    output logic                                 multiply,      // a and b end a product's operands
    input  logic [        CHUNKS*CHUNK_BITS-1:0] product_low,
    input  logic [        CHUNKS*CHUNK_BITS-1:0] product_high,
    // Stage 3
    output logic                                 write,
    output logic [cp_ecc_pkg::REGISTER_BITS-1:0] write_number,
    output logic [         CHUNK_INDEX_BITS-1:0] write_chunk,
    output logic [               CHUNK_BITS-1:0] sum,
    output logic [    cp_ecc_pkg::COMB_BITS-1:0] digit,
    output logic [                          2:0] status
);
  import cp_ecc_pkg::*;

  localparam logic [CHUNK_INDEX_BITS-1:0] LAST = CHUNK_INDEX_BITS'(CHUNKS - 1);
  localparam logic [CHUNK_INDEX_BITS-1:0] SCALAR_CHUNK = CHUNK_INDEX_BITS'(SCALAR_BIT / CHUNK_BITS);

  if (SCALAR_BIT >= CHUNKS * CHUNK_BITS) begin : g_check
    $error("cp_ecc_alu needs a SCALAR_BIT within a register");
  end

  logic [3:0] op1_q, op2_q, op3_q;
  logic [CHUNK_INDEX_BITS-1:0] chunk1_q;
  logic [CHUNK_BITS-1:0] left_q, right_q, low, high;
  logic taking_q, subtracting_q, no_a_q, no_b_q, carry_q, flag_q, negative;
  logic [CHUNK_BITS:0] total;

  // ---- Stage 0: decode ----

  always_ff @(posedge clk) begin
    if (rst) {op1_q, op2_q, op3_q} <= {3{OP_IDLE}};
    else {op1_q, op2_q, op3_q} <= {issuing ? op : 4'(OP_IDLE), op1_q, op2_q};

    chunk1_q      <= chunk;
    multiply      <= !rst && issuing && chunk == LAST && (op == OP_MUL || op == OP_MUL_TAKE);
    taking_q      <= op == OP_TAKE || op == OP_MUL_TAKE;
    subtracting_q <= op == OP_SUB || op == OP_LESS || op == OP_REFUSE || op == OP_FAULT;
    no_a_q        <= op == OP_MOVE || (op == OP_SELECT && !flag_q);
    no_b_q        <= op == OP_SELECT && flag_q;
  end

  cp_delay #(.WIDTH(REGISTER_BITS), .CYCLES(3)) u_number (.clk, .in(dst), .out(write_number));
  cp_delay #(.WIDTH(CHUNK_INDEX_BITS), .CYCLES(2)) u_chunk (.clk, .in(chunk1_q), .out(write_chunk));

  // ---- Stages 1 and 2: choose the terms, and add them ----

  assign low   = product_low[chunk1_q*CHUNK_BITS+:CHUNK_BITS];
  assign high  = product_high[chunk1_q*CHUNK_BITS+:CHUNK_BITS];
  assign total = {1'b0, left_q} + {1'b0, right_q} + (CHUNK_BITS + 1)'(carry_q);

  always_ff @(posedge clk) begin
    if (no_a_q) left_q <= '0;
    else left_q <= taking_q ? low : a;
    if (no_b_q) right_q <= '0;
    else right_q <= taking_q ? high : b ^ {CHUNK_BITS{subtracting_q}};

    carry_q <= chunk1_q == '0 ? subtracting_q : total[CHUNK_BITS];
    sum     <= total[CHUNK_BITS-1:0];
    write   <= !rst && (op2_q == OP_ADD || op2_q == OP_SUB || op2_q == OP_MOVE || op2_q == OP_SELECT ||
                        op2_q == OP_TAKE || op2_q == OP_MUL_TAKE || op2_q == OP_SHIFT);
  end

  // ---- Stage 3: remember ----

  assign negative = write_chunk == LAST && sum[CHUNK_BITS-1];

  always_ff @(posedge clk) begin
    if (start) begin
      flag_q <= 1'b0;
      digit  <= '0;
      status <= cp_status_pkg::STATUS_OK;
    end else begin
      if (op3_q == OP_LESS && write_chunk == LAST) flag_q <= negative;
      if (op3_q == OP_SHIFT && write_chunk == SCALAR_CHUNK) begin
        digit <= {digit[COMB_BITS-2:0], sum[SCALAR_BIT%CHUNK_BITS]};
      end
      // The first failure stands: bad operands lead off the curve, and a fault can lead to r = 0.
      if (negative && status == cp_status_pkg::STATUS_OK) begin
        if (op3_q == OP_REFUSE) status <= cp_status_pkg::STATUS_BAD_OPERAND;
        if (op3_q == OP_FAULT) status <= cp_status_pkg::STATUS_FAULT;
      end
    end
  end

endmodule
