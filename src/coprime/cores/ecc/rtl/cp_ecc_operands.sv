// SPDX-License-Identifier: Apache-2.0
//
// Gathers the chunks of a product's operands, and holds them while the next ones arrive.
//
// Flipped bits: a's residue and b's parity, as they were stored, are summed here, and cp_ecc_predictor
// and cp_ecc_rows compare them with the digits and the limbs that are really used. A sign stands for many
// bits, so it is checked by itself: it must equal the bit below it, and a's is then stored twice.
//
// Latency: `gathered` is high in the cycle after the last chunk, and the operands stand from the next.
// The codes come and leave a cycle later than the data.
module cp_ecc_operands #(
    parameter int CHUNK_BITS = 32,
    parameter int CHUNKS = 4,
    parameter int FEWEST_CHUNKS = 4,
    parameter int A_BITS = 24,
    parameter int B_BITS = 20,
    localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS)
) (
    input  logic                        clk,
    input  logic                        clear,
    input  logic                        gathering,
    input  logic [CHUNK_INDEX_BITS-1:0] chunk,
    input  logic                        last,
    input  logic [      CHUNK_BITS-1:0] a_chunk,
    input  logic [      CHUNK_BITS-1:0] b_chunk,
    input  logic [                 1:0] a_chunk_residue,
    input  logic [                 1:0] b_chunk_residue,
    input  logic                        b_chunk_parity,
    output logic                        gathered,
    output logic [          A_BITS-1:0] a,                // modulo 2^A_BITS
    output logic                        a_negative,
    output logic [          B_BITS-1:0] b,                // signed
    output logic [                 1:0] a_residue,        // of the signed values
    output logic [                 1:0] b_residue,
    output logic                        b_parity,         // of its B_BITS bits
    input  logic                        doubt,            // only silences the assertions
    output logic                        alarm
);
  import cp_ecc_mod3_pkg::*;

  localparam int LINE_BITS = CHUNKS * CHUNK_BITS;

  logic [LINE_BITS-1:0] a_line, b_line;
  logic [1:0] a_sum_q, b_sum_q, differs;
  logic a_sign, b_sign, ending, lone_sign, line_negative, parity_q, differs_q, unused_beyond_operands;

  assign a_sign    = a_chunk[CHUNK_BITS-1];
  assign b_sign    = b_chunk[CHUNK_BITS-1];
  assign ending    = gathering && last;
  assign lone_sign = ending && (a_sign != a_chunk[CHUNK_BITS-2] || b_sign != b_chunk[CHUNK_BITS-2]);

  for (genvar c = 0; c < CHUNKS; c++) begin : g_chunk
    logic [CHUNK_BITS-1:0] a_q, b_q;
    logic beyond;  // a short curve's values end below this chunk, which takes their signs

    assign beyond = c >= FEWEST_CHUNKS && last && 32'(chunk) + 1 <= c;

    always_ff @(posedge clk) begin
      if (gathering && (beyond || chunk == CHUNK_INDEX_BITS'(c))) begin
        a_q <= beyond ? {CHUNK_BITS{a_sign}} : a_chunk;
        b_q <= beyond ? {CHUNK_BITS{b_sign}} : b_chunk;
      end
    end
    assign a_line[c*CHUNK_BITS+:CHUNK_BITS] = a_q;
    assign b_line[c*CHUNK_BITS+:CHUNK_BITS] = b_q;
  end

  cp_guarded #(.WIDTH(2)) u_gathered (
      .clk, .clear, .enable(1'b1), .d({ending, ending && a_sign}),
      .q({gathered, line_negative}), .differs(differs[0])
  );
  cp_guarded u_negative (.clk, .clear, .enable(gathered), .d(line_negative), .q(a_negative), .differs(differs[1]));

  // Kept, because synthesis would merge the copies of a sign, and one flip would then change them all.
  cp_kept #(.WIDTH(A_BITS + B_BITS)) u_held (
      .clk, .clear(1'b0), .enable(gathered),
      .d({A_BITS'($signed({line_negative, a_line})), B_BITS'($signed(b_line))}), .q({a, b})
  );

  assign unused_beyond_operands = ^{a_line, b_line, doubt};

  // ---- The codes, a cycle behind the chunks ----

  logic coding_q, first_q, a_sign_q, b_sign_q, lone_sign_q, coded_q, b_negative_q;

  // A signed value is its unsigned chunks less 2^N, which is 1 modulo 3, if it is negative. N is even, so
  // cutting or extending b to B_BITS changes its parity only by its sign, and only if B_BITS is odd. That
  // sign is the very bit that is extended, so that its flip leaves an odd number of bits wrong.
  always_ff @(posedge clk) begin
    {coding_q, first_q, a_sign_q, b_sign_q} <= {gathering, chunk == '0, ending && a_sign, ending && b_sign};
    {coded_q, b_negative_q} <= {gathered, b_line[LINE_BITS-1]};
    if (coding_q) begin
      a_sum_q  <= plus(plus(first_q ? 2'd0 : a_sum_q, {a_sign_q, 1'b0}), a_chunk_residue);
      b_sum_q  <= plus(plus(first_q ? 2'd0 : b_sum_q, {b_sign_q, 1'b0}), b_chunk_residue);
      parity_q <= (!first_q && parity_q) ^ b_chunk_parity;
    end
    if (coded_q) begin
      {a_residue, b_residue} <= {a_sum_q, b_sum_q};
      b_parity <= parity_q ^ (B_BITS % 2 == 1 && b_negative_q);
    end

    lone_sign_q <= !clear && lone_sign;
    differs_q   <= !clear && differs != '0;
  end

  assign alarm = lone_sign_q || differs_q;

`ifndef SYNTHESIS
  function automatic logic [1:0] residue_of(input logic [LINE_BITS-1:0] line);
    residue_of = {line[LINE_BITS-1], 1'b0};
    for (int i = 0; i < LINE_BITS; i += 2) residue_of = plus(residue_of, line[i+:2]);
  endfunction

  // The assembler's bounds. An operand that disagrees with its own code has had a bit flipped instead.
  logic [LINE_BITS-1:0] a_whole, b_whole;
  logic a_cut, b_cut;

  always @(posedge clk) begin
    {a_cut, b_cut} <= '0;
    if (!clear && gathered && !alarm) begin
      {a_whole, b_whole} <= {a_line, b_line};
      a_cut <= LINE_BITS'($signed({line_negative, A_BITS'($signed(a_line))})) != a_line;
      b_cut <= LINE_BITS'($signed(B_BITS'($signed(b_line)))) != b_line;
    end
    if (!clear && coded_q && !doubt && !alarm) begin
      if (a_cut) assert (residue_of(a_whole) != a_sum_q)
      else $fatal(1, "the first operand of a product was cut short");
      if (b_cut) assert (^b_whole != parity_q)
      else $fatal(1, "the second operand of a product was cut short");
    end
  end
`endif

endmodule
