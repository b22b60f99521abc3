// SPDX-License-Identifier: Apache-2.0
//
// Extended GCD or modular inverse by half-delta divsteps, up to one in every cycle.
//
//     port -> load -> buffers a, b -> ring of STEPS stages -> bezout or inverse -> buffer a -> port
//
// The buffers hand the ring a and b without their common factors of two, in every pass. The results
// return one at a time through buffer a, which puts those factors back into the gcd. All but the ring
// is made of the divstep architecture's modules.
//
// Latency: about (PASSES + 2) * WORDS cycles after the last beat, and 2 passes more for an inverse.
// Reference: Bernstein and Yang, "Fast constant-time gcd computation and modular inversion"; the
// bound on half-delta steps is from the safegcd-bounds project (github.com/sipa/safegcd-bounds).
module cp_xgcd_skew #(
    parameter int BITS          = 1024,
    parameter int WORD          = 32,
    parameter int STEPS         = 8,
    parameter bit CONSTANT_TIME = 1'b1,
    parameter bit INVERSE       = 1'b0,
    parameter bit ODD_MODULUS   = 1'b0,  // with INVERSE: keep one column, and refuse an even b
    localparam int DATA_BITS = (WORD + 7) / 8 * 8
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

  if (BITS < 8 || BITS > 16384 || WORD < 8 || STEPS < 1 || (ODD_MODULUS && !INVERSE)) begin : g_check
    $error("needs 8 <= BITS <= 16384, WORD >= 8, STEPS >= 1, and INVERSE for ODD_MODULUS");
  end

  // So many divsteps bring g to 0 from any 0 <= f, g <= 2^BITS. The ring starts one step early.
  localparam int BOUND = (45907 * BITS + 30179) / 19929;
  localparam int PASSES = BOUND / STEPS + 1;

  // |f|, |g| < 2^BITS. In units of its modulus, u stays in [-1, 2), and w and v in [-2, 2]: the manual
  // has the proof. The last stage gives them times 2^STEPS: BITS + STEPS + 2 bits with the sign.
  localparam int VALUE_WORDS = (BITS + STEPS + 2 + WORD - 1) / WORD;
  localparam int LEAST_WORDS = STEPS > 2 ? STEPS + 1 : 3;  // the control needs 3 cycles a pass
  localparam int WORDS = VALUE_WORDS > LEAST_WORDS ? VALUE_WORDS : LEAST_WORDS;

  // d climbs above 0 only while g is even, so |d| < BITS until g is 0; after that it may wrap.
  localparam int D_BITS = $clog2(BITS) + 1;

  localparam int OPERAND_WORDS = (BITS + WORD - 1) / WORD;
  localparam int RESULT_WORDS = INVERSE ? OPERAND_WORDS : (BITS + 2 + WORD - 1) / WORD;
  localparam int COLUMNS = ODD_MODULUS ? 1 : 2;
  localparam int ADDR_BITS = $clog2(WORDS);
  localparam int SHIFT_BITS = $clog2(WORD);
  localparam int READ_LATENCY = INVERSE ? 1 : 1 + 2 * ((SHIFT_BITS + 1) / 2);  // of a buffer

  logic loaded, stop, tail, head, fresh, loading, searching, copying, sending, will_copy, will_send;
  logic out_ready, out_valid, out_last, finished, clear;
  logic [1:0] which;

  cp_xgcd_divstep_control #(
      .WORDS(WORDS), .PASSES(PASSES), .READ_LATENCY(READ_LATENCY), .RESULT_WORDS(RESULT_WORDS),
      .INVERSE(INVERSE)
  ) u_control (.*);

  assign clear = rst || finished;

  // ---- Operands ----

  logic [WORD-1:0] word, a, b, result;
  logic [ADDR_BITS-1:0] twos_word, a_word;
  logic [SHIFT_BITS-1:0] twos_bit, a_bit;
  logic [2:0] load_status, status;
  logic write_a, write_b, b_odd, shifts_gcd, unused_padding;

  assign unused_padding = ^s_axis_tdata;

  cp_xgcd_divstep_load #(
      .BITS(BITS), .WORD(WORD), .ADDR_BITS(ADDR_BITS), .INVERSE(INVERSE), .ODD_MODULUS(ODD_MODULUS)
  ) u_load (
      .clk, .rst, .clear, .s_data(s_axis_tdata[WORD-1:0]), .s_valid(s_axis_tvalid), .s_ready(s_axis_tready),
      .s_last(s_axis_tlast), .word, .write_a, .write_b, .loaded, .status(load_status), .twos_word,
      .twos_bit, .b_odd
  );

  // The gcd gets its whole words of zeros back by being written from twos_word on, and its
  // twos_bit further zeros by being read from that far below word 0.
  assign shifts_gcd = copying && which == '0 && twos_bit != '0;
  assign a_word = clear ? '0 : shifts_gcd ? ADDR_BITS'(WORDS - 1) : !copying && which == '0 ? twos_word : '0;
  assign a_bit  = shifts_gcd ? SHIFT_BITS'(WORD) - twos_bit : copying ? '0 : twos_bit;

  cp_xgcd_divstep_buffer #(
      .WORD(WORD), .WORDS(WORDS), .OPERAND_WORDS(OPERAND_WORDS), .ROTATE(!INVERSE)
  ) u_a (
      .clk, .seek(clear || loaded || will_copy || will_send), .seek_word(a_word), .seek_bit(a_bit),
      .advance(loading ? write_a : !sending || out_ready), .write(write_a || copying),
      .in(write_a ? word : result), .operand(INVERSE || !sending), .out(a)
  );

  cp_xgcd_divstep_buffer #(
      .WORD(WORD), .WORDS(WORDS), .OPERAND_WORDS(OPERAND_WORDS), .ROTATE(!INVERSE)
  ) u_b (
      .clk, .seek(clear || loaded), .seek_word(clear ? '0 : twos_word), .seek_bit(twos_bit),
      .advance(!loading || write_b), .write(write_b), .in(word), .operand(1'b1), .out(b)
  );

  // ---- Divsteps ----

  logic [WORD-1:0] f, g, modulus;
  logic [COLUMNS-1:0][WORD-1:0] u;

  cp_xgcd_skew_ring #(
      .WORD(WORD), .WORDS(WORDS), .STEPS(STEPS), .COLUMNS(COLUMNS), .D_BITS(D_BITS)
  ) u_ring (.*);

  if (CONSTANT_TIME) begin : g_constant
    logic unused_g;
    assign unused_g = ^{g, head};
    assign stop = 1'b0;
  end else begin : g_variable
    logic g_zero_q;  // in every word of this pass so far
    always_ff @(posedge clk) g_zero_q <= (head || g_zero_q) && g == '0;
    assign stop = load_status != cp_status_pkg::STATUS_OK || g_zero_q;
  end

  // ---- Results ----

  if (INVERSE) begin : g_inverse
    logic exists, unused_u;

    cp_xgcd_divstep_inverse #(.WORD(WORD)) u_inverse (
        .clk, .tail, .head, .search(searching), .f, .u(u[0]), .b(modulus), .result, .exists
    );

    assign unused_u = ^u;
    assign status = load_status != cp_status_pkg::STATUS_OK || exists ? load_status
                                                                      : 3'(cp_status_pkg::STATUS_NO_INVERSE);
  end else begin : g_bezout
    logic unused_search;

    cp_xgcd_divstep_bezout #(.WORD(WORD)) u_bezout (.clk, .tail, .which, .f, .u, .result);

    assign unused_search = ^{searching, modulus};
    assign status = load_status;
  end

  cp_stream_out #(.WIDTH(DATA_BITS)) u_out (
      .clk, .rst, .in_data(DATA_BITS'(a)), .in_valid(out_valid), .in_ready(out_ready), .in_last(out_last),
      .in_status(status), .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

`ifndef SYNTHESIS
  // A refused frame leaves any values in the ring, and the bounds hold for the others.
  logic sound, stepping;
  assign sound    = !rst && load_status == cp_status_pkg::STATUS_OK;
  assign stepping = sound && !searching && !fresh;

  always @(posedge clk) begin
    if (stepping && tail && u_ring.g_entry != '0) begin
      assert (int'($signed(u_ring.d_back)) > -BITS && int'($signed(u_ring.d_back)) < BITS)
      else $fatal(1, "|d| reached BITS before g was 0");
    end
    if (sound && copying) assert (g == '0) else $fatal(1, "g is not 0 after the last pass");
  end

  for (genvar i = 0; i < STEPS; i++) begin : g_stage_bounds
    always @(posedge clk) begin
      if (stepping) assert (!u_ring.g_stage[i].u_stage.u_step.overflows) else $fatal(1, "g +- f overflowed");
      if (stepping && u_ring.g_stage[i].head_in) begin
        assert (u_ring.g_stage[i].u_stage.g_odd == u_ring.g_stage[i].g_in[i])
        else $fatal(1, "the forecast of g's parity is wrong");
        assert (u_ring.g_stage[i].u_stage.g_odd || !u_ring.g_stage[i].u_stage.u_decide.reflected)
        else $fatal(1, "w is reflected while g is even");
      end
    end
    for (genvar c = 0; c < COLUMNS; c++) begin : g_column_bounds
      always @(posedge clk) begin
        if (stepping) begin
          assert (!u_ring.g_stage[i].u_stage.g_column[c].u_column.u_step.overflows)
          else $fatal(1, "v overflowed");
          assert (!u_ring.g_stage[i].u_stage.g_column[c].u_column.u_reflect.overflows)
          else $fatal(1, "m - u overflowed");
        end
        if (stepping && u_ring.g_stage[i].head_in && u_ring.g_stage[i].u_stage.g_odd) begin
          assert (u_ring.g_stage[i].w_in[c][i] == u_ring.g_stage[i].v_in[c][i]) else $fatal(1, "v +- w is odd");
        end
      end
    end
  end

  if (INVERSE) begin : g_inverse_bounds
    always @(posedge clk) begin
      if (!rst && copying && status == cp_status_pkg::STATUS_OK) begin
        assert (g_inverse.u_inverse.trial_q != 2'd3) else $fatal(1, "three trials did not find the inverse");
      end
    end
  end
`endif

endmodule
