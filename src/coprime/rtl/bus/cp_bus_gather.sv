// SPDX-License-Identifier: Apache-2.0
//
// Joins PIECES narrow pieces into one wide word, the first piece lowest.
//
// A piece marked `in_last` ends the word early, and the rest of that word is zero. The register is
// cleared as a word leaves, so it keeps nothing of what has passed through it.
//
// Latency: 1 cycle from a word's last piece; one piece a cycle.
module cp_bus_gather #(
    parameter int PIECE_BITS = 32,
    parameter int PIECES = 2
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic [       PIECE_BITS-1:0] in_data,
    input  logic                         in_valid,
    output logic                         in_ready,
    input  logic                         in_last,
    output logic                         in_fills,  // the next piece is the top one of its word
    output logic [PIECES*PIECE_BITS-1:0] out_data,
    output logic                         out_valid,
    input  logic                         out_ready,
    output logic                         out_last
);

  localparam int INDEX_BITS = PIECES > 1 ? $clog2(PIECES) : 1;

  logic [INDEX_BITS-1:0] index_q;  // where the next piece goes: 0 to PIECES-1, and 0 while out_valid
  logic accept, leave;

  assign in_ready = !out_valid || out_ready;
  assign in_fills = PIECES == 1 || index_q == INDEX_BITS'(PIECES - 1);
  assign accept = in_valid && in_ready;
  assign leave = out_valid && out_ready;

  // Written as a synchronous clear and an enable, which cost no logic on each data bit.
  for (genvar i = 0; i < PIECES; i++) begin : g_piece
    logic [PIECE_BITS-1:0] piece_q;
    logic load;
    assign load = accept && (PIECES == 1 || index_q == INDEX_BITS'(i));
    assign out_data[i*PIECE_BITS+:PIECE_BITS] = piece_q;
    always_ff @(posedge clk) begin
      if (rst || (leave && !load)) piece_q <= '0;
      else if (load) piece_q <= in_data;
    end
  end

  always_ff @(posedge clk) begin
    if (rst) begin
      index_q   <= '0;
      out_valid <= 1'b0;
      out_last  <= 1'b0;
    end else if (accept) begin
      index_q   <= in_fills || in_last ? '0 : index_q + 1'b1;
      out_valid <= in_fills || in_last;
      out_last  <= in_last;
    end else if (leave) begin
      out_valid <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && out_valid)
      assert (index_q == '0)
      else $fatal(1, "a piece was stored over a word that had not left");
`endif

endmodule
