// SPDX-License-Identifier: Apache-2.0
//
// Adds the saved carries of `cp_sliced_add` in, modulo 2^WIDTH. It needs at least two slices.
//
// Adding a carry can overflow a slice of ones, and so on upwards. A parallel prefix (Kogge and
// Stone) finds these ripples beforehand, so that each slice then adds 0, 1 or 2 by itself.
//
// Latency: cp_sliced_pkg::resolve_cycles(WIDTH).
module cp_sliced_resolve #(
    parameter int WIDTH = 256,
    localparam int SLICES = cp_sliced_pkg::slice_count(WIDTH)
) (
    input  logic              clk,
    input  logic [ WIDTH-1:0] in,
    input  logic [SLICES-1:0] in_carries,
    output logic [ WIDTH-1:0] out
);

  localparam int SLICE = cp_sliced_pkg::SLICE_BITS;
  localparam int LOOKAHEAD_CYCLES = cp_sliced_pkg::resolve_cycles(WIDTH) - 1;
  localparam int FLAG_CYCLES = LOOKAHEAD_CYCLES / 2;  // the first of two cycles only finds the flags

  // Bit i: with its own carry added, the slice below slice i overflows (starts) or is all ones (passes).
  logic [SLICES-1:0] starts, passes, starts_q, passes_q;
  assign starts[0] = 1'b0;
  assign passes[0] = 1'b0;
  for (genvar i = 0; i < SLICES - 1; i++) begin : g_flags
    logic upper_ones;
    assign upper_ones  = &in[i*SLICE+1+:SLICE-1];
    assign starts[i+1] = upper_ones && in[i*SLICE] && in_carries[i];
    assign passes[i+1] = upper_ones && (in[i*SLICE] || in_carries[i]);
  end
  cp_delay #(.WIDTH(2 * SLICES), .CYCLES(FLAG_CYCLES)) u_flags (
      .clk, .in({starts, passes}), .out({starts_q, passes_q})
  );

  function automatic logic [SLICES-1:0] look_ahead(input logic [SLICES-1:0] start, pass);
    for (int span = 1; span < SLICES; span *= 2) begin
      start = start | (pass & (start << span));
      pass  = pass & (pass << span);
    end
    return start;
  endfunction

  logic [SLICES-1:0] ripples, ripples_q, carries_q;
  logic [WIDTH-1:0] in_q;
  assign ripples = look_ahead(starts_q, passes_q);
  cp_delay #(.WIDTH(SLICES), .CYCLES(LOOKAHEAD_CYCLES - FLAG_CYCLES)) u_ripples (
      .clk, .in(ripples), .out(ripples_q)
  );
  cp_delay #(.WIDTH(SLICES), .CYCLES(LOOKAHEAD_CYCLES)) u_carries (.clk, .in(in_carries), .out(carries_q));
  cp_delay #(.WIDTH(WIDTH), .CYCLES(LOOKAHEAD_CYCLES)) u_in (.clk, .in(in), .out(in_q));

  for (genvar i = 0; i < SLICES; i++) begin : g_slice
    localparam int LSB = i * SLICE;
    localparam int BITS = i < SLICES - 1 ? SLICE : WIDTH - LSB;

    logic [BITS-1:0] total_q;
    always_ff @(posedge clk) total_q <= in_q[LSB+:BITS] + BITS'(carries_q[i]) + BITS'(ripples_q[i]);
    assign out[LSB+:BITS] = total_q;
  end

`ifndef SYNTHESIS
  if (SLICES < 2) begin : g_check
    $error("cp_sliced_resolve needs a WIDTH of two slices or more");
  end
`endif

endmodule
