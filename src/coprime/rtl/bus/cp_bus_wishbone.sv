// SPDX-License-Identifier: Apache-2.0
//
// Registers behind a Wishbone B4 slave, with classic cycles and word addresses.
//
// An access is carried out in its first cycle and answered in the next, with ACK or, if it was
// rejected, with ERR. A master that withdraws in between gets neither. SEL counts in writes alone.
//
// Latency: one wait state.
module cp_bus_wishbone (
    input  logic clk,
    input  logic rst,

    input  logic wb_cyc_i,
    input  logic wb_stb_i,
    input  logic wb_we_i,
    input  logic [9:0] wb_adr_i,
    input  logic [3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic wb_ack_o,
    output logic wb_err_o,

    // The access, as cp_bus_registers takes it
    output logic reg_read,
    output logic reg_write,
    output logic [11:0] reg_address,
    output logic [31:0] reg_write_data,
    output logic [3:0] reg_write_strobes,
    input  logic reg_rejected,
    input  logic [31:0] reg_read_data
);

  logic selected, start, answering_q, rejected_q;

  assign selected = wb_cyc_i && wb_stb_i;
  assign start = selected && !answering_q;
  assign wb_ack_o = selected && answering_q && !rejected_q;
  assign wb_err_o = selected && answering_q && rejected_q;

  always_ff @(posedge clk) begin
    answering_q <= !rst && start;
    rejected_q  <= reg_rejected;
  end

  assign reg_read = start && !wb_we_i;
  assign reg_write = start && wb_we_i;
  assign reg_address = {wb_adr_i, 2'b00};
  assign reg_write_data = wb_dat_i;
  assign reg_write_strobes = wb_sel_i;
  assign wb_dat_o = reg_read_data;

endmodule
