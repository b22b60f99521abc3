// SPDX-License-Identifier: Apache-2.0
//
// The life of a frame: operand i goes into register i, the command's program runs, result i leaves
// from register i, and the wiping program runs.
//
// Only the words that a frame carries are stored. The rest of each register is zero from the wipe.
// A frame of the wrong length, or with an unknown command, runs no program but the wipe.
//
// Latency: a beat a cycle in, and a beat every two cycles out.
module cp_ecc_frames #(
    parameter bit X25519 = 1'b0,
    parameter int WORDS = 1,
    parameter int WORD_INDEX_BITS = 2
) (
    input  logic                       clk,
    input  logic                       rst,
    input  logic [                7:0] code,           // the low byte of s_axis_tdata
    input  logic                       s_axis_tvalid,
    output logic                       s_axis_tready,
    input  logic                       s_axis_tlast,
    output logic [               31:0] m_axis_tdata,
    output logic                       m_axis_tvalid,
    input  logic                       m_axis_tready,
    output logic                       m_axis_tlast,
    output logic [                2:0] m_axis_tuser,
    output logic                       storing,        // write the input beat to the word named below
    output logic                       fetching,       // read that word
    output logic [                2:0] port_register,
    output logic [WORD_INDEX_BITS-1:0] port_word,
    input  logic [               31:0] port_data,      // a cycle after `fetching`
    output logic                       start,          // run the program at `entry`
    output logic [                2:0] entry,
    input  logic                       done,
    input  logic [                2:0] status          // what the program found
);
  import cp_ecc_pkg::*;

  typedef enum logic [2:0] {
    WIPING,
    RECEIVING,
    COMPUTING,
    FETCHING,  // a result word from its register
    SENDING
  } state_e;

  state_e state_q;
  logic in_frame_q;  // the beat that names the command has passed
  logic expecting_q;  // the next beat belongs to an operand; any other is dropped
  logic accept, known, at_last_word, at_last_operand, at_last_result, sending, out_ready, bad_frame_q;
  logic [2:0] last_operand, out_status;

  assign known = X25519 ? code == COMMAND_X25519 : 
      code >= COMMAND_BASE && code <= COMMAND_VERIFY_WIDE && code != COMMAND_X25519;

  // `entry` is the command's code, or 0 for an unknown command and for the wipe.
  always_comb begin
    case (8'(entry))
      COMMAND_BASE:   last_operand = 3'd0;
      COMMAND_X25519, COMMAND_CHECK: last_operand = 3'd1;
      COMMAND_VERIFY, COMMAND_VERIFY_WIDE: last_operand = 3'd4;
      default:        last_operand = 3'd2;
    endcase
  end

  assign at_last_word = port_word == WORD_INDEX_BITS'(WORDS - 1);
  assign at_last_operand = at_last_word && port_register == last_operand;
  assign at_last_result = entry == '0 || 8'(entry) == COMMAND_VERIFY || 8'(entry) >= COMMAND_CHECK ||
      (at_last_word && (X25519 || port_register[0]));

  assign s_axis_tready = state_q == RECEIVING;
  assign accept = s_axis_tready && s_axis_tvalid;
  assign storing = accept && expecting_q;
  assign fetching = state_q == FETCHING;
  assign sending = state_q == SENDING;

  always_ff @(posedge clk) begin
    if (rst) in_frame_q <= 1'b0;
    else if (accept) in_frame_q <= !s_axis_tlast;

    if (rst || (accept && s_axis_tlast)) expecting_q <= 1'b0;
    else if (accept && !in_frame_q) expecting_q <= known;
    else if (accept && at_last_operand) expecting_q <= 1'b0;
  end

  always_ff @(posedge clk) begin
    start <= 1'b0;
    case (state_q)
      WIPING: if (done) state_q <= RECEIVING;
      RECEIVING:
      if (s_axis_tvalid) begin
        if (!in_frame_q && known) entry <= code[2:0];
        if (s_axis_tlast && expecting_q && at_last_operand) begin
          state_q <= COMPUTING;
          start   <= 1'b1;
        end else if (s_axis_tlast) begin
          state_q     <= FETCHING;
          bad_frame_q <= 1'b1;
        end
      end
      COMPUTING: if (done) state_q <= FETCHING;
      FETCHING: state_q <= SENDING;
      default: if (out_ready) state_q <= FETCHING;
    endcase
    if (rst || (sending && out_ready && at_last_result)) begin
      state_q     <= WIPING;
      start       <= 1'b1;
      entry       <= '0;
      bad_frame_q <= 1'b0;
    end
  end

  // The position is zero when loading begins and again when sending does.
  always_ff @(posedge clk) begin
    if (state_q == WIPING || (storing && (s_axis_tlast || at_last_operand))) begin
      port_register <= '0;
      port_word     <= '0;
    end else if (storing || (sending && out_ready)) begin
      port_register <= port_register + 3'(at_last_word);
      port_word     <= at_last_word ? '0 : port_word + 1'b1;
    end
  end

  // Gated, so that m_axis_tuser does not show when a check fails.
  assign out_status = !sending ? 3'(cp_status_pkg::STATUS_OK) :
      bad_frame_q ? 3'(cp_status_pkg::STATUS_BAD_FRAME) : status;

  cp_stream_out #(.WIDTH(32)) u_out (
      .clk, .rst, .in_data(port_data), .in_valid(sending), .in_ready(out_ready),
      .in_last(at_last_result), .in_status(out_status),
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser
  );

endmodule
