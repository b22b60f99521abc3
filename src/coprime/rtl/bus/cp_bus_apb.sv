// SPDX-License-Identifier: Apache-2.0
//
// Registers behind an APB4 completer (Arm IHI 0024).
//
// An access is carried out in its setup cycle and answered in the next. A rejected write gets PSLVERR.
// An APB3 requester ties `s_apb_pstrb` high.
//
// Latency: no wait states.
module cp_bus_apb (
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

    // The access, as cp_bus_registers takes it
    output logic reg_read,
    output logic reg_write,
    output logic [11:0] reg_address,
    output logic [31:0] reg_write_data,
    output logic [3:0] reg_write_strobes,
    input  logic reg_rejected,
    input  logic [31:0] reg_read_data
);

  logic setup, unused_protection;

  assign setup = s_apb_psel && !s_apb_penable;
  assign s_apb_pready = 1'b1;
  assign unused_protection = ^s_apb_pprot;

  always_ff @(posedge clk) s_apb_pslverr <= !rst && reg_rejected;

  assign reg_read = setup && !s_apb_pwrite;
  assign reg_write = setup && s_apb_pwrite;
  assign reg_address = s_apb_paddr;
  assign reg_write_data = s_apb_pwdata;
  assign reg_write_strobes = s_apb_pstrb;
  assign s_apb_prdata = reg_read_data;

endmodule
