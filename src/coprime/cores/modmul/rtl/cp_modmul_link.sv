// SPDX-License-Identifier: Apache-2.0
//
// One link of a chain of tables: it adds the word that `addr` selects to a sum of TERMS words, lane by
// lane. The table has no register, so that one LUT holds a bit of it and that bit's adder.
//
// FILE holds the words last first, and the address is inverted to match. The inversion costs nothing, and
// stops synthesis from moving the address's register behind the table.
//
// Latency: 1 cycle.
module cp_modmul_link #(
    parameter int MODULUS_BITS = 256,
    parameter int LANES = 8,  // the top one takes the bits that the others leave
    parameter int TERMS = 1,  // 1: `in` is a word; cp_modmul_pkg gives the layouts
    parameter int ADDR_BITS = 5,
    parameter FILE = "",
    localparam int OUT_BITS = LANES * cp_modmul_pkg::PITCH,
    localparam int IN_BITS = TERMS == 1 ? MODULUS_BITS : OUT_BITS
) (
    input  logic                 clk,
    input  logic [ADDR_BITS-1:0] addr,
    input  logic [  IN_BITS-1:0] in,
    output logic [ OUT_BITS-1:0] sum
);

  localparam int LANE = cp_modmul_pkg::LANE;
  localparam int PITCH = cp_modmul_pkg::PITCH;
  localparam int IN_PITCH = TERMS == 1 ? LANE : PITCH;

  // cp_rom explains the attributes.
  (* rom_block = "logic", rom_style = "distributed", romstyle = "logic" *)
  logic [MODULUS_BITS-1:0] words[2**ADDR_BITS];
  logic [MODULUS_BITS-1:0] word;
  initial $readmemh(FILE, words, 0, 2 ** ADDR_BITS - 1);
  assign word = words[~addr];

  if (TERMS > 1) begin : g_gaps
    logic unused_zeros;
    assign unused_zeros = ^in;
  end

  for (genvar i = 0; i < LANES; i++) begin : g_lane
    localparam int BITS = i < LANES - 1 ? LANE : MODULUS_BITS - i * LANE;
    localparam int SUM_BITS = BITS + $clog2(TERMS + 1);  // TERMS + 1 words, each below 2^BITS
    logic [PITCH-2:0] total, addend;
    logic [SUM_BITS-1:0] next, sum_q;
    logic [PITCH-2-SUM_BITS:0] unused_top;
    assign total  = (PITCH - 1)'(in[i*IN_PITCH+:BITS+$clog2(TERMS)]);
    assign addend = (PITCH - 1)'(word[i*LANE+:BITS]);
    assign {unused_top, next} = cp_modmul_pkg::accumulate(total, addend, 1'b0);
    always_ff @(posedge clk) sum_q <= next;
    assign sum[i*PITCH+:PITCH] = PITCH'(sum_q);
  end

`ifndef SYNTHESIS
  // $readmemh alone would only warn, and the core would go on to give wrong results.
  integer handle;
  initial begin
    handle = $fopen(FILE, "r");
    if (handle == 0) $fatal(1, "cannot open the ROM file %0s: copy it here, or set ROM_PREFIX", FILE);
    else $fclose(handle);
  end
`endif

endmodule
