// SPDX-License-Identifier: Apache-2.0
//
// Holds the exponent and hands it out a bit at a time, from the top.
//
// The first `take` drops a leading one. In constant time that is an imagined bit above all BITS;
// otherwise it is the exponent's own top bit, which is found while the exponent loads.
//
// Latency: the outputs are settled 3 cycles after `take` or the last beat.
module cp_rns_lean_exponent #(
    parameter int BITS = 32,
    parameter bit CONSTANT_TIME = 1'b1,
    localparam int BEAT_BITS = cp_rns_lean_pkg::BEAT_BITS,
    localparam int BEATS = (BITS + BEAT_BITS - 1) / BEAT_BITS,
    localparam int INDEX_BITS = BEATS > 1 ? $clog2(BEATS) : 1
) (
    input  logic                  clk,
    input  logic                  clear,       // before each frame
    input  logic                  load,
    input  logic [INDEX_BITS-1:0] load_index,
    input  logic [ BEAT_BITS-1:0] load_data,
    input  logic                  take,
    output logic                  value,       // the next bit
    output logic                  lowest,      // it is bit 0
    output logic                  exhausted,   // bit 0 has been taken
    output logic                  zero         // there is no leading one; never in constant time
);

  localparam int OFFSET_BITS = $clog2(BEAT_BITS);
  localparam int POSITION_BITS = INDEX_BITS + OFFSET_BITS + 1;  // up to BITS itself

  logic [POSITION_BITS-1:0] position_q;
  logic [BEAT_BITS-1:0] beat, beat_q;

  cp_lutram #(.WIDTH(BEAT_BITS), .DEPTH(BEATS)) u_ram (
      .clk,
      .write     (load),
      .write_addr(load_index),
      .write_data(load_data),
      .read_addr (position_q[OFFSET_BITS+:INDEX_BITS]),
      .read_data (beat)
  );

  always_ff @(posedge clk) begin
    beat_q <= beat;
    value  <= beat_q[position_q[OFFSET_BITS-1:0]];
    lowest <= position_q == '0;
    if (take) exhausted <= lowest;
  end

  if (CONSTANT_TIME) begin : g_every_bit
    assign zero = 1'b0;

    always_ff @(posedge clk) begin
      if (clear) position_q <= POSITION_BITS'(BITS);
      else if (take) position_q <= position_q - 1'b1;
    end
  end else begin : g_from_top_one
    logic [OFFSET_BITS-1:0] top_one;

    always_comb begin
      top_one = '0;
      for (int i = 0; i < BEAT_BITS; i++) if (load_data[i]) top_one = OFFSET_BITS'(i);
    end

    always_ff @(posedge clk) begin
      if (clear) {zero, position_q} <= {1'b1, POSITION_BITS'(0)};
      else if (load && load_data != '0) {zero, position_q} <= {2'b00, load_index, top_one};
      else if (take) position_q <= position_q - 1'b1;
    end
  end

endmodule
