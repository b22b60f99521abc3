// SPDX-License-Identifier: Apache-2.0
//
// A queue in distributed RAM whose oldest word shows on `out_data` without being asked for.
//
// The input has no ready: the writer counts what it has promised and never holds more than
// 2^ADDR_BITS words in the queue.
//
// Latency: 1 cycle, one word a cycle.
module cp_fifo #(
    parameter int WIDTH = 8,
    parameter int ADDR_BITS = 5
) (
    input  logic             clk,
    input  logic             rst,
    input  logic [WIDTH-1:0] in_data,
    input  logic             in_valid,
    output logic [WIDTH-1:0] out_data,
    output logic             out_valid,
    input  logic             out_ready
);

  logic [ADDR_BITS-1:0] write_addr_q, read_addr_q;
  logic [ADDR_BITS:0] level_q;  // words held, 0 to 2^ADDR_BITS
  logic pop;

  assign pop = out_valid && out_ready;

  cp_lutram #(.WIDTH(WIDTH), .DEPTH(2 ** ADDR_BITS)) u_words (
      .clk,
      .write(in_valid),
      .write_addr(write_addr_q),
      .write_data(in_data),
      .read_addr(read_addr_q),
      .read_data(out_data)
  );

  always_ff @(posedge clk) begin
    if (rst) begin
      write_addr_q <= '0;
      read_addr_q  <= '0;
      level_q      <= '0;
      out_valid    <= 1'b0;
    end else begin
      if (in_valid) write_addr_q <= write_addr_q + 1'b1;
      if (pop) read_addr_q <= read_addr_q + 1'b1;
      if (in_valid && !pop) level_q <= level_q + 1'b1;
      if (pop && !in_valid) level_q <= level_q - 1'b1;
      if (in_valid) out_valid <= 1'b1;
      else if (pop) out_valid <= level_q != 1;
    end
  end

`ifndef SYNTHESIS
  if (ADDR_BITS < 1) begin : g_check
    $error("cp_fifo needs ADDR_BITS >= 1");
  end

  always @(posedge clk) begin
    if (!rst && in_valid && !pop) assert (!level_q[ADDR_BITS]) else $fatal(1, "the queue overflowed");
  end
`endif

endmodule
