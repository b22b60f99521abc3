// SPDX-License-Identifier: Apache-2.0
//
// One step of a sliced sum: a + b or a - b, modulo 2^WIDTH, with the carry out of each slice saved.
//
// `a` and the sum are redundant: bit i of the carries is still to be added to slice i. Bit 0 is 0.
//
// Latency: 1 cycle.
module cp_sliced_add #(
    parameter int WIDTH = 256,
    parameter bit SUBTRACT = 1'b0,
    localparam int SLICES = cp_sliced_pkg::slice_count(WIDTH)
) (
    input  logic              clk,
    input  logic [ WIDTH-1:0] a,
    input  logic [SLICES-1:0] a_carries,
    input  logic [ WIDTH-1:0] b,
    output logic [ WIDTH-1:0] sum,
    output logic [SLICES-1:0] sum_carries
);

  localparam int SLICE = cp_sliced_pkg::SLICE_BITS;

  // -b = ~b + 1, and the lowest slice has a free carry input for the 1.
  logic [ WIDTH-1:0] addend;
  logic [SLICES-1:0] carries;
  assign addend = SUBTRACT ? ~b : b;
  assign carries = a_carries | SLICES'(SUBTRACT);

  assign sum_carries[0] = 1'b0;

  for (genvar i = 0; i < SLICES; i++) begin : g_slice
    localparam int LSB = i * SLICE;
    localparam int BITS = i < SLICES - 1 ? SLICE : WIDTH - LSB;
    localparam int MSB = LSB + BITS - 1;

    logic [BITS-1:0] total, total_q;
    assign total = a[MSB:LSB] + addend[MSB:LSB] + BITS'(carries[i]);
    always_ff @(posedge clk) total_q <= total;
    assign sum[MSB:LSB] = total_q;

    // Taking the carry from the top bits keeps each sum within one machine word of a simulator.
    if (i < SLICES - 1) begin : g_carry
      logic carry_q;
      always_ff @(posedge clk) carry_q <= a[MSB] == addend[MSB] ? a[MSB] : !total[BITS-1];
      assign sum_carries[i+1] = carry_q;
    end
  end

endmodule
