// SPDX-License-Identifier: Apache-2.0
//
// Holds delta, which decides the swaps, so that no comparison or carry chain lies before a decision.
//
// A cycle's DIGIT steps depend on delta's exact value only when it is near zero. So the near part
// is a thermometer code, and whole cycles spent far from zero are tallied in a binary counter:
//
//   delta = near - DIGIT * far   while near < 0,      delta = near + DIGIT * far   otherwise.
//
// - A cycle that starts with near < -DIGIT and only shifts leaves `near` alone and adds 1 to `far`.
// - A swap turns -delta into delta-1, which turns `near` over in the same way and keeps `far`.
// - Then, while far > 0, no step can swap: `near` waits, and each cycle takes 1 from `far`.
//
// Between cycles, near >= -2 DIGIT. Within one it may fall by DIGIT-1 more before a swap, so it stays
// within [-3 DIGIT + 1, 3 DIGIT - 2]. While U != 0, delta >= -M, so far < M / DIGIT; once U = 0 `near`
// stays negative and `far` may wrap unseen.
module cp_gfdiv_delta #(
    parameter int M = 8,
    parameter int DIGIT = 1,
    localparam int ZERO = 3 * DIGIT
) (
    input  logic            clk,
    input  logic            load,         // delta = -1
    input  logic            only_shifts,  // U is even in all of this cycle's steps
    output logic [2*ZERO:0] below,        // bit ZERO + n: near < n
    input  logic [2*ZERO:0] below_d       // the same after this cycle's steps
);

  localparam int FAR_BITS = $clog2(M / DIGIT + 1) + 1;

  logic [2*ZERO:0] near, near_q;
  logic [FAR_BITS-1:0] far_less_1_q;  // far - 1, so that its sign says far == 0
  logic leaving, returning;
  logic leaving_q;  // `far` may rise a cycle late: a swap must come before it is read

  assign leaving   = near[ZERO-DIGIT] && only_shifts;
  assign returning = !near[ZERO] && !far_less_1_q[FAR_BITS-1];
  assign below     = returning ? '0 : near;

  // Every step changes delta's parity. With an even DIGIT a cycle therefore starts on an odd delta,
  // and every second bit of the code repeats its neighbour. Synthesis drops the bits not read here.
  for (genvar i = 0; i <= 2 * ZERO; i++) begin : g_near
    localparam int SOURCE = DIGIT % 2 == 0 ? i - i % 2 : i;
    localparam int N = SOURCE - ZERO;
    assign near[i] = N >= 3 * DIGIT - 1 || (N > -2 * DIGIT && near_q[SOURCE]);
  end

  always_ff @(posedge clk) begin
    if (load) near_q <= {{(ZERO + 1) {1'b1}}, {ZERO{1'b0}}};
    else if (!leaving && !returning) near_q <= below_d;
  end

  always_ff @(posedge clk) begin
    leaving_q <= leaving && !load;
    if (load) far_less_1_q <= '1;
    else if (leaving_q || returning) far_less_1_q <= far_less_1_q + (leaving_q ? FAR_BITS'(1) : '1);
  end

`ifndef SYNTHESIS
  bit loaded;  // until the first load, the registers hold anything
  always @(posedge clk) if (load) loaded <= 1'b1;

  always @(posedge clk) begin
    if (loaded && !load && !leaving && !returning) begin
      assert (!below_d[ZERO-2*DIGIT] && below_d[ZERO+3*DIGIT-1]) else $fatal(1, "near left its range");
    end
    if (loaded && !load && !only_shifts) begin
      assert (far_less_1_q == '1 || int'(far_less_1_q) < M / DIGIT) else $fatal(1, "far passed M / DIGIT");
    end
  end
`endif

endmodule
