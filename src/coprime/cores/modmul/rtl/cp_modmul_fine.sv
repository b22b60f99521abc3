// SPDX-License-Identifier: Apache-2.0
//
// Fine reduction (Gribok, Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction
// Techniques", section III-C): S mod M, for an M of exactly n = MODULUS_BITS bits. S is `in`, or with
// SAVED, in + carries.
//
// The window t = in >> L, where L = WINDOW_LSB, gives K = floor(t * 2^L / M), and then
//
//     0 <= S - K*M <= (M - 1) + (2^L - 1) + carries < 2M,
//
// so the result is S - (K+1)*M unless that is negative, and else S - K*M. The last step of the bound
// needs 2^L + carries <= M + 1. Without carries L = n-1 will do, but n must be the length of the modulus,
// not that of the operands. With carries below 2^(n-2), L = n-2 always does.
//
// Word t of {ROM_PREFIX, "fine.mem"} is {-(K+1)*M mod 2^(n+1), -K*M mod 2^(n+1)}.
//
// Latency: 2 + cp_sliced_pkg::sum_cycles(n + 1, 2). One number a cycle.
module cp_modmul_fine #(
    parameter int MODULUS_BITS = 256,
    parameter int WIDTH = 260,
    parameter ROM_PREFIX = "",
    parameter bit SAVED = 1'b0,
    parameter int WINDOW_LSB = MODULUS_BITS - 1,
    parameter int SETTLE_CYCLES = 0  // for the assertion: how long after power-up the carries may be larger
) (
    input  logic                    clk,
    input  logic [       WIDTH-1:0] in,
    input  logic [       WIDTH-1:0] carries,
    output logic [MODULUS_BITS-1:0] out
);

  localparam int WINDOW_BITS = WIDTH - WINDOW_LSB;
  localparam int BITS = MODULUS_BITS + 1;  // S - (K+1)*M is in [-M, M), so its top bit is its sign
  localparam int TERMS = SAVED ? 3 : 2;

  logic [2*BITS-1:0] multiples;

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

  // While the ROM is read, `in` takes the carries, or only waits.
  logic [BITS-1:0] first;
  logic unused_carries;
  cp_delay #(.WIDTH(BITS), .CYCLES(SAVED ? 0 : 1)) u_first (.clk, .in(in[BITS-1:0]), .out(first));
  assign unused_carries = ^carries;

  for (genvar i = 0; i < 2; i++) begin : g_candidate
    logic [BITS-1:0] terms[TERMS], value;
    assign terms[0] = first;
    if (SAVED) begin : g_saved
      assign terms[1] = carries[BITS-1:0];
    end
    assign terms[TERMS-1] = multiples[i*BITS+:BITS];
    cp_sliced_sum #(.WIDTH(BITS), .TERMS(TERMS)) u_sum (.clk, .terms, .sum(value));
  end

  logic unused_top;  // the first candidate is below M whenever it is chosen
  assign unused_top = g_candidate[0].value[BITS-1];

  always_ff @(posedge clk) begin
    if (g_candidate[1].value[BITS-1]) out <= g_candidate[0].value[MODULUS_BITS-1:0];
    else out <= g_candidate[1].value[MODULUS_BITS-1:0];
  end

`ifndef SYNTHESIS
  if (WIDTH <= MODULUS_BITS || WINDOW_LSB >= MODULUS_BITS || SETTLE_CYCLES < 0) begin : g_check
    $error("cp_modmul_fine needs WIDTH > MODULUS_BITS > WINDOW_LSB and SETTLE_CYCLES >= 0");
  end

  localparam int CANDIDATE_CYCLES = SETTLE_CYCLES + 1 + cp_sliced_pkg::sum_cycles(BITS, 2);
  int age;  // cycles since power-up, until the pipeline holds only what came through its input
  always @(posedge clk) if (age < CANDIDATE_CYCLES) age <= age + 1;

  // The candidates differ by M, so the one that is chosen is below M if it is below their difference.
  logic [BITS-1:0] modulus, chosen;
  assign modulus = g_candidate[0].value - g_candidate[1].value;
  assign chosen  = g_candidate[1].value[BITS-1] ? g_candidate[0].value : g_candidate[1].value;

  always @(posedge clk) begin
    if (age == CANDIDATE_CYCLES && !$isunknown(modulus)) begin
      assert (chosen < modulus) else $fatal(1, "S - K*M is not below 2M");
    end
  end
`endif

endmodule
