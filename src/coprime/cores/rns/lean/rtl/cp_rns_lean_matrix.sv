// SPDX-License-Identifier: Apache-2.0
//
// Multiplies a vector of digits by LANES columns of a constant matrix, one row a cycle. Both base
// extensions and both conversions are such products; only the constants differ.
//
// Latency: a step reads its digit 1 cycle after it is issued. A job's sums can be asked for from 7
// cycles after its last step until the next job's replace them; `sum` follows `lane` by 2 cycles.
module cp_rns_lean_matrix #(
    parameter int CHANNELS = 2,
    parameter int LANES = 2,
    parameter int BLOCK = 1,  // words extracted at a time, by lanes 1 to BLOCK
    parameter int ROWS = 2,
    parameter int SUM_BITS = 42,
    parameter int STEP_BITS = 2,
    parameter ROM_PREFIX = "",
    localparam int WORD_BITS = cp_rns_lean_pkg::WORD_BITS,
    localparam int INDEX_BITS = $clog2(CHANNELS + 1),
    localparam int LANE_BITS = $clog2(LANES)
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic                         valid,
    input  logic                         ending,
    input  logic [STEP_BITS-1:0]         step,
    input  cp_rns_lean_pkg::matrix_job_t job,
    input  logic [WORD_BITS-1:0]         word,         // word `step` of the block, 2 cycles later
    input  logic                         digit_write,
    input  logic [INDEX_BITS:0]          digit_addr,   // {base B, element}
    input  cp_rns_lean_pkg::residue_t    digit_data,
    input  logic [LANE_BITS-1:0]         lane,
    output logic [SUM_BITS-1:0]          sum
);

  localparam int RESIDUE_BITS = cp_rns_lean_pkg::RESIDUE_BITS;
  localparam int ROW_BITS = $clog2(ROWS);

  // A sum has at most 2^INDEX_BITS terms, each below 2^34. A block's words give terms below 2^33, so
  // there may be twice as many.
  if (SUM_BITS < 2 * RESIDUE_BITS - 1 + INDEX_BITS || BLOCK > 2 ** (INDEX_BITS + 1)) begin : g_check_sums
    $error("the sums of a vector and of a block must fit SUM_BITS");
  end
  if (BLOCK < 1 || BLOCK >= LANES || ROW_BITS > 16) begin : g_check_sizes
    $error("BLOCK must be 1 to LANES - 1, and ROWS at most 65,536");
  end

  // Cycle 1: addresses.
  logic [ROW_BITS-1:0] row_q;
  logic [INDEX_BITS-1:0] element_q;
  logic base_b_q;

  always_ff @(posedge clk) begin
    row_q     <= ROW_BITS'(job.row) + ROW_BITS'(step);
    element_q <= INDEX_BITS'(step) + INDEX_BITS'(job.from_one);
    base_b_q  <= job.base_b;
  end

  // Cycles 2 and 3: the digit and the constants.
  logic [RESIDUE_BITS-1:0] stored, stored_q, digit_q;
  logic [LANES*RESIDUE_BITS-1:0] matrix_row, matrix_row_q;
  logic [BLOCK*WORD_BITS-1:0] extract_row;
  logic [INDEX_BITS-1:0] extract_element_q;
  logic binary, extract, add, fresh, keep;

  cp_lutram #(.WIDTH(RESIDUE_BITS), .DEPTH(2 << INDEX_BITS)) u_digits (
      .clk,
      .write     (digit_write),
      .write_addr(digit_addr),
      .write_data(digit_data),
      .read_addr ({base_b_q, element_q}),
      .read_data (stored)
  );

  cp_rom #(.WIDTH(LANES * RESIDUE_BITS), .DEPTH(ROWS), .FILE({ROM_PREFIX, "matrix.mem"})) u_matrix (
      .clk, .read(1'b1), .addr(row_q), .data(matrix_row)
  );

  // Kept apart, and in logic, because its few rows would tip every lane into one more block RAM.
  cp_rom #(
      .WIDTH(BLOCK * WORD_BITS), .DEPTH(CHANNELS + 1), .LOGIC(1'b1), .FILE({ROM_PREFIX, "extract.mem"})
  ) u_extract (
      .clk, .read(1'b1), .addr(extract_element_q), .data(extract_row)
  );

  always_ff @(posedge clk) begin
    stored_q          <= stored;
    digit_q           <= binary ? RESIDUE_BITS'(word) : stored_q;
    matrix_row_q      <= matrix_row;
    extract_element_q <= element_q;
  end

  cp_delay #(.CYCLES(2)) u_binary (.clk, .in(job.binary), .out(binary));
  cp_delay #(.CYCLES(3)) u_extracting (.clk, .in(job.extract), .out(extract));
  cp_valid_delay #(.CYCLES(5)) u_add (.clk, .rst, .in(valid), .out(add));
  cp_delay #(.CYCLES(5)) u_fresh (.clk, .in(job.fresh && step == '0), .out(fresh));
  cp_delay #(.CYCLES(6)) u_keep (.clk, .in(valid && ending), .out(keep));

  // Cycles 4 to 7: the lanes.
  logic [LANES*SUM_BITS-1:0] sums;

  for (genvar i = 0; i < LANES; i++) begin : g_lane
    cp_rns_lean_pkg::residue_t coefficient;
    if (i >= 1 && i <= BLOCK) begin : g_extracts
      assign coefficient = extract ? RESIDUE_BITS'(extract_row[(i-1)*WORD_BITS+:WORD_BITS])
                                   : matrix_row_q[i*RESIDUE_BITS+:RESIDUE_BITS];
    end else begin : g_plain
      assign coefficient = matrix_row_q[i*RESIDUE_BITS+:RESIDUE_BITS];
    end
    cp_rns_lean_lane #(.SUM_BITS(SUM_BITS)) u_lane (
        .clk, .digit(digit_q), .coefficient, .add, .fresh, .keep, .sum(sums[i*SUM_BITS+:SUM_BITS])
    );
  end

  cp_rns_lean_select #(.WIDTH(SUM_BITS), .COUNT(LANES)) u_select (.clk, .in(sums), .index(lane), .out(sum));

`ifndef SYNTHESIS
  int reach, reach_q;  // the most that the lanes' sums can have come to, in units of 2^33

  assign reach = (job.fresh && step == '0 ? 0 : reach_q) + (job.binary ? 1 : 2);

  always @(posedge clk) begin
    if (valid) reach_q <= reach;
    if (!rst && valid) begin
      assert (reach <= 2 ** (SUM_BITS - 34)) else $fatal(1, "a sum has more terms than SUM_BITS holds");
      assert (int'(job.row) + int'(step) < ROWS) else $fatal(1, "a job ran past the matrix's last row");
    end
  end
`endif

endmodule
