// SPDX-License-Identifier: Apache-2.0
//
// Word-serial extended GCD or modular inverse by the two-bit plus-minus method.
//
// Reference: Coulon, Bao and Xie, "FELIX (XGCD for FALCON): FPGA-based Scalable and Lightweight
// Accelerator for Large Integer Extended GCD". Unlike the paper's, this core takes even and zero
// operands, and in constant time allows for 2 BITS - 1 steps, which (1, 2^BITS - 1) needs.
//
// A pass streams the variables through three pipelines and retires one step. Passes follow each other
// without a gap. cp_xgcd_felix_pkg describes a pass, and cp_xgcd_felix_planner their order.
//
// Frames: a then b in; gcd, x and y out, or r alone; each least significant word first.
//
// Latency: WORDS + 1 + PASSES * PASS_CYCLES cycles from the first beat of b to the first result beat.
// In variable time the passes number about 1.17, 0.90, 0.80 or 0.75 BITS for radix 4, 8, 16 or 32.
module cp_xgcd_felix #(
    parameter int BITS = 1024,
    parameter int WORD = 32,
    parameter int MAX_SHIFT = 2,  // log2 of the radix
    parameter bit CONSTANT_TIME = 1'b1,
    parameter bit INVERSE = 1'b0,
    localparam int DATA_BITS = 8 * ((WORD + 7) / 8)
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic [DATA_BITS-1:0] s_axis_tdata,
    input  logic                 s_axis_tvalid,
    output logic                 s_axis_tready,
    input  logic                 s_axis_tlast,
    output logic [DATA_BITS-1:0] m_axis_tdata,
    output logic                 m_axis_tvalid,
    input  logic                 m_axis_tready,
    output logic                 m_axis_tlast,
    output logic [          2:0] m_axis_tuser
);

  localparam int WORDS = (BITS + WORD - 1) / WORD;
  localparam int ADDR_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam int LAST_WORD_BITS = BITS - (WORDS - 1) * WORD;
  localparam logic [WORD-1:0] LAST_WORD_MASK = {WORD{1'b1}} >> (WORD - LAST_WORD_BITS);
  localparam int RESULT_WORDS = INVERSE ? WORDS : (BITS + 2 + WORD - 1) / WORD;
  localparam int MIN_PASS_CYCLES = cp_xgcd_felix_pkg::min_pass_cycles(MAX_SHIFT);
  localparam int PASS_CYCLES = WORDS > MIN_PASS_CYCLES ? WORDS : MIN_PASS_CYCLES;
  localparam int STEPS = INVERSE ? 2 * BITS - 1 : 2 * BITS;  // see cp_xgcd_felix_planner
  localparam int PASSES = 1 + STEPS + cp_xgcd_felix_pkg::closing_passes();
  localparam int COUNT_BITS = $clog2(PASSES + 1);

  if (BITS < 8 || WORD < 8 || MAX_SHIFT < 2 || MAX_SHIFT > 5) begin : g_check
    $error("cp_xgcd_felix needs BITS >= 8, WORD >= 8 and MAX_SHIFT from 2 to 5");
  end

  logic store, frame_done, frame_bad, bad_frame_q, bad_operand_q, no_inverse_q;
  logic [$clog2(2*WORDS)-1:0] unused_beat;
  logic [DATA_BITS-1:0] unused_padding;

  logic loading, running, sending, first, last, beyond, pass_end, finished, send_ready, send_last;
  logic [1:0] part;
  logic [ADDR_BITS-1:0] addr;
  logic [COUNT_BITS-1:0] passes_left;
  cp_xgcd_felix_pkg::step_t planned, step;
  logic to_a, to_b, rebase;

  logic [WORD-1:0] gcd_word, send_word;
  logic [2*WORD-1:0] bases, coefficient_words;
  logic [MAX_SHIFT-1:0] a_low, b_low;
  logic [1:0] a0_low, b0_low, zero, value_negative;
  logic [3:0] coefficient_negative;
  logic b_one, b0_zero, b0_one, send_negative, unused_m_negative;
  logic [2:0] status;

  // ---- Input ----

  assign s_axis_tready  = loading;
  assign unused_padding = s_axis_tdata;  // only the bits above WORD are not used

  cp_frame_in #(
      .BEATS(2 * WORDS)
  ) u_frame (
      .clk,
      .rst,
      .accept(s_axis_tvalid && s_axis_tready),
      .last  (s_axis_tlast),
      .index (unused_beat),
      .store,
      .done  (frame_done),
      .bad   (frame_bad)
  );

  always_ff @(posedge clk) begin
    if (frame_done) bad_frame_q <= frame_bad;

    if (rst || (sending && send_ready && send_last)) bad_operand_q <= 1'b0;
    else if (store && last && (s_axis_tdata[WORD-1:0] & ~LAST_WORD_MASK) != '0) bad_operand_q <= 1'b1;
  end

  // ---- Control ----

  cp_xgcd_felix_sequencer #(
      .WORDS        (WORDS),
      .PASS_CYCLES  (PASS_CYCLES),
      .RESULT_WORDS (RESULT_WORDS),
      .RESULTS      (INVERSE ? 1 : 3),
      .CONSTANT_TIME(CONSTANT_TIME),
      .PASSES       (PASSES)
  ) u_sequencer (
      .stop(finished || bad_frame_q || bad_operand_q),
      .*
  );

  cp_xgcd_felix_planner #(
      .BITS         (BITS),
      .MAX_SHIFT    (MAX_SHIFT),
      .CONSTANT_TIME(CONSTANT_TIME),
      .INVERSE      (INVERSE),
      .COUNT_BITS   (COUNT_BITS)
  ) u_planner (
      .clear               (rst || !running),
      .coefficient_negative(coefficient_negative[1:0]),
      .step                (planned),
      .*
  );

  // Loading is a pass that reads no row and adds the input instead. As every variable is written then,
  // and writes keep their order, the datapath needs no reset.
  assign to_a   = (store && !part[0]) || (running && !beyond && planned.to_a);
  assign to_b   = (store && part[0]) || (running && !beyond && planned.to_b);
  assign rebase = loading || planned.rebase;

  always_comb begin
    step        = planned;
    step.to_a   = to_a;
    step.to_b   = to_b;
    step.rebase = rebase;
  end

  // ---- Datapath ----

  cp_xgcd_felix_values #(
      .WORD     (WORD),
      .WORDS    (WORDS),
      .MAX_SHIFT(MAX_SHIFT)
  ) u_values (
      .load     (store),
      .load_word(s_axis_tdata[WORD-1:0]),
      .stored   (gcd_word),
      .negative (value_negative),
      .*
  );

  cp_xgcd_felix_coefficients #(
      .WORD     (WORD),
      .WORDS    (WORDS),
      .MAX_SHIFT(MAX_SHIFT)
  ) u_coefficients (
      .stored  (coefficient_words),
      .negative(coefficient_negative),
      .*
  );

  // ---- Output: row b, with a word of sign bits where a result is longer than an operand ----

  always_ff @(posedge clk) begin
    no_inverse_q <= INVERSE && !b0_one && (!b_one || b0_zero || !(a0_low[0] || b0_low[0]));
  end

  assign status = bad_frame_q   ? cp_status_pkg::STATUS_BAD_FRAME :
                  bad_operand_q ? cp_status_pkg::STATUS_BAD_OPERAND :
                  no_inverse_q  ? cp_status_pkg::STATUS_NO_INVERSE : cp_status_pkg::STATUS_OK;

  assign unused_m_negative = coefficient_negative[2];
  assign send_negative = part[1] ? coefficient_negative[3] : part[0] && coefficient_negative[1];
  assign send_word = RESULT_WORDS > WORDS && beyond ? {WORD{send_negative}} :
                     INVERSE || part[0] ? coefficient_words[0+:WORD] :
                     part[1] ? coefficient_words[WORD+:WORD] : gcd_word;

  cp_stream_out #(
      .WIDTH(DATA_BITS)
  ) u_out (
      .in_data  (DATA_BITS'(send_word)),
      .in_valid (sending),
      .in_ready (send_ready),
      .in_last  (send_last),
      .in_status(status),
      .*
  );

`ifndef SYNTHESIS
  // A refused frame leaves any values in memory, and the idle first pass still writes what was loaded.
  // The coefficients mean nothing while a0 and b0 are both even.
  logic sound, odd_base, flags_due;
  logic signed [$clog2(BITS):0] balance_before;  // after the pass that `zero` describes with flags_due

  assign sound     = !rst && running && !bad_frame_q && !bad_operand_q && int'(passes_left) != PASSES - 1;
  assign odd_base  = a0_low[0] || b0_low[0];
  assign flags_due = u_sequencer.index_q == 3;

  always @(posedge clk) begin
    if (first) balance_before <= u_planner.balance_q;
    if (sound) begin
      assert (!u_values.u_column.overflows) else $fatal(1, "a or b outgrew its words");
      assert (!u_values.u_column.inexact) else $fatal(1, "a shift of a or b dropped a one");
    end
    if (sound && flags_due && zero == 2'b00) begin
      assert (!u_planner.copying) else $fatal(1, "neither a nor b is 0 after the last step");
      if (u_planner.reducing) begin
        assert (int'(balance_before) > -BITS && int'(balance_before) < BITS)
        else $fatal(1, "the balance reached BITS");
      end
    end
  end

  for (genvar i = 0; i < (INVERSE ? 1 : 2); i++) begin : g_coefficient_bounds
    always @(posedge clk) begin
      if (sound && odd_base) begin
        assert (!u_coefficients.g_column[i].u_column.overflows)
        else $fatal(1, "a coefficient outgrew its words");
        assert (!u_coefficients.g_column[i].u_column.inexact)
        else $fatal(1, "a shift of a coefficient dropped a one");
      end
    end
  end
`endif

endmodule
