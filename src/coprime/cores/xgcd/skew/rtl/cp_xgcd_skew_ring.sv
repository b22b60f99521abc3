// SPDX-License-Identifier: Apache-2.0
//
// The ring in which f, g and their coefficients circle, taking STEPS divsteps in each pass.
//
//     a, b --> entry --> stage --> ... --> stage --> queue --> align --+
//               ^   |                                                  |
//               |   +--> f, g, u                                       |
//               +------------------------------------------------------+
//
// Stage i sees every variable times 2^i, and one shift by STEPS undoes that for the next pass. The
// stages hold STEPS of the words and the shift one more. Once g is 0, f and u come round unchanged.
//
// A stage relies on the one before to have prepared w, so the first step must not need it. The ring
// starts one even step early: with g and v doubled, and d = -1.
//
// Latency: WORDS cycles a pass. The outputs are one cycle behind a and b.
module cp_xgcd_skew_ring #(
    parameter int WORD    = 32,
    parameter int WORDS   = 33,  // more than STEPS
    parameter int STEPS   = 8,   // less than WORD
    parameter int COLUMNS = 2,
    parameter int D_BITS  = 11
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic                         tail,     // the last word is on the outputs; word 0 on a and b
    input  logic                         fresh,    // start from a and b, dropping what comes round
    input  logic                         b_odd,    // start with f = b, else with f = a
    input  logic [   WORD-1:0]           a,        // repeated in every pass
    input  logic [   WORD-1:0]           b,
    output logic [   WORD-1:0]           f,
    output logic [   WORD-1:0]           g,
    output logic [COLUMNS-1:0][WORD-1:0] u,        // while g is even
    output logic [   WORD-1:0]           modulus   // b, in step with f
);

  localparam int VARIABLES = 2 + 2 * COLUMNS;

  logic [COLUMNS-1:0][WORD-1:0] w_entry, v_entry, m_entry, w_back, v_back;
  logic [WORD-1:0] f_entry, g_entry, f_back, g_back, other;
  logic [D_BITS-1:0] d_back;
  logic [4:0] forecast_back;
  logic other_top_q;

  // ---- Entry ----

  assign other   = b_odd ? a : b;
  assign f_entry = !fresh ? f_back : b_odd ? b : a;
  assign g_entry = !fresh ? g_back : {other[WORD-2:0], other_top_q && !tail};

  // a has the coefficients (1, 0), and b has (0, -1).
  for (genvar c = 0; c < COLUMNS; c++) begin : g_column
    logic [WORD-1:0] unit, twice;
    logic in_f;

    assign unit  = c == 0 ? WORD'(tail) : '1;
    assign twice = c == 0 ? WORD'({tail, 1'b0}) : ~(WORD'(tail));
    assign in_f  = b_odd == (c == 1);

    assign w_entry[c] = !fresh ? w_back[c] : in_f ? unit : '0;
    assign v_entry[c] = !fresh ? v_back[c] : in_f ? '0 : twice;
    assign m_entry[c] = c == 0 ? b : a;
  end

  always_ff @(posedge clk) begin
    other_top_q <= other[WORD-1];
    f           <= f_entry;
    g           <= g_entry;
    u           <= w_entry;
    modulus     <= b;
  end

  // ---- Stages ----

  for (genvar i = 0; i < STEPS; i++) begin : g_stage
    logic head_in, head_out, f1, g1, m1, w1, v1;
    logic [4:0] forecast_in, forecast_out;
    logic [D_BITS-1:0] d_in, d_out;
    logic [WORD-1:0] f_in, g_in, f_out, g_out;
    logic [COLUMNS-1:0][WORD-1:0] w_in, v_in, m_in, w_out, v_out, m_out;

    if (i == 0) begin : g_first
      assign head_in     = tail;
      assign d_in        = fresh ? '1 : d_back;
      assign forecast_in = fresh ? '0 : forecast_back;
      assign f_in        = f_entry;
      assign g_in        = g_entry;
      assign w_in        = w_entry;
      assign v_in        = v_entry;
      assign m_in        = m_entry;
    end else begin : g_next
      assign head_in     = g_stage[i-1].head_out;
      assign d_in        = g_stage[i-1].d_out;
      assign forecast_in = g_stage[i-1].forecast_out;
      assign f_in        = g_stage[i-1].f_out;
      assign g_in        = g_stage[i-1].g_out;
      assign w_in        = g_stage[i-1].w_out;
      assign v_in        = g_stage[i-1].v_out;
      assign m_in        = g_stage[i-1].m_out;
    end

    // The column whose modulus is odd decides. As g = v[0]*a - v[1]*b, if a sum is even there and
    // in g, it is even in the other column too.
    assign f1 = f_in[i+1];
    assign g1 = g_in[i+1];
    assign m1 = b_odd ? m_in[0][i+1] : m_in[COLUMNS-1][i+1];
    assign w1 = b_odd ? w_in[0][i+1] : w_in[COLUMNS-1][i+1];
    assign v1 = b_odd ? v_in[0][i+1] : v_in[COLUMNS-1][i+1];

    cp_xgcd_skew_stage #(.WORD(WORD), .COLUMNS(COLUMNS), .D_BITS(D_BITS)) u_stage (.*);
  end

  // ---- The way back ----

  logic [VARIABLES-1:0][WORD-1:0] scaled, queued, aligned;
  logic head_queued, unused_moduli;

  assign unused_moduli = ^g_stage[STEPS-1].m_out;
  assign d_back        = g_stage[STEPS-1].d_out;
  assign forecast_back = g_stage[STEPS-1].forecast_out;
  assign scaled = {
    g_stage[STEPS-1].f_out, g_stage[STEPS-1].g_out, g_stage[STEPS-1].w_out, g_stage[STEPS-1].v_out
  };

  cp_xgcd_divstep_queue #(.WIDTH(VARIABLES * WORD + 1), .CYCLES(WORDS - STEPS - 1)) u_queue (
      .clk, .rst, .in({g_stage[STEPS-1].head_out, scaled}), .out({head_queued, queued})
  );

  for (genvar k = 0; k < VARIABLES; k++) begin : g_variable
    cp_xgcd_skew_align #(.WORD(WORD), .SHIFT(STEPS)) u_align (
        .clk, .head(head_queued), .in(queued[k]), .out(aligned[k])
    );
  end

  assign {f_back, g_back, w_back, v_back} = aligned;

`ifndef SYNTHESIS
  if (WORDS <= STEPS || WORD <= STEPS || COLUMNS < 1 || COLUMNS > 2) begin : g_check
    $error("cp_xgcd_skew_ring needs WORDS > STEPS, WORD > STEPS, and one or two COLUMNS");
  end
`endif

endmodule
