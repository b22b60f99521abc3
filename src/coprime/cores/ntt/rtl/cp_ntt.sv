// SPDX-License-Identifier: Apache-2.0
//
// Number-theoretic transforms and matrix-vector products modulo Q and x^N + 1 or x^N - 1, with the
// values and the order of FIPS 203 and 204.
//
//                 +--------------------------------------------------------+
//                 v        u, v              x                             |
//               banks ------------> adders ----> multiply ----> adders ----+----> queue -> m_axis
//   s_axis, twiddle ROM --> factors ------------^   y
//
// Every command is a list of passes of LANES such lanes over the memory; cp_ntt_sequencer gives the
// lists. The matrix is used as it arrives. No result leaves before the frame has ended, and the next
// frame is accepted once the result has left.
//
// Latency: N / LANES cycles for each polynomial that comes, goes or is multiplied, and half as many for
// each stage of each transform, whatever the data. An incomplete transform's products take twice as long.
// Reference: NIST FIPS 203, section 4.3, and FIPS 204, sections 7.5 and 7.6.
module cp_ntt #(
    parameter int                       N             = 256,
    parameter int                       WIDTH         = 12,    // the bits of Q
    parameter logic [        WIDTH-1:0] Q             = 12'd3329,
    parameter bit                       CYCLIC        = 1'b0,  // 1: x^N - 1
    parameter bit                       INCOMPLETE    = 1'b1,  // 1: the transform stops at quadratics
    parameter int                       LANES         = 2,
    parameter int                       FIELD_BITS    = 16,
    parameter int                       MAX_ROWS      = 5,
    parameter int                       MAX_COLUMNS   = 4,
    parameter int                       X_LIMB        = 24,    // these six: see cp_ntt_multiply
    parameter int                       Y_LIMB        = 17,
    parameter bit                       TABLES        = 1'b1,
    parameter int                       DIGIT         = 4,
    parameter int                       ROUNDS        = 3,
    parameter int                       TERMS         = 1,
    parameter logic [      4*WIDTH-1:0] SCALES        = '0,    // these three: see cp_ntt_twiddles
    parameter logic [2*LANES*WIDTH-1:0] EARLY         = '0,
    parameter bit                       TWIDDLE_BLOCK = 1'b0,
    parameter ROM_PREFIX = ""
) (
    input  logic                        clk,
    input  logic                        rst,
    input  logic [LANES*FIELD_BITS-1:0] s_axis_tdata,
    input  logic                        s_axis_tvalid,
    output logic                        s_axis_tready,
    input  logic                        s_axis_tlast,
    output logic [LANES*FIELD_BITS-1:0] m_axis_tdata,
    output logic                        m_axis_tvalid,
    input  logic                        m_axis_tready,
    output logic                        m_axis_tlast,
    output logic [                 2:0] m_axis_tuser
);

  import cp_ntt_pkg::*;

  localparam int STAGES = $clog2(N);
  localparam int LINES = N / LANES;

  // A page has a slot for each row or column, and an incomplete transform's sums need two more.
  localparam int ROW_SLOTS = INCOMPLETE ? MAX_ROWS + 2 : MAX_ROWS;
  localparam int SLOTS = ROW_SLOTS > MAX_COLUMNS ? ROW_SLOTS : MAX_COLUMNS;
  localparam int SLOT_BITS = SLOTS > 1 ? $clog2(SLOTS) : 1;
  localparam int ADDR_BITS = $clog2(SLOTS * LINES);

  localparam int PRODUCT_CYCLES = 1 + (WIDTH + X_LIMB - 1) / X_LIMB + (WIDTH + Y_LIMB - 1) / Y_LIMB;
  localparam int MULTIPLY_CYCLES = PRODUCT_CYCLES + ROUNDS * TERMS + 1;
  localparam int LATENCY = MULTIPLY_CYCLES + 7;  // from a step to its results: 3 to read, and 4 to add

  if (N < 4 || N != 2 ** STAGES || LANES != 2 ** $clog2(LANES) || LINES < 2) begin : g_check_size
    $error("N and LANES must be powers of two, with N at least 4 and LANES at most N/2");
  end
  if (FIELD_BITS < WIDTH || LANES * FIELD_BITS < $bits(header_t)) begin : g_check_port
    $error("A field must hold Q, and a beat the header");
  end
  if (CYCLIC && INCOMPLETE) begin : g_check_ring
    $error("Only x^N + 1 has an incomplete transform");
  end

  pass_e pass;
  logic [$clog2(STAGES)-1:0] stage;
  logic [$clog2(LINES)-1:0] line;
  logic [SLOT_BITS-1:0] row, slot;
  logic issue, page, phase, multiplies, inverts, last_step, is_move, room, bad_frame, bad_operand;

  logic [2*ADDR_BITS-1:0] read_addr, write_addr;
  logic [1:0] write;
  logic read_bank, read_paired, u_is_zero, v_is_one, mix, apart, hold, write_bank, write_paired;
  logic [LANES*WIDTH-1:0] twiddles, u, v, y, result0, result1;

  cp_ntt_sequencer #(
      .STAGES     (STAGES),
      .LINES      (LINES),
      .INCOMPLETE (INCOMPLETE),
      .MAX_ROWS   (MAX_ROWS),
      .MAX_COLUMNS(MAX_COLUMNS),
      .SLOT_BITS  (SLOT_BITS),
      .LATENCY    (LATENCY)
  ) sequencer (
      .header(s_axis_tdata[$bits(header_t)-1:0]),
      .sent  (m_axis_tvalid && m_axis_tready && m_axis_tlast),
      .*
  );

  cp_ntt_decode #(
      .STAGES    (STAGES),
      .LANES     (LANES),
      .LINES     (LINES),
      .INCOMPLETE(INCOMPLETE),
      .SPARE_SLOT(MAX_ROWS),
      .SLOT_BITS (SLOT_BITS),
      .ADDR_BITS (ADDR_BITS),
      .LATENCY   (LATENCY)
  ) decode (.*);

  cp_ntt_twiddles #(
      .WIDTH     (WIDTH),
      .Q         (Q),
      .STAGES    (STAGES),
      .LANES     (LANES),
      .CYCLIC    (CYCLIC),
      .INCOMPLETE(INCOMPLETE),
      .SCALES    (SCALES),
      .EARLY     (EARLY),
      .BLOCK     (TWIDDLE_BLOCK),
      .FILE      ({ROM_PREFIX, "twiddles.mem"})
  ) constants (.*);

  cp_ntt_factors #(
      .WIDTH     (WIDTH),
      .Q         (Q),
      .FIELD_BITS(FIELD_BITS),
      .LANES     (LANES),
      .CYCLIC    (CYCLIC),
      .INCOMPLETE(INCOMPLETE)
  ) factors (
      .accept(s_axis_tvalid && s_axis_tready),
      .*
  );

  cp_ntt_banks #(
      .WIDTH    (WIDTH),
      .Q        (Q),
      .ONE      (SCALES[WIDTH-1:0]),
      .LANES    (LANES),
      .ADDR_BITS(ADDR_BITS)
  ) banks (.*);

  for (genvar lane = 0; lane < LANES; lane++) begin : g_lane
    logic [WIDTH-1:0] x, t;

    cp_ntt_butterfly #(
        .WIDTH          (WIDTH),
        .Q              (Q),
        .MULTIPLY_CYCLES(MULTIPLY_CYCLES)
    ) butterfly (
        .u      (u[lane*WIDTH+:WIDTH]),
        .v      (v[lane*WIDTH+:WIDTH]),
        .result0(result0[lane*WIDTH+:WIDTH]),
        .result1(result1[lane*WIDTH+:WIDTH]),
        .*
    );

    cp_ntt_multiply #(
        .WIDTH (WIDTH),
        .Q     (Q),
        .X_LIMB(X_LIMB),
        .Y_LIMB(Y_LIMB),
        .TABLES(TABLES),
        .DIGIT (DIGIT),
        .ROUNDS(ROUNDS),
        .TERMS (TERMS)
    ) multiply (
        .clk,
        .x,
        .y(y[lane*WIDTH+:WIDTH]),
        .r(t)
    );
  end

  logic book;

  assign book = issue && pass == PASS_UNLOAD;

  cp_ntt_unload #(
      .WIDTH     (WIDTH),
      .FIELD_BITS(FIELD_BITS),
      .LANES     (LANES),
      .LATENCY   (LATENCY)
  ) unload (
      .last   (last_step),
      .results(result0),
      .*
  );

endmodule
