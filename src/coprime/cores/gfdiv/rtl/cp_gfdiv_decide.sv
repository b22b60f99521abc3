// SPDX-License-Identifier: Apache-2.0
//
// Takes DIGIT steps on the low DIGIT bits of U and V, and registers their matrix and what is left of
// those bits. For large digits this chain of steps sets the clock.
//
// Latency: 1 cycle. cp_gfdiv_gcd describes the ports.
module cp_gfdiv_decide #(
    parameter int M = 8,
    parameter int DIGIT = 1
) (
    input  logic             clk,
    input  logic             load,
    input  logic [DIGIT-1:0] poly_low,
    input  logic [DIGIT-1:0] u_low,
    input  logic [DIGIT-1:0] v_low,
    output logic [DIGIT-1:0] u_carry,
    output logic [DIGIT-1:0] v_carry,
    output logic [DIGIT-1:0] uu,
    output logic [DIGIT-1:0] uv,
    output logic [  DIGIT:1] vu,
    output logic [  DIGIT:1] vv,
    output logic             swapped,
    output logic             nonzero,
    output logic             coprime
);

  localparam int ZERO = 3 * DIGIT;  // below[ZERO + n] says that delta < n
  localparam int SURPLUS = (DIGIT - (2 * M - 1) % DIGIT) % DIGIT;  // steps beyond 2M-1

  logic [2*ZERO:0] below;
  logic [DIGIT-1:0] uu_q, swaps;
  logic [DIGIT:1] vu_q, vv_q;
  logic unused_zeros;

  for (genvar k = 0; k <= DIGIT; k++) begin : g_after  // the state after k steps
    logic [DIGIT-1:0] u, owed, v;
    logic [2*ZERO:0] delta;
    logic [DIGIT:0] m_uu, m_uv, m_vu, m_vv;  // U's row has degree below DIGIT; x divides V's row
    if (k == 0) begin : g_start
      assign {u, owed, v}  = {u_low, DIGIT'(0), v_low | DIGIT'(1)};
      assign delta         = below;
      assign {m_uu, m_uv}  = {(DIGIT + 1)'(1), (DIGIT + 1)'(0)};
      assign {m_vu, m_vv}  = {(DIGIT + 1)'(0), (DIGIT + 1)'(1)};
    end else begin : g_step
      // With an even DIGIT, every cycle starts from an odd delta.
      cp_gfdiv_step #(.DIGIT(DIGIT), .DEFER(DIGIT % 2 == 0 && k % 2 == 1)) u_step (
          .u(g_after[k-1].u), .owed(g_after[k-1].owed), .v(g_after[k-1].v), .below(g_after[k-1].delta),
          .uu(g_after[k-1].m_uu), .uv(g_after[k-1].m_uv), .vu(g_after[k-1].m_vu), .vv(g_after[k-1].m_vv),
          .u_next(u), .owed_next(owed), .v_next(v), .below_next(delta),
          .uu_next(m_uu), .uv_next(m_uv), .vu_next(m_vu), .vv_next(m_vv), .swap(swaps[k-1])
      );
    end
  end

  cp_gfdiv_delta #(.M(M), .DIGIT(DIGIT)) u_delta (
      .clk, .load, .only_shifts(u_low == '0), .below, .below_d(g_after[DIGIT].delta)
  );

  always_ff @(posedge clk) begin
    if (load) begin
      u_carry                <= '0;
      v_carry                <= poly_low;
      {uu_q, uv, vu_q, vv_q} <= '0;
      swapped                <= 1'b0;
      nonzero                <= 1'b0;
    end else begin
      u_carry <= g_after[DIGIT].u;
      v_carry <= g_after[DIGIT].v;
      uu_q    <= g_after[DIGIT].m_uu[DIGIT-1:0];
      uv      <= g_after[DIGIT].m_uv[DIGIT-1:0];
      vu_q    <= g_after[DIGIT].m_vu[DIGIT:1];
      vv_q    <= g_after[DIGIT].m_vv[DIGIT:1];
      swapped <= swaps != '0;
      nonzero <= nonzero || u_low != '0;
    end
  end

  assign unused_zeros = |{
    g_after[DIGIT].owed, g_after[DIGIT].m_uu[DIGIT], g_after[DIGIT].m_uv[DIGIT],
    g_after[DIGIT].m_vu[0], g_after[DIGIT].m_vv[0]
  };

  // Coefficients that are known whenever they are used are made constant, and cost no logic:
  // - uu has the constant term 1, and x^DIGIT is in vv only if there was no swap;
  // - a single step that swaps has V' = U;
  // - two steps start from an odd delta, so the second swaps only if the first just shifted, and V' is
  //   U or U/x. The five matrices that remain are the cases of the paper's Algorithm 2.
  assign uu = uu_q | DIGIT'(1);
  assign vu = DIGIT == 1 ? '1 : vu_q;
  assign vv = DIGIT == 2 ? '0 : vv_q & DIGIT'(2 ** (DIGIT - 1) - 1);

  // delta is (a bound on deg U) - (a bound on deg V). The bounds' sum starts at 2M-1 and falls by one
  // a step, and V's bound ends as the degree of the gcd: delta ends at -SURPLUS - 2 deg gcd.
  assign coprime = !below[ZERO-SURPLUS];

`ifndef SYNTHESIS
  bit loaded;  // until the first load, the registers hold anything
  always @(posedge clk) if (load) loaded <= 1'b1;

  always @(posedge clk) begin
    if (loaded && !load) begin
      assert (!unused_zeros) else $fatal(1, "the matrix has a coefficient that is not kept");
      assert (g_after[DIGIT].m_uu[0]) else $fatal(1, "uu has no constant term");
    end
  end
`endif

endmodule
