// SPDX-License-Identifier: Apache-2.0
//
// Registers behind an AXI4-Lite subordinate (Arm IHI 0022).
//
// A write starts once its address and its data are both offered, in either order. Reads and writes
// have their own responses, so neither waits for the other's to be taken. No output depends on an
// input within a cycle. A rejected write gets SLVERR.
//
// Latency: from valid to the response, 2 cycles for a write and 3 for a read; one more to the next.
module cp_bus_axi4_lite (
    input  logic clk,
    input  logic rst,

    input  logic [11:0] s_axi_awaddr,
    input  logic [2:0] s_axi_awprot,
    input  logic s_axi_awvalid,
    output logic s_axi_awready,
    input  logic [31:0] s_axi_wdata,
    input  logic [3:0] s_axi_wstrb,
    input  logic s_axi_wvalid,
    output logic s_axi_wready,
    output logic [1:0] s_axi_bresp,
    output logic s_axi_bvalid,
    input  logic s_axi_bready,
    input  logic [11:0] s_axi_araddr,
    input  logic [2:0] s_axi_arprot,
    input  logic s_axi_arvalid,
    output logic s_axi_arready,
    output logic [31:0] s_axi_rdata,
    output logic [1:0] s_axi_rresp,
    output logic s_axi_rvalid,
    input  logic s_axi_rready,

    // The access, as cp_bus_registers takes it
    output logic reg_read,
    output logic reg_write,
    output logic [11:0] reg_address,
    output logic [31:0] reg_write_data,
    output logic [3:0] reg_write_strobes,
    input  logic reg_rejected,
    input  logic [31:0] reg_read_data
);

  localparam logic [1:0] OKAY = 2'b00, SLVERR = 2'b10;

  logic [11:0] address_q;
  logic write_q, read_q;  // the access is carried out, and its request taken, in this cycle
  logic fetched_q;  // the cycle after read_q, in which `reg_read_data` holds the word
  logic start_write, start_read, unused_protection;

  // A write goes first, but cannot starve a read: the next must wait for this one's response.
  assign start_write = s_axi_awvalid && s_axi_wvalid && !s_axi_bvalid && !write_q && !read_q;
  assign start_read = s_axi_arvalid && !s_axi_rvalid && !write_q && !read_q && !fetched_q && !start_write;

  assign s_axi_awready = write_q;
  assign s_axi_wready = write_q;
  assign s_axi_arready = read_q;
  assign s_axi_rresp = OKAY;
  assign unused_protection = ^{s_axi_awprot, s_axi_arprot};

  always_ff @(posedge clk) begin
    address_q <= start_write ? s_axi_awaddr : s_axi_araddr;
    if (rst) begin
      write_q <= 1'b0;
      read_q <= 1'b0;
      fetched_q <= 1'b0;
      s_axi_bvalid <= 1'b0;
      s_axi_rvalid <= 1'b0;
      s_axi_bresp <= OKAY;
    end else begin
      write_q <= start_write;
      read_q <= start_read;
      fetched_q <= read_q;
      s_axi_bvalid <= write_q || (s_axi_bvalid && !s_axi_bready);
      s_axi_rvalid <= fetched_q || (s_axi_rvalid && !s_axi_rready);
      if (write_q) s_axi_bresp <= reg_rejected ? SLVERR : OKAY;
    end

    if (rst || (s_axi_rvalid && s_axi_rready)) s_axi_rdata <= '0;
    else if (fetched_q) s_axi_rdata <= reg_read_data;
  end

  assign reg_read = read_q;
  assign reg_write = write_q;
  assign reg_address = address_q;
  assign reg_write_data = s_axi_wdata;
  assign reg_write_strobes = s_axi_wstrb;

endmodule
