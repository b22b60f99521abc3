// SPDX-License-Identifier: Apache-2.0
//
// The ring in which f, g and their coefficients circle, taking STEPS divsteps in each pass.
//
//     a, b --> entry register --> stage --> ... --> stage --> queue --+
//                ^      |                                             |
//                |      +--> f, g, u                                  |
//                +----------------------------------------------------+
//
// The ring is exactly as long as an integer, so every stage works in every cycle, and the stages'
// own registers hold 2*STEPS of the words. It never stops: once g is 0, f and u come round unchanged.
//
// Latency: WORDS cycles a pass. The outputs are the entry register, one cycle behind a and b.
module cp_xgcd_divstep_ring #(
    parameter int WORD    = 32,
    parameter int WORDS   = 33,  // at least 2*STEPS + 1
    parameter int STEPS   = 8,
    parameter int COLUMNS = 2,
    parameter int D_BITS  = 11
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic                         tail,     // the last word is on the outputs; word 0 on a and b
    input  logic                         head,     // `tail`, a cycle later
    input  logic                         fresh,    // start from a and b, dropping what comes round
    input  logic                         b_odd,    // start with f = b, else with f = a
    input  logic [   WORD-1:0]           a,        // repeated in every pass
    input  logic [   WORD-1:0]           b,
    output logic [   WORD-1:0]           f,
    output logic [   WORD-1:0]           g,
    output logic [COLUMNS-1:0][WORD-1:0] u,
    output logic [   WORD-1:0]           modulus   // b, in step with f
);

  logic [COLUMNS-1:0][WORD-1:0] v, half, u_back, v_back;
  logic [WORD-1:0] f_back, g_back;
  logic [D_BITS-1:0] d_q, d_back;

  // ---- Entry ----

  always_ff @(posedge clk) begin
    d_q     <= fresh ? '0 : d_back;
    f       <= !fresh ? f_back : b_odd ? b : a;
    g       <= !fresh ? g_back : b_odd ? a : b;
    modulus <= b;
  end

  // a has the coefficients (1, 0), and b has (0, -1).
  for (genvar c = 0; c < COLUMNS; c++) begin : g_column
    logic [WORD-1:0] unit, u_q, v_q;
    logic in_f;

    assign unit = c == 0 ? WORD'(tail) : '1;
    assign in_f = b_odd == (c == 1);

    always_ff @(posedge clk) begin
      u_q <= !fresh ? u_back[c] : in_f ? unit : '0;
      v_q <= !fresh ? v_back[c] : in_f ? '0 : unit;
    end

    assign u[c] = u_q;
    assign v[c] = v_q;
  end

  assign half[0] = {b[0] && !tail, modulus[WORD-1:1]};

  if (COLUMNS == 2) begin : g_second_modulus
    logic [WORD-2:0] a_q;
    always_ff @(posedge clk) a_q <= a[WORD-1:1];
    assign half[1] = {a[0] && !tail, a_q};
  end

  // ---- Stages ----

  for (genvar i = 0; i < STEPS; i++) begin : g_stage
    logic head_in, head_out;
    logic [D_BITS-1:0] d_in, d_out;
    logic [WORD-1:0] f_in, g_in, f_out, g_out;
    logic [COLUMNS-1:0][WORD-1:0] u_in, v_in, half_in, u_out, v_out, half_out;

    if (i == 0) begin : g_first
      assign {head_in, d_in} = {head, d_q};
      assign f_in    = f;
      assign g_in    = g;
      assign u_in    = u;
      assign v_in    = v;
      assign half_in = half;
    end else begin : g_next
      assign {head_in, d_in} = {g_stage[i-1].head_out, g_stage[i-1].d_out};
      assign f_in    = g_stage[i-1].f_out;
      assign g_in    = g_stage[i-1].g_out;
      assign u_in    = g_stage[i-1].u_out;
      assign v_in    = g_stage[i-1].v_out;
      assign half_in = g_stage[i-1].half_out;
    end

    cp_xgcd_divstep_stage #(.WORD(WORD), .COLUMNS(COLUMNS), .D_BITS(D_BITS)) u_stage (.*);
  end

  // ---- The way back ----

  logic unused_end;
  assign unused_end = ^{g_stage[STEPS-1].head_out, g_stage[STEPS-1].half_out};
  assign d_back     = g_stage[STEPS-1].d_out;

  cp_xgcd_divstep_queue #(
      .WIDTH ((2 + 2 * COLUMNS) * WORD),
      .CYCLES(WORDS - 2 * STEPS - 1)
  ) u_queue (
      .clk,
      .rst,
      .in ({g_stage[STEPS-1].f_out, g_stage[STEPS-1].g_out, g_stage[STEPS-1].u_out, g_stage[STEPS-1].v_out}),
      .out({f_back, g_back, u_back, v_back})
  );

`ifndef SYNTHESIS
  if (WORDS < 2 * STEPS + 1 || COLUMNS < 1 || COLUMNS > 2) begin : g_check
    $error("cp_xgcd_divstep_ring needs WORDS > 2 STEPS, and one or two COLUMNS");
  end
`endif

endmodule
