// SPDX-License-Identifier: Apache-2.0
//
// A chain of tables: `word` plus one word for each LINK_BITS bits of `addr`, added one a cycle. The first
// link's table has the number FIRST.
//
// Latency: LINKS cycles from `word`, and one more from `addr`. One sum a cycle.
module cp_modmul_chain #(
    parameter int MODULUS_BITS = 256,
    parameter int LANES = 8,
    parameter int ADDR_BITS = 15,
    parameter int FIRST = 0,
    parameter ROM_PREFIX = "",
    localparam int OUT_BITS = LANES * cp_modmul_pkg::PITCH
) (
    input  logic                    clk,
    input  logic [   ADDR_BITS-1:0] addr,
    input  logic [MODULUS_BITS-1:0] word,
    output logic [    OUT_BITS-1:0] sum
);

  localparam int STEP = cp_modmul_pkg::LINK_BITS;
  localparam int LINKS = (ADDR_BITS + STEP - 1) / STEP;

  for (genvar i = 0; i < LINKS; i++) begin : g_link
    localparam int BITS = i < LINKS - 1 ? STEP : ADDR_BITS - i * STEP;
    logic [BITS-1:0] late_addr;
    logic [(i == 0 ? MODULUS_BITS : OUT_BITS)-1:0] in;
    logic [OUT_BITS-1:0] out;

    if (i == 0) begin : g_first
      assign in = word;
    end else begin : g_next
      assign in = g_link[i-1].out;
    end
    cp_delay #(.WIDTH(BITS), .CYCLES(i + 1)) u_addr (.clk, .in(addr[i*STEP+:BITS]), .out(late_addr));
    cp_modmul_link #(
        .MODULUS_BITS(MODULUS_BITS),
        .LANES(LANES),
        .TERMS(i + 1),
        .ADDR_BITS(BITS),
        .FILE({ROM_PREFIX, "table", cp_modmul_pkg::four_digits(FIRST + i), ".mem"})
    ) u_link (
        .clk,
        .addr(late_addr),
        .in,
        .sum (out)
    );
  end

  assign sum = g_link[LINKS-1].out;

endmodule
