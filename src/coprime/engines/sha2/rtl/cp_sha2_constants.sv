// SPDX-License-Identifier: Apache-2.0
//
// SHA-2's constants. The ROM has K(t) at address t. From address 96 it has the family's two initial
// values, the longer digest's first, and then 16 zeros.
//
// Synthesis maps it as a unit, to two LUTs a bit. Mixed with the logic of its address it takes eight.
//
// Latency: 1 cycle.
// Reference: FIPS 180-4, sections 4.2 and 5.3.
(* keep_hierarchy = "yes" *)
module cp_sha2_constants #(
    parameter int WORD = 32,
    parameter ROM_FILE = ""
) (
    input  logic            clk,
    input  logic [     6:0] address,
    output logic [WORD-1:0] value
);

  cp_rom #(.WIDTH(WORD), .DEPTH(128), .LOGIC(1'b1), .FILE(ROM_FILE)) u_rom (.clk, .read(1'b1), .addr(address), .data(value));

endmodule
