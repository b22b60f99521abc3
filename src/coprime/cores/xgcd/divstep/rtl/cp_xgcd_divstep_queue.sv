// SPDX-License-Identifier: Apache-2.0
//
// A long delay line: a circular buffer in distributed RAM that reads each word as it overwrites it.
// One address serves both, so a LUT holds twice the bits that it would as a shift register.
//
// Latency: CYCLES, which may be 0.
module cp_xgcd_divstep_queue #(
    parameter int WIDTH  = 32,
    parameter int CYCLES = 64
) (
    input  logic             clk,
    input  logic             rst,
    input  logic [WIDTH-1:0] in,
    output logic [WIDTH-1:0] out
);

  if (CYCLES <= 2) begin : g_registers
    logic unused_rst;
    assign unused_rst = rst;
    cp_delay #(.WIDTH(WIDTH), .CYCLES(CYCLES)) u_line (.clk, .in, .out);
  end else begin : g_ram
    localparam int DEPTH = CYCLES - 1;
    localparam int ADDR_BITS = $clog2(DEPTH);

    logic [ADDR_BITS-1:0] addr_q;
    logic [WIDTH-1:0] oldest;

    cp_lutram #(.WIDTH(WIDTH), .DEPTH(DEPTH)) u_ram (
        .clk, .write(1'b1), .write_addr(addr_q), .write_data(in), .read_addr(addr_q), .read_data(oldest)
    );

    always_ff @(posedge clk) begin
      if (rst || addr_q == ADDR_BITS'(DEPTH - 1)) addr_q <= '0;
      else addr_q <= addr_q + 1'b1;
      out <= oldest;  // without this register, Yosys builds a RAM with two ports
    end
  end

endmodule
