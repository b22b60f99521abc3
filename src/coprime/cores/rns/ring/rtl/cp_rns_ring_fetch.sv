// SPDX-License-Identifier: Apache-2.0
//
// Reads the program ROM, going from routine to routine as the script says, with no gap between them.
//
// The ROM's output is one instruction behind its address, so each routine marks its last instruction
// but one, in the ROM's top bit.
//
// Latency: after a reset, the first `advance` brings the first instruction.
module cp_rns_ring_fetch
  import cp_rns_ring_pkg::*;
#(
    parameter int WIDTH = 8,
    parameter int LENGTH = 2,
    localparam int PC_BITS = $clog2(LENGTH),
    parameter logic [ROUTINES*PC_BITS-1:0] ENTRIES = '0,  // where each routine starts
    parameter FILE = ""
) (
    input  logic             clk,
    input  logic             rst,
    // The script
    input  call_t            script_call,
    input  routine_e         next_routine,
    output logic             next_call,
    // The instruction that is issued next
    input  logic             advance,
    output logic             valid,
    output logic [WIDTH-1:0] instruction,
    output call_t            call,
    output logic             opens  // it is the first of its routine
);

  logic [PC_BITS-1:0] pc_q;
  logic               at_entry_q;
  logic               last_but_one;

  cp_rom #(.WIDTH(WIDTH + 1), .DEPTH(LENGTH), .BLOCK(1'b1), .FILE(FILE)) u_program (
      .clk, .read(advance), .addr(pc_q), .data({last_but_one, instruction})
  );

  assign next_call = advance && valid && last_but_one;

  always_ff @(posedge clk) begin
    if (rst) begin
      pc_q       <= ENTRIES[LOAD_KEY*PC_BITS+:PC_BITS];
      at_entry_q <= 1'b1;
      valid      <= 1'b0;
    end else if (advance) begin
      pc_q       <= next_call ? ENTRIES[next_routine*PC_BITS+:PC_BITS] : pc_q + 1'b1;
      at_entry_q <= next_call;
      valid      <= 1'b1;
    end

    if (advance) begin
      call  <= script_call;
      opens <= at_entry_q;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && advance) assert (int'(pc_q) < LENGTH) else $fatal(1, "the fetch ran past the program's end");
`endif

endmodule
