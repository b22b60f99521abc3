// SPDX-License-Identifier: Apache-2.0
//
// The register block as an APB4 completer (Arm IHI 0024).
//
// An access is carried out in its setup cycle and answered in the next. A rejected write gets PSLVERR.
// An APB3 requester ties `s_apb_pstrb` high.
//
// Latency: no wait states.
module cp_bus_apb #(
    parameter int IN_BITS = 32,
    parameter int OUT_BITS = 32,
    parameter bit BACKPRESSURE = 1'b1,
    parameter logic [31:0] CORE_ID = '0,
    parameter logic [31:0] OPTIONS_ID = '0
) (
    input  logic clk,
    input  logic rst,

    input  logic [11:0] s_apb_paddr,
    input  logic [2:0] s_apb_pprot,
    input  logic s_apb_psel,
    input  logic s_apb_penable,
    input  logic s_apb_pwrite,
    input  logic [31:0] s_apb_pwdata,
    input  logic [3:0] s_apb_pstrb,
    output logic s_apb_pready,
    output logic [31:0] s_apb_prdata,
    output logic s_apb_pslverr,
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

  logic setup, rejected, unused_protection;

  assign setup = s_apb_psel && !s_apb_penable;
  assign s_apb_pready = 1'b1;
  assign unused_protection = ^s_apb_pprot;

  always_ff @(posedge clk) s_apb_pslverr <= !rst && rejected;

  cp_bus_registers #(
      .IN_BITS(IN_BITS),
      .OUT_BITS(OUT_BITS),
      .BACKPRESSURE(BACKPRESSURE),
      .CORE_ID(CORE_ID),
      .OPTIONS_ID(OPTIONS_ID)
  ) u_registers (
      .read(setup && !s_apb_pwrite),
      .write(setup && s_apb_pwrite),
      .address(s_apb_paddr),
      .write_data(s_apb_pwdata),
      .write_strobes(s_apb_pstrb),
      .read_data(s_apb_prdata),
      .*
  );

endmodule
