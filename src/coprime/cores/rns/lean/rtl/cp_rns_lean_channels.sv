// SPDX-License-Identifier: Apache-2.0
//
// Everything that is done channel by channel, on one modular multiplier: folding the lanes' sums to
// residues, and the products between the base extensions. It holds the vectors that these need.
//
// A sum is folded as high * (2^LOW_BITS mod m) + low, which is small enough for one reduction.
//
// The table has 2^WINDOW + 2 slots, each a vector in both bases. The last holds the key's constants.
// A frame has no element 0, so that element of the table is never used: what an earlier frame left
// there would otherwise pass from product to product, and outlive a wipe.
//
// Latency: a step reads from 1 cycle after it is issued, and writes 10 cycles after.
module cp_rns_lean_channels #(
    parameter int CHANNELS = 2,
    parameter int LANES = 2,
    parameter int WINDOW = 1,
    parameter bit CHECK_CONSTANTS = 1'b0,
    parameter int SUM_BITS = 42,
    parameter int STEP_BITS = 2,
    parameter ROM_PREFIX = "",
    localparam int INDEX_BITS = $clog2(CHANNELS + 1),
    localparam int LANE_BITS = $clog2(LANES),
    localparam int SLOT_BITS = WINDOW + 1
) (
    input  logic                          clk,
    input  logic                          rst,
    input  logic                          valid,
    input  logic [STEP_BITS-1:0]          step,
    input  cp_rns_lean_pkg::channel_job_t job,
    // Slots of the table, steady through a routine.
    input  logic [SLOT_BITS-1:0]          current,
    input  logic [SLOT_BITS-1:0]          other,
    input  logic [SLOT_BITS-1:0]          result,
    // Constants from the input frame, while no routine runs.
    input  logic                          load,
    input  logic                          load_key,     // into the key's slot, not slot 0
    input  logic [INDEX_BITS:0]           load_addr,    // {base B, element}
    input  cp_rns_lean_pkg::residue_t     load_data,
    // The lanes.
    output logic [LANE_BITS-1:0]          lane,
    input  logic [SUM_BITS-1:0]           sum,
    output logic                          emit,         // `sum` is for the binary side
    output logic                          emit_first,   // and is that of lane 0
    output logic                          digit_write,
    output logic [INDEX_BITS:0]           digit_addr,
    // Each step's result, for the lanes and for the check of the constants.
    output logic                          value_valid,
    output cp_rns_lean_pkg::test_e        test,
    output cp_rns_lean_pkg::residue_t     value
);

  import cp_rns_lean_pkg::*;

  localparam int W = RESIDUE_BITS;
  localparam int LOW_BITS = SUM_BITS - W;
  localparam int CONSTANTS = CHECK_CONSTANTS ? 7 : 6;
  localparam logic [SLOT_BITS-1:0] KEY_SLOT = SLOT_BITS'(2 ** WINDOW + 1);

  // A name's number is the cycle after the step's issue in which it is valid.
  channel_job_t job_1, job_2, job_3, job_10;
  logic [INDEX_BITS-1:0] element_1, element_2, element_10;
  logic [SLOT_BITS-1:0] slot_1;
  logic valid_3, valid_10;
  logic unused_job_bits;

  always_ff @(posedge clk) begin
    job_1     <= job;
    element_1 <= INDEX_BITS'(job.first) + INDEX_BITS'(step);
    lane      <= LANE_BITS'(step);
    job_2     <= job_1;
    element_2 <= element_1;
    job_3     <= job_2;
    if (element_2 == '0) job_3.test <= TEST_NONE;

    if (job.right == RIGHT_KEY) slot_1 <= KEY_SLOT;
    else slot_1 <= CHECK_CONSTANTS && job.right == RIGHT_SQUARE ? '0 : other;
  end

  cp_valid_delay #(.CYCLES(3)) u_valid_3 (.clk, .rst, .in(valid), .out(valid_3));
  cp_delay #(.CYCLES(3)) u_first (.clk, .in(step == '0), .out(emit_first));
  cp_delay #(.WIDTH(INDEX_BITS), .CYCLES(8)) u_element (.clk, .in(element_2), .out(element_10));
  cp_delay #(.WIDTH($bits(cp_rns_lean_pkg::channel_job_t)), .CYCLES(7)) u_job (
      .clk, .in(job_3), .out(job_10)
  );

  assign unused_job_bits = ^job_10;
  assign emit = valid_3 && job_3.to_words;

  // ---- Memories ----

  logic [W-1:0] value_10, work_2, subtrahend_2, table_3, constant_2, gap_inverse_3;
  logic [GAP_BITS-1:0] gap_3;
  logic [SLOT_BITS-1:0] load_slot, write_slot;
  logic left_z_2;

  assign load_slot   = load_key ? KEY_SLOT : '0;
  assign write_slot  = job_10.base_b ? result : current;
  assign left_z_2    = job_2.left == LEFT_Z;
  assign digit_write = valid_10 && job_10.to_digits;
  assign digit_addr  = {job_10.base_b, element_10};
  assign value_valid = valid_10;
  assign test        = job_10.test;
  assign value       = value_10;

  cp_rns_lean_table #(.WINDOW(WINDOW), .OFFSET_BITS(INDEX_BITS + 1)) u_table (
      .clk,
      .write     (load || (valid_10 && job_10.to_table)),
      .write_addr(load ? {load_slot, load_addr} : {write_slot, job_10.base_b, element_10}),
      .write_data(load ? load_data : value_10),
      .read_addr ({slot_1, job_1.base_b, element_1}),
      .read_data (table_3)
  );

  cp_lutram #(.WIDTH(W), .DEPTH(2 << INDEX_BITS)) u_work (
      .clk,
      .write     (valid_10 && (job_10.to_x || job_10.to_z)),
      .write_addr({job_10.to_z, element_10}),
      .write_data(value_10),
      .read_addr ({left_z_2, element_2}),
      .read_data (work_2)
  );

  cp_lutram #(.WIDTH(W), .DEPTH(1 << INDEX_BITS)) u_subtrahends (
      .clk,
      .write     (valid_10 && job_10.to_subtrahend),
      .write_addr(element_10),
      .write_data(value_10),
      .read_addr (element_2),
      .read_data (subtrahend_2)
  );

  cp_rom #(.WIDTH(W), .DEPTH(CONSTANTS << INDEX_BITS), .FILE({ROM_PREFIX, "constants.mem"})) u_constants (
      .clk, .read(1'b1), .addr({job_1.constant, element_1}), .data(constant_2)
  );

  cp_rom #(
      .WIDTH(W + GAP_BITS), .DEPTH(2 << INDEX_BITS), .LOGIC(1'b1), .FILE({ROM_PREFIX, "moduli.mem"})
  ) u_moduli (
      .clk, .read(1'b1), .addr({job_2.base_b, element_2}), .data({gap_inverse_3, gap_3})
  );

  // ---- The multiplier ----

  logic [W-1:0] work_3, subtrahend_3, constant_3, left_3;
  logic left_sum_3, left_radix_3, right_table_3;

  always_ff @(posedge clk) begin
    work_3        <= job_2.left == LEFT_ONE ? W'(1) : work_2;
    subtrahend_3  <= job_2.subtract ? subtrahend_2 : '0;
    constant_3    <= constant_2;
    left_sum_3    <= job_2.left == LEFT_SUM;
    left_radix_3  <= CHECK_CONSTANTS && job_2.left == LEFT_RADIX;
    right_table_3 <= job_2.right != RIGHT_CONSTANT && element_2 != '0;
  end

  assign left_3 = left_radix_3 ? W'(gap_3) : work_3;  // 2^18 mod m is the gap

  cp_rns_lean_reduce #(.LOW_BITS(LOW_BITS)) u_reduce (
      .clk, .rst,
      .in_valid   (valid_3 && !job_3.to_words),
      .left       (left_sum_3 ? sum[SUM_BITS-1:LOW_BITS] : left_3),
      .right      (right_table_3 ? table_3 : constant_3),
      .low        (left_sum_3 ? sum[LOW_BITS-1:0] : '0),
      .subtrahend (subtrahend_3),
      .gap        (gap_3),
      .gap_inverse(gap_inverse_3),
      .out_valid  (valid_10),
      .result     (value_10)
  );

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && valid) begin
      assert (job.to_words || int'(job.first) + int'(step) <= CHANNELS)
      else $fatal(1, "a job ran past a vector's end");
      assert (job.left != LEFT_SUM || int'(step) < LANES) else $fatal(1, "a job ran past the last lane");
    end
    if (!rst && load) assert (!valid_10) else $fatal(1, "a constant arrived while a routine ran");
  end
`endif

endmodule
