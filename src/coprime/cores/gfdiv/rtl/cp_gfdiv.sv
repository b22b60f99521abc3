// SPDX-License-Identifier: Apache-2.0
//
// r = a / b in GF(2^M), polynomial basis, in constant time.
//
// Method: the binary algorithm of Meurice de Dormale and Quisquater, "Novel iterative digit-serial
// modular division over GF(2^m)". From U, V, R, S = b, p, a, 0, each of 2M-1 steps does the same
// swap, addition and halving to (U, V) and, modulo p, to (R, S). That keeps U a = R b and V a = S b,
// so S is the quotient once V is 1. DIGIT steps make one 2x2 matrix of short polynomials, which is
// worked out in one cycle and applied at full width in the next.
//
//   b, p --> cp_gfdiv_gcd (U, V) --matrix--> cp_gfdiv_quotient (R, S) --> r
//                                      a, p ---^
//
// Frames: p (only if RUNTIME_TERMS > 0), a and b, one beat each; then one beat of r.
// Latency: ceil((2M-1) / DIGIT) + 3 cycles from b to r.
module cp_gfdiv #(
    parameter int M = 8,
    parameter logic [M:0] POLY = 9'h11b,  // p, irreducible; bit i is the coefficient of x^i
    parameter int DIGIT = 1,  // steps in a cycle
    parameter int RUNTIME_TERMS = 0,  // how many low coefficients of p come from the frame
    localparam int DATA_BITS = (M + 7) / 8 * 8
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

  if (M < 2 || !POLY[M] || !POLY[0]) begin : g_check_poly
    $error("cp_gfdiv needs a POLY of degree M, at least 2, with a constant term");
  end
  if (DIGIT < 1 || RUNTIME_TERMS < 0 || RUNTIME_TERMS > M) begin : g_check_sizes
    $error("cp_gfdiv needs a DIGIT of at least 1, and RUNTIME_TERMS from 0 to M");
  end

  logic at_poly, bad_beat, applying, keep_a, nonzero, coprime, port_free, send, spoiled, swapped;
  logic [2:0] status;
  logic [M:0] poly;
  logic [M-1:0] quotient;
  logic [DIGIT-1:0] uu, uv;
  logic [DIGIT:1] vu, vv;

  if (RUNTIME_TERMS > 0) begin : g_loadable
    logic [RUNTIME_TERMS-1:0] terms_q;
    always_ff @(posedge clk) if (at_poly) terms_q <= s_axis_tdata[RUNTIME_TERMS-1:0];
    // A constant term of 0 is reported through bad_beat, so the datapath may take it to be 1.
    assign poly = {POLY[M:RUNTIME_TERMS], terms_q | RUNTIME_TERMS'(1)};
  end else begin : g_fixed
    assign poly = POLY;
  end

  assign bad_beat = at_poly ? !s_axis_tdata[0] : s_axis_tdata != DATA_BITS'(s_axis_tdata[M-1:0]);

  cp_gfdiv_control #(
      .ITERATIONS((2 * M - 1 + DIGIT - 1) / DIGIT),
      .LOADABLE  (RUNTIME_TERMS > 0)
  ) u_control (
      .clk, .rst, .s_axis_tvalid, .s_axis_tready, .s_axis_tlast, .bad_beat, .at_poly,
      .applying, .keep_a, .nonzero, .coprime, .port_free, .send, .spoiled, .status
  );

  cp_gfdiv_gcd #(.M(M), .DIGIT(DIGIT)) u_gcd (
      .clk, .load(s_axis_tready), .b(s_axis_tdata[M-1:0]), .poly,
      .uu, .uv, .vu, .vv, .swapped, .nonzero, .coprime
  );

  cp_gfdiv_quotient #(.M(M), .DIGIT(DIGIT)) u_quotient (
      .clk, .applying, .keep_a, .a(s_axis_tdata[M-1:0]), .poly,
      .uu, .uv, .vu, .vv, .swapped, .quotient
  );

  // Not cp_stream_out: its enables follow m_axis_tready through logic, which across M bits would set
  // the clock. A division is long enough to ask a cycle early whether the port is free.
  assign port_free    = !m_axis_tvalid || m_axis_tready;
  assign m_axis_tlast = 1'b1;

  always_ff @(posedge clk) begin
    if (rst || (send && spoiled)) m_axis_tdata <= '0;
    else if (send) m_axis_tdata <= DATA_BITS'(quotient);
    if (send) m_axis_tuser <= status;
    m_axis_tvalid <= !rst && (send || !port_free);
  end

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && applying) begin
      assert (u_quotient.u_reduce_r.unused_zeros == '0) else $fatal(1, "the division of R by x is not exact");
      assert (u_quotient.u_reduce_s.unused_zeros == '0) else $fatal(1, "the division of S by x is not exact");
    end
    if (!rst && send) begin
      assert (!m_axis_tvalid) else $fatal(1, "a result replaced one that was not taken");
      if (status != cp_status_pkg::STATUS_OK && !spoiled) begin
        assert (quotient == '0) else $fatal(1, "a failed division has a quotient");
      end
    end
  end
`endif

endmodule
