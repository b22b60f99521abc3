// SPDX-License-Identifier: Apache-2.0
//
// The numbers that can be a multiplication's second factor: 2^WINDOW powers, and two further slots.
//
// Those two have a RAM of their own where they would otherwise push a large one just past a power of
// two, which synthesis fills badly.
//
// Latency: 2 cycles from read_addr to read_data.
module cp_rns_lean_table #(
    parameter int WINDOW = 1,
    parameter int OFFSET_BITS = 3,  // the address within a slot
    localparam int ADDR_BITS = WINDOW + 1 + OFFSET_BITS,
    localparam int W = cp_rns_lean_pkg::RESIDUE_BITS
) (
    input  logic                 clk,
    input  logic                 write,
    input  logic [ADDR_BITS-1:0] write_addr,  // {slot, offset}
    input  logic [        W-1:0] write_data,
    input  logic [ADDR_BITS-1:0] read_addr,
    output logic [        W-1:0] read_data
);

  if (WINDOW == 1) begin : g_one_ram
    logic [W-1:0] stored;

    cp_ram #(.WIDTH(W), .DEPTH(2 ** ADDR_BITS)) u_ram (
        .clk, .write, .write_addr, .write_data, .read(1'b1), .read_addr, .read_data(stored)
    );

    always_ff @(posedge clk) read_data <= stored;
  end else begin : g_two_rams
    localparam int TOP = ADDR_BITS - 1;

    logic [W-1:0] power, power_q, further, further_q;
    logic read_further;

    cp_ram #(.WIDTH(W), .DEPTH(2 ** TOP)) u_powers (
        .clk, .write(write && !write_addr[TOP]), .write_addr(write_addr[TOP-1:0]), .write_data,
        .read(1'b1), .read_addr(read_addr[TOP-1:0]), .read_data(power)
    );

    cp_ram #(.WIDTH(W), .DEPTH(2 << OFFSET_BITS)) u_further (
        .clk, .write(write && write_addr[TOP]), .write_addr(write_addr[OFFSET_BITS:0]), .write_data,
        .read(1'b1), .read_addr(read_addr[OFFSET_BITS:0]), .read_data(further)
    );

    cp_delay #(.CYCLES(2)) u_choice (.clk, .in(read_addr[TOP]), .out(read_further));

    always_ff @(posedge clk) {power_q, further_q} <= {power, further};

    assign read_data = read_further ? further_q : power_q;
  end

endmodule
