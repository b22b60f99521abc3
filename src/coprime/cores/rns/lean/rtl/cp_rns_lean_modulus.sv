// SPDX-License-Identifier: Apache-2.0
//
// The uses of n in binary: checking that the operands are below it, supplying it for the check of the
// constants, and the final reduction.
//
// The result lies in (-n, n), so n is added to a negative one on its way to the port.
//
// Latency: `bad_operand` is settled 3 cycles after an operand's top beat. The first result beat is
// on the port 3 cycles after `send`, and one follows every cycle.
module cp_rns_lean_modulus #(
    parameter int BEATS = 1,
    parameter bit CHECK_CONSTANTS = 1'b0,  // without it, foreign constants may give any result
    localparam int BEAT_BITS = cp_rns_lean_pkg::BEAT_BITS,
    localparam int INDEX_BITS = BEATS > 1 ? $clog2(BEATS) : 1
) (
    input  logic                  clk,
    input  logic                  rst,
    // From the input frame.
    input  logic                  load,        // a beat of n
    input  logic                  check,       // a beat of an operand
    input  logic [INDEX_BITS-1:0] load_index,
    input  logic                  load_top,
    input  logic [ BEAT_BITS-1:0] load_data,
    input  logic                  bad_frame,
    input  logic                  bad_constants,
    // For the conversion of n, between the frames. The beat follows in the same cycle.
    input  logic [INDEX_BITS-1:0] read_index,
    output logic [ BEAT_BITS-1:0] modulus,
    // The signed result.
    input  logic                  send,
    output logic                  sending,
    output logic [INDEX_BITS-1:0] send_index,
    input  logic [ BEAT_BITS-1:0] beat,
    input  logic                  negative,
    output logic                  sent,        // the last beat has gone to the port's register
    output logic [ BEAT_BITS-1:0] m_axis_tdata,
    output logic                  m_axis_tvalid,
    input  logic                  m_axis_tready,
    output logic                  m_axis_tlast,
    output logic [           2:0] m_axis_tuser
);

  import cp_status_pkg::*;

  logic [BEAT_BITS-1:0] modulus_q;
  logic advance;  // the port has room
  logic valid_q, last_q, carry_q;

  cp_lutram #(.WIDTH(BEAT_BITS), .DEPTH(BEATS)) u_ram (
      .clk,
      .write     (load),
      .write_addr(load_index),
      .write_data(load_data),
      .read_addr (sending ? send_index : CHECK_CONSTANTS && !check ? read_index : load_index),
      .read_data (modulus)
  );

  // ---- The range check, lowest beat first ----

  logic [BEAT_BITS-1:0] operand_q, bound_q;
  logic check_q, top_q, judge_q, below_q, bad_operand_q;

  always_ff @(posedge clk) begin
    operand_q <= load_data;
    bound_q   <= modulus;
    top_q     <= load_top;
    check_q   <= !rst && check;
    judge_q   <= !rst && check_q && top_q;

    // Equal beats keep the verdict of the beats below them, unless those were another number's.
    if (load) below_q <= 1'b0;
    else if (check_q) below_q <= {operand_q, 1'b0} < {bound_q, below_q && !judge_q};
    else if (judge_q) below_q <= 1'b0;

    if (load) bad_operand_q <= 1'b0;
    else if (judge_q && !below_q) bad_operand_q <= 1'b1;
  end

  // ---- The final reduction ----

  logic [BEAT_BITS-1:0] beat_q, reduced;
  logic [2:0] status_q;
  logic at_end, carry;

  assign at_end = send_index == INDEX_BITS'(BEATS - 1);
  assign {carry, reduced} = {1'b0, beat_q} + {1'b0, modulus_q} + (BEAT_BITS + 1)'(carry_q);

  always_ff @(posedge clk) begin
    if (send) send_index <= '0;
    else if (sending && advance) send_index <= send_index + 1'b1;

    if (advance) begin
      beat_q    <= beat;
      modulus_q <= negative ? modulus : '0;
      last_q    <= at_end;
      carry_q   <= valid_q && carry;
    end

    if (bad_frame) status_q <= STATUS_BAD_FRAME;
    else status_q <= bad_operand_q || (CHECK_CONSTANTS && bad_constants) ? STATUS_BAD_OPERAND : STATUS_OK;

    if (rst) begin
      {sending, valid_q, sent} <= '0;
    end else begin
      sending <= send || (sending && !(advance && at_end));
      sent    <= advance && valid_q && last_q;
      if (advance) valid_q <= sending;
    end
  end

  cp_stream_out #(.WIDTH(BEAT_BITS)) u_port (
      .clk, .rst, .in_data(reduced), .in_valid(valid_q), .in_ready(advance), .in_last(last_q),
      .in_status(status_q), .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && CHECK_CONSTANTS && valid_q && last_q && status_q == STATUS_OK)
      assert (carry == negative) else $fatal(1, "adding n left the result negative");
`endif

endmodule
