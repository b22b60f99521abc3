// SPDX-License-Identifier: Apache-2.0
//
// Fine reduction (Gribok, Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction
// Techniques", section III-C): `in` mod M, for an M of exactly n = MODULUS_BITS bits.
//
// The window t = in >> (n-1) gives K = floor(t * 2^(n-1) / M), and then
//
//     0 <= in - K*M <= (M - 1) + (2^(n-1) - 1) < 2M,
//
// so the result is in - (K+1)*M unless that is negative, and else in - K*M. The last step of the bound
// needs 2^(n-1) <= M: n must be the length of the modulus, not that of the operands.
//
// Word t of {ROM_PREFIX, "fine.mem"} is {-(K+1)*M mod 2^(n+1), -K*M mod 2^(n+1)}.
//
// Latency: 2 + cp_sliced_pkg::sum_cycles(n + 1, 2). One number a cycle.
module cp_modmul_fine #(
    parameter int MODULUS_BITS = 256,
    parameter int WIDTH = 260,
    parameter ROM_PREFIX = ""
) (
    input  logic                    clk,
    input  logic [       WIDTH-1:0] in,
    output logic [MODULUS_BITS-1:0] out
);

  localparam int WINDOW_BITS = WIDTH - MODULUS_BITS + 1;
  localparam int BITS = MODULUS_BITS + 1;  // in - (K+1)*M is in [-M, M), so its top bit is its sign

  logic [2*BITS-1:0] multiples;
  logic [  BITS-1:0] in_q;

  cp_rom #(
      .WIDTH(2 * BITS),
      .DEPTH(2 ** WINDOW_BITS),
      .LOGIC(1'b1),
      .FILE ({ROM_PREFIX, "fine.mem"})
  ) u_multiples (
      .clk,
      .read(1'b1),
      .addr(in[WIDTH-1-:WINDOW_BITS]),
      .data(multiples)
  );
  always_ff @(posedge clk) in_q <= in[BITS-1:0];

  for (genvar i = 0; i < 2; i++) begin : g_candidate
    logic [BITS-1:0] terms[2], value;
    assign terms[0] = in_q;
    assign terms[1] = multiples[i*BITS+:BITS];
    cp_sliced_sum #(.WIDTH(BITS), .TERMS(2)) u_sum (.clk, .terms, .sum(value));
  end

  logic unused_top;  // the first candidate is below M whenever it is chosen
  assign unused_top = g_candidate[0].value[BITS-1];

  always_ff @(posedge clk) begin
    if (g_candidate[1].value[BITS-1]) out <= g_candidate[0].value[MODULUS_BITS-1:0];
    else out <= g_candidate[1].value[MODULUS_BITS-1:0];
  end

`ifndef SYNTHESIS
  if (WIDTH <= MODULUS_BITS) begin : g_check
    $error("cp_modmul_fine needs WIDTH > MODULUS_BITS");
  end

  localparam int CANDIDATE_CYCLES = 1 + cp_sliced_pkg::sum_cycles(BITS, 2);
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < CANDIDATE_CYCLES) age <= age + 1;

  // The candidates differ by M, so the one that is chosen is below M if it is below their difference.
  logic [BITS-1:0] modulus, chosen;
  assign modulus = g_candidate[0].value - g_candidate[1].value;
  assign chosen  = g_candidate[1].value[BITS-1] ? g_candidate[0].value : g_candidate[1].value;

  always @(posedge clk) begin
    if (age == CANDIDATE_CYCLES && !$isunknown(modulus)) begin
      assert (chosen < modulus) else $fatal(1, "in - K*M is not below 2M");
    end
  end
`endif

endmodule
