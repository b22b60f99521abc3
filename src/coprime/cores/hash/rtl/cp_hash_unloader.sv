// SPDX-License-Identifier: Apache-2.0
//
// The output port of the hash core: it cuts an engine's words into beats, and stops after `bytes`.
// The bytes of the last beat that lie past them are zero.
//
// Latency: 1 cycle, one beat a cycle. `done` is high in the cycle in which the last beat is first offered.
module cp_hash_unloader #(
    parameter int WORD = 64,
    parameter int LENGTH_BITS = 20
) (
    input  logic                   clk,
    input  logic                   rst,
    input  logic                   narrow,  // each word is one beat, in its low 32 bits
    input  logic                   single,  // the answer is one beat, whatever `bytes` says
    input  logic [LENGTH_BITS-1:0] bytes,   // at least 1
    input  logic [            2:0] status,
    input  logic [       WORD-1:0] in_data,
    input  logic                   in_valid,
    output logic                   in_ready,
    output logic                   done,
    output logic [           31:0] m_axis_tdata,
    output logic                   m_axis_tvalid,
    input  logic                   m_axis_tready,
    output logic                   m_axis_tlast,
    output logic [            2:0] m_axis_tuser
);

  logic [LENGTH_BITS-3:0] sent_q;  // beats so far, at most bytes / 4
  logic [LENGTH_BITS-3:0] one_more;
  logic [31:0] beat, kept;
  logic [3:0] past_end;
  logic offer, has_room, send, ends_word, partial, last;

  assign offer    = in_valid && !done;
  assign send     = offer && has_room;
  assign in_ready = send && ends_word;
  assign one_more = sent_q + 1'b1;
  assign partial  = bytes[1:0] != '0;
  assign last     = single || (partial ? sent_q : one_more) == bytes[LENGTH_BITS-1:2];

  always_ff @(posedge clk) begin
    if (rst || done) sent_q <= '0;
    else if (send) sent_q <= one_more;

    done <= !rst && send && last;
  end

  cp_bus_split #(.PIECE_BITS(32), .PIECES(WORD / 32)) u_split (
      .clk, .rst(rst || done), .word(in_data), .piece(beat), .cut(narrow), .ends(ends_word), .taken(send)
  );

  assign past_end = last && partial ? 4'b1111 << bytes[1:0] : '0;

  for (genvar i = 0; i < 4; i++) begin : g_byte
    assign kept[8*i+:8] = past_end[i] ? '0 : beat[8*i+:8];
  end

  cp_stream_out #(.WIDTH(32)) u_port (
      .clk, .rst, .in_data(kept), .in_valid(offer), .in_ready(has_room), .in_last(last), .in_status(status),
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

`ifndef SYNTHESIS
  always @(posedge clk) begin
    if (!rst && send && !single) assert ({sent_q, 2'b00} < bytes) else $fatal(1, "a beat lies past the answer's end");
  end
`endif

endmodule
