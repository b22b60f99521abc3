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
    localparam int TOTAL_BITS = i < SLICES - 1 ? BITS + 1 : BITS;

    logic [TOTAL_BITS-1:0] total_q;
    always_ff @(posedge clk) begin
      total_q <= TOTAL_BITS'(a[LSB+:BITS]) + TOTAL_BITS'(addend[LSB+:BITS]) + TOTAL_BITS'(carries[i]);
    end

    assign sum[LSB+:BITS] = total_q[BITS-1:0];
    if (i < SLICES - 1) begin : g_carry
      assign sum_carries[i+1] = total_q[BITS];
    end
  end

endmodule
