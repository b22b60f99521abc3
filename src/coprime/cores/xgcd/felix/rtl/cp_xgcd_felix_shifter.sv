// SPDX-License-Identifier: Apache-2.0
//
// Shifts an integer right by 0 to MAX_SHIFT bits as it streams past, least significant word first.
//
// A word waits one cycle for the bits that drop into it: those of the next word or, in the last word,
// those of the top end. The words of an integer must follow without gaps unless the shift is 0.
//
// Latency: 1 cycle.
module cp_xgcd_felix_shifter #(
    parameter int WORD = 32,
    parameter int MAX_SHIFT = 2,
    localparam int TOP = MAX_SHIFT + 1
) (
    input  logic                clk,
    input  logic [TOP+WORD-1:0] in,
    input  logic                last,     // describes `out`
    input  logic [         2:0] shift,    // describes `out`
    output logic [    WORD-1:0] out,
    output logic                negative  // with last
);

  logic [TOP+WORD-1:0] held_q;
  logic [MAX_SHIFT+WORD-1:0] window;

  always_ff @(posedge clk) held_q <= in;

  assign window   = {last ? held_q[WORD+:MAX_SHIFT] : in[MAX_SHIFT-1:0], held_q[WORD-1:0]};
  assign negative = held_q[TOP+WORD-1];

  // The last match is s == shift. Testing only the ones of s spends no logic on shifts past the limit.
  always_comb begin
    out = WORD'(window);
    for (int s = 1; s <= MAX_SHIFT; s++) begin
      if ((shift & 3'(s)) == 3'(s)) out = WORD'(window >> s);
    end
  end

`ifndef SYNTHESIS
  if (MAX_SHIFT > 7 || MAX_SHIFT > WORD) begin : g_check
    $error("cp_xgcd_felix_shifter needs a MAX_SHIFT of at most 7, and at most WORD");
  end
`endif

endmodule
