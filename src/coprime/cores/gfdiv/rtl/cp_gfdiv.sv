// r = a / b in GF(2^M): Algorithm 1 of Meurice de Dormale and Quisquater.
//
// Latency: 2M+1 cycles from b to r.
module cp_gfdiv #(
    parameter int M = 8,
    parameter logic [M:0] POLY = 9'h11b,
    localparam int DATA_BITS = (M + 7) / 8 * 8
) (
    input  logic                 clk,
    input  logic                 rst,
    input  logic [DATA_BITS-1:0] s_axis_tdata,
    input  logic                 s_axis_tvalid,
    output logic                 s_axis_tready,
    input  logic                 s_axis_tlast,
    output logic [DATA_BITS-1:0] m_axis_tdata,
    output logic                 m_axis_tvalid,
    input  logic                 m_axis_tready,
    output logic                 m_axis_tlast,
    output logic [          2:0] m_axis_tuser
);

  localparam int COUNT_BITS = $clog2(M + 1) + 1;

  logic accept, index, unused_store, frame_done, frame_bad, out_ready;
  logic finished_q, bad_frame_q, bad_operand_q, nonzero_q, swap;
  logic [2:0] status;
  logic [COUNT_BITS-1:0] steps_q, delta_q;
  logic [M-1:0] u_q, r_q, s_q, sum;
  logic [M:1] v_q;

  assign accept = s_axis_tvalid && s_axis_tready;

  cp_frame_in #(.BEATS(2)) u_frame (
      .clk, .rst, .accept, .last(s_axis_tlast), .index, .store(unused_store), .done(frame_done), .bad(frame_bad)
  );

  always_ff @(posedge clk) begin
    if (rst || (finished_q && out_ready)) begin
      s_axis_tready <= 1'b1;
      finished_q    <= 1'b0;
      bad_operand_q <= 1'b0;
    end else begin
      if (frame_done) s_axis_tready <= 1'b0;
      if (accept && (s_axis_tdata >> M) != '0) bad_operand_q <= 1'b1;
      if (!s_axis_tready && steps_q == '0) finished_q <= 1'b1;
    end
  end

  assign swap = u_q[0] && delta_q[COUNT_BITS-1];
  assign sum  = r_q ^ (u_q[0] ? s_q : '0);

  always_ff @(posedge clk) begin
    if (s_axis_tready) begin
      if (!index) r_q <= s_axis_tdata[M-1:0];
      u_q         <= s_axis_tdata[M-1:0];
      v_q         <= POLY[M:1];
      s_q         <= '0;
      delta_q     <= '1;
      steps_q     <= COUNT_BITS'(2 * M - 2);
      nonzero_q   <= 1'b0;
      bad_frame_q <= frame_bad;
    end else begin
      u_q       <= (u_q >> 1) ^ (u_q[0] ? v_q : '0);
      r_q       <= (sum >> 1) ^ (sum[0] ? POLY[M:1] : '0);
      delta_q   <= swap ? ~delta_q : delta_q - 1'b1;
      steps_q   <= steps_q - 1'b1;
      nonzero_q <= nonzero_q || u_q[0];
      if (swap) begin
        v_q <= u_q >> 1;
        s_q <= r_q;
      end
    end
  end

  assign status = bad_frame_q   ? cp_status_pkg::STATUS_BAD_FRAME
                : bad_operand_q ? cp_status_pkg::STATUS_BAD_OPERAND
                : nonzero_q     ? cp_status_pkg::STATUS_OK : cp_status_pkg::STATUS_DIVIDE_BY_ZERO;

  cp_stream_out #(.WIDTH(DATA_BITS)) u_out (
      .clk, .rst, .in_data(DATA_BITS'(s_q)), .in_valid(finished_q), .in_ready(out_ready), .in_last(1'b1),
      .in_status(status), .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

endmodule
