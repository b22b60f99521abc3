// SPDX-License-Identifier: Apache-2.0
//
// Shares one bus and one interrupt among the register blocks of a system.
//
// Block i has the 256 bytes from address 256 i. Above the last block, a read gives zero and a write
// is rejected, unless it has no strobes. A block's `read_data` is zero unless it was read, and its
// `rejected` is low unless it is written, so an OR joins them.
//
// Latency: none. It has no register.
module cp_bus_decoder #(
    parameter int BLOCKS = 2  // 1 to 16, since an address has 12 bits
) (
    input  logic reg_read,
    input  logic reg_write,
    input  logic [11:0] reg_address,
    input  logic [3:0] reg_write_strobes,
    output logic reg_rejected,
    output logic [31:0] reg_read_data,
    output logic irq,

    output logic [BLOCKS-1:0] block_read,
    output logic [BLOCKS-1:0] block_write,
    output logic [11:0] block_address,
    input  logic [BLOCKS-1:0] block_rejected,
    input  logic [32*BLOCKS-1:0] block_read_data,
    input  logic [BLOCKS-1:0] block_irq
);

  logic [BLOCKS-1:0] selected;

  assign selected = BLOCKS'(1) << reg_address[11:8];
  assign block_read = reg_read ? selected : '0;
  assign block_write = reg_write ? selected : '0;
  assign block_address = {4'd0, reg_address[7:0]};
  assign reg_rejected = |block_rejected || (reg_write && |reg_write_strobes && selected == '0);
  assign irq = |block_irq;

  always_comb begin
    reg_read_data = '0;
    for (int i = 0; i < BLOCKS; i++) reg_read_data = reg_read_data | block_read_data[32*i+:32];
  end

endmodule
