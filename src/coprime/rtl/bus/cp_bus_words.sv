// SPDX-License-Identifier: Apache-2.0
//
// A core's two streams as streams of 32-bit words. A beat is a whole number of words, the lowest first.
//
// Latency: 1 cycle from a beat's last word to the core, and that of cp_bus_core_port on the way out.
module cp_bus_words #(
    parameter int IN_BITS = 32,
    parameter int OUT_BITS = 32,
    parameter bit BACKPRESSURE = 1'b1
) (
    input  logic clk,
    input  logic rst,

    input  logic [31:0] operand_word,
    input  logic operand_valid,
    output logic operand_ready,
    input  logic operand_last,  // only on a word that ends a beat
    output logic [31:0] result_word,
    output logic result_valid,
    input  logic result_ready,
    output logic result_last,
    output logic [2:0] result_status,

    output logic [IN_BITS-1:0] core_s_axis_tdata,
    output logic core_s_axis_tvalid,
    input  logic core_s_axis_tready,
    output logic core_s_axis_tlast,
    input  logic [OUT_BITS-1:0] core_m_axis_tdata,
    input  logic core_m_axis_tvalid,
    output logic core_m_axis_tready,
    input  logic core_m_axis_tlast,
    input  logic [2:0] core_m_axis_tuser
);

  localparam int IN_WORDS = (IN_BITS + 31) / 32;
  localparam int OUT_WORDS = (OUT_BITS + 31) / 32;

  logic [32*IN_WORDS-1:0] in_beat;
  logic [OUT_BITS-1:0] out_beat;
  logic in_valid, in_ready, out_last, ends_beat, unused_fills, unused_padding;

  assign core_s_axis_tdata = in_beat[IN_BITS-1:0];
  assign unused_padding = ^in_beat;
  assign result_last = out_last && ends_beat;

  cp_bus_gather #(
      .PIECE_BITS(32),
      .PIECES(IN_WORDS)
  ) u_operand (
      .clk,
      .rst,
      .in_data  (operand_word),
      .in_valid (operand_valid),
      .in_ready (operand_ready),
      .in_last  (operand_last),
      .in_fills (unused_fills),
      .out_data (in_beat),
      .out_valid(in_valid),
      .out_ready(in_ready),
      .out_last (core_s_axis_tlast)
  );

  cp_bus_core_port #(
      .OUT_BITS(OUT_BITS),
      .BACKPRESSURE(BACKPRESSURE)
  ) u_core_port (
      .operand_valid(in_valid),
      .operand_ready(in_ready),
      .result_data  (out_beat),
      .result_ready (result_ready && ends_beat),
      .result_last  (out_last),
      .*
  );

  cp_bus_split #(
      .PIECE_BITS(32),
      .PIECES(OUT_WORDS)
  ) u_result (
      .clk,
      .rst,
      .word ((32 * OUT_WORDS)'(out_beat)),
      .piece(result_word),
      .cut  (1'b0),
      .ends (ends_beat),
      .taken(result_valid && result_ready)
  );

endmodule
