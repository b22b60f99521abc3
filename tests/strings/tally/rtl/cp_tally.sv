// SPDX-License-Identifier: Apache-2.0
//
// For the tests of byte strings: adds up the bytes of a salt, a key, a context and a streamed message.
//
// Latency: a cycle for each beat.
module cp_tally (
    input  logic        clk,
    input  logic        rst,
    input  logic [31:0] s_axis_tdata,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic        s_axis_tlast,
    output logic [31:0] m_axis_tdata,
    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic        m_axis_tlast,
    output logic [ 2:0] m_axis_tuser
);

  localparam logic [2:0] HEADER = 0, SALT = 1, KEY = 2, CONTEXT = 3, MESSAGE = 4, TOTAL = 5, RUN = 6;

  logic [2:0] phase;
  logic [7:0] code, set, context_bytes, length;  // as the first beat has them
  logic [7:0] key_bytes, kept_context, left, to_send, next_byte, used;
  logic [15:0] total, added;
  logic known, refused, bad;
  logic [31:0] run;

  assign {length, context_bytes, set, code} = s_axis_tdata;
  assign known = code == 1 && (set == 2 || set == 5) && context_bytes < 10 && length >= 1 && length <= 20;
  assign used = phase != MESSAGE ? left : s_axis_tlast ? s_axis_tdata[31:24] : 8'd4;

  always_comb begin
    added = '0;
    for (int i = 0; i < 4; i++) begin
      if (8'(i) < used) added = added + 16'(s_axis_tdata[8*i+:8]);
      run[8*i+:8] = 8'(i) < to_send ? next_byte + 8'(i) : 8'd0;
    end
  end

  assign s_axis_tready = phase < TOTAL;
  assign m_axis_tvalid = !s_axis_tready;
  assign m_axis_tlast = refused || phase == RUN && to_send <= 4;
  assign m_axis_tuser = bad ? 3'd4 : 3'd0;
  assign m_axis_tdata = bad || !m_axis_tvalid ? '0 : phase == TOTAL ? 32'(total) : run;

  always_ff @(posedge clk) begin
    if (s_axis_tvalid && s_axis_tready) begin
      total <= total + added;
      left  <= left - 8'd4;
      if (phase == HEADER) begin
        {total, next_byte, left, to_send} <= {16'd0, 8'd0, 8'd3, length};
        {key_bytes, kept_context, refused} <= {set == 2 ? 8'd5 : 8'd12, context_bytes, !known};
        phase <= SALT;
      end else if (phase != MESSAGE && left <= 4) begin
        left  <= phase == SALT ? key_bytes : kept_context;
        phase <= phase == KEY && kept_context == 0 ? MESSAGE : phase + 3'd1;
      end
      if (s_axis_tlast) begin
        bad   <= phase != MESSAGE || refused || used > 3;
        phase <= TOTAL;
      end
    end else if (m_axis_tvalid && m_axis_tready) begin
      next_byte <= phase == TOTAL ? total[7:0] : next_byte + 8'd4;
      if (phase == RUN) to_send <= to_send - 8'd4;
      phase <= m_axis_tlast ? HEADER : RUN;
    end
    if (rst) phase <= HEADER;
  end

endmodule
