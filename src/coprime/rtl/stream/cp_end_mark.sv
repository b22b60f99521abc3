// SPDX-License-Identifier: Apache-2.0
//
// The first step of a hash's padding: a message's last word keeps its own bytes, then has one byte
// that marks the end, then zeros. Any other word passes unchanged. The first byte is in the low bits.
//
// A last word is never full, so the mark always fits it: a message of whole words ends with an empty one.
//
// Latency: none.
module cp_end_mark #(
    parameter int BYTES = 8
) (
    input  logic [      8*BYTES-1:0] word,
    input  logic                     last,
    input  logic [$clog2(BYTES)-1:0] bytes,  // with last: how many are the message's, 0 to BYTES-1
    input  logic [              7:0] mark,
    output logic [      8*BYTES-1:0] marked
);

  logic [BYTES-1:0] at_end, kept;

  assign at_end = BYTES'(last) << bytes;
  assign kept   = last ? ~({BYTES{1'b1}} << bytes) : '1;

  for (genvar i = 0; i < BYTES; i++) begin : g_byte
    assign marked[8*i+:8] = kept[i] ? word[8*i+:8] : at_end[i] ? mark : '0;
  end

endmodule
