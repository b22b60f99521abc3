// SPDX-License-Identifier: Apache-2.0
//
// Cuts a wide word into PIECES narrow pieces, the lowest first.
//
// It stores no data: the source holds its word until the last piece is taken. A word's valid signal
// is also that of its pieces, so it does not pass through here.
//
// Latency: none; one piece a cycle.
module cp_bus_split #(
    parameter int PIECE_BITS = 32,
    parameter int PIECES = 2
) (
    input  logic                         clk,
    input  logic                         rst,
    input  logic [PIECES*PIECE_BITS-1:0] word,
    output logic [       PIECE_BITS-1:0] piece,
    input  logic                         cut,    // the pieces above this one are to be left out
    output logic                         ends,   // this piece is the word's last
    input  logic                         taken   // this piece is taken
);

  if (PIECES == 1) begin : g_whole
    logic unused;
    assign unused = &{clk, rst, cut, taken};
    assign piece  = word;
    assign ends   = 1'b1;
  end else begin : g_pieces
    localparam int INDEX_BITS = $clog2(PIECES);

    logic [INDEX_BITS-1:0] index_q;  // 0 to PIECES-1
    logic [PIECE_BITS-1:0] pieces[2**INDEX_BITS];

    for (genvar i = 0; i < 2 ** INDEX_BITS; i++) begin : g_piece
      if (i < PIECES) begin : g_used
        assign pieces[i] = word[i*PIECE_BITS+:PIECE_BITS];
      end else begin : g_spare
        assign pieces[i] = '0;
      end
    end

    assign piece = pieces[index_q];
    assign ends  = cut || index_q == INDEX_BITS'(PIECES - 1);

    always_ff @(posedge clk) begin
      if (rst || (taken && ends)) index_q <= '0;
      else if (taken) index_q <= index_q + 1'b1;
    end
  end

endmodule
