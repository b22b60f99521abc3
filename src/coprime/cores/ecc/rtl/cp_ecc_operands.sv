// SPDX-License-Identifier: Apache-2.0
//
// Gathers the chunks of a product's operands, and holds them while the next ones arrive.
//
// Flipped bits: a's residue and b's parity, as they were stored, are summed here, and cp_ecc_predictor
// and cp_ecc_rows compare them with the digits and the limbs that are really used. A sign stands for many
// bits, so it is checked by itself: it must equal the bit below it, and a's is then stored twice.
//
// Latency: `gathered` is high in the cycle after the last chunk, and the operands stand from the next.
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
  logic a_sign, b_sign, ending, lone_sign, line_negative, parity_q, unused_beyond_operands;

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

  // A signed value is its unsigned chunks less 2^N, which is 1 modulo 3, if it is negative. N is even, so
  // cutting or extending b to B_BITS changes its parity only by its sign, and only if B_BITS is odd.
  always_ff @(posedge clk) begin
    if (gathering) begin
      a_sum_q  <= plus(plus(chunk == '0 ? 2'd0 : a_sum_q, a_chunk_residue), {last && a_sign, 1'b0});
      b_sum_q  <= plus(plus(chunk == '0 ? 2'd0 : b_sum_q, b_chunk_residue), {last && b_sign, 1'b0});
      parity_q <= (chunk != '0 && parity_q) ^ b_chunk_parity;
    end
    if (gathered) begin
      {a_residue, b_residue} <= {a_sum_q, b_sum_q};
      b_parity <= parity_q ^ (B_BITS % 2 == 1 && b_line[LINE_BITS-1]);
    end
    alarm <= !clear && (differs != '0 || lone_sign);
  end

`ifndef SYNTHESIS
  function automatic logic [1:0] residue_of(input logic [LINE_BITS-1:0] line);
    residue_of = {line[LINE_BITS-1], 1'b0};
    for (int i = 0; i < LINE_BITS; i += 2) residue_of = plus(residue_of, line[i+:2]);
  endfunction

  // The assembler's bounds. An operand that disagrees with its own code has had a bit flipped instead.
  always @(posedge clk) begin
    if (!clear && gathered && !doubt && !alarm) begin
      if (LINE_BITS'($signed({line_negative, A_BITS'($signed(a_line))})) != a_line)
        assert (residue_of(a_line) != a_sum_q) else $fatal(1, "the first operand of a product was cut short");
      if (LINE_BITS'($signed(B_BITS'($signed(b_line)))) != b_line)
        assert (^b_line != parity_q) else $fatal(1, "the second operand of a product was cut short");
    end
  end
`endif

endmodule
