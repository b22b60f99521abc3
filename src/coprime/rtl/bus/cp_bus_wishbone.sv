// SPDX-License-Identifier: Apache-2.0
//
// The register block as a Wishbone B4 slave, with classic cycles and word addresses.
//
// An access is carried out in its first cycle and answered in the next, with ACK or, if it was
// rejected, with ERR. A master that withdraws in between gets neither. SEL counts in writes alone.
//
// Latency: one wait state.
module cp_bus_wishbone #(
    parameter int IN_BITS = 32,
    parameter int OUT_BITS = 32,
    parameter bit BACKPRESSURE = 1'b1,
    parameter logic [31:0] CORE_ID = '0,
    parameter logic [31:0] OPTIONS_ID = '0
) (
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
    output logic irq,

    output logic core_rst,
    output logic [IN_BITS-1:0] core_s_axis_tdata,
    output logic core_s_axis_tvalid,
    input  logic core_s_axis_tready,
    output logic core_s_axis_tlast,
    input  logic [OUT_BITS-1:0] core_m_axis_tdata,
    input  logic core_m_axis_tvalid,
    output logic core_m_axis_tready,
    input  logic core_m_axis_tlast,
    input  logic [2:0] core_m_axis_tuser
);

  logic selected, start, rejected, answering_q, rejected_q;

  assign selected = wb_cyc_i && wb_stb_i;
  assign start = selected && !answering_q;
  assign wb_ack_o = selected && answering_q && !rejected_q;
  assign wb_err_o = selected && answering_q && rejected_q;

  always_ff @(posedge clk) begin
    answering_q <= !rst && start;
    rejected_q  <= rejected;
  end

  cp_bus_registers #(
      .IN_BITS(IN_BITS),
      .OUT_BITS(OUT_BITS),
      .BACKPRESSURE(BACKPRESSURE),
      .CORE_ID(CORE_ID),
      .OPTIONS_ID(OPTIONS_ID)
  ) u_registers (
      .read(start && !wb_we_i),
      .write(start && wb_we_i),
      .address({wb_adr_i, 2'b00}),
      .write_data(wb_dat_i),
      .write_strobes(wb_sel_i),
      .read_data(wb_dat_o),
      .*
  );

endmodule
