// SPDX-License-Identifier: Apache-2.0
//
// The register block that stands behind every bus: a core's two streams as 32-bit words.
//
// A beat is a whole number of words, the lowest first. Every access is answered at once. One that
// cannot be carried out is refused: it sets one bit of EVENTS, reads as zero and changes nothing else.
//
// The block stores one input beat, which is cleared as the core takes it, and one word that was
// read, which is cleared as the bus takes it. So it keeps nothing of a finished operation.
//
// Latency: `refused` in the cycle of the access, and `read_data` from the next. Accesses must be at
// least two cycles apart, which lets every signal to the core come from a register.
module cp_bus_registers #(
    parameter int IN_BITS = 32,
    parameter int OUT_BITS = 32,
    parameter bit BACKPRESSURE = 1'b1,
    parameter logic [31:0] CORE_ID = '0,
    parameter logic [31:0] OPTIONS_ID = '0
) (
    input  logic clk,
    input  logic rst,

    input  logic read,  // for one cycle
    input  logic write,  // for one cycle
    input  logic [11:0] address,
    input  logic [31:0] write_data,
    input  logic [3:0] write_strobes,
    output logic refused,
    output logic [31:0] read_data,
    input  logic read_taken,  // the bus has `read_data`; never with `read`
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

  localparam int IN_WORDS = (IN_BITS + 31) / 32;
  localparam int OUT_WORDS = (OUT_BITS + 31) / 32;
  localparam int EVENT_BITS = $bits(cp_bus_pkg::events_t);

  // ---- Which accesses are carried out ----

  cp_bus_pkg::events_t raised, events_q, enabled_q;
  cp_bus_pkg::status_t status;
  logic readable, writable, at_input, at_last, at_output, whole_write, push;
  logic beat_waits, word_fills_beat, result_valid, announced_q;

  assign at_last = address == cp_bus_pkg::REG_DATA_LAST;
  assign at_input = address == cp_bus_pkg::REG_DATA_IN || at_last;
  assign at_output = address == cp_bus_pkg::REG_DATA_OUT;
  assign readable = at_output || address == cp_bus_pkg::REG_CORE_ID || address == cp_bus_pkg::REG_OPTIONS_ID
      || address == cp_bus_pkg::REG_STATUS || address == cp_bus_pkg::REG_EVENTS
      || address == cp_bus_pkg::REG_IRQ_ENABLE;
  assign writable = at_input || address == cp_bus_pkg::REG_CONTROL || address == cp_bus_pkg::REG_EVENTS
      || address == cp_bus_pkg::REG_IRQ_ENABLE;
  assign whole_write = write && &write_strobes;

  assign raised.done = result_valid && !announced_q;
  assign raised.overflow = whole_write && at_input && beat_waits;
  assign raised.underflow = read && at_output && !result_valid;
  assign raised.bad_address = (read && !readable) || (write && !writable);
  assign raised.partial_write = write && writable && !whole_write;
  // The core could not tell a beat with words missing from a whole one, and would compute with it.
  assign raised.short_beat = whole_write && at_last && !beat_waits && !word_fills_beat;

  assign refused = raised.overflow || raised.underflow || raised.bad_address || raised.partial_write
      || raised.short_beat;
  assign push = whole_write && at_input && !beat_waits && (word_fills_beat || !at_last);

  // ---- Abort, events and the interrupt ----

  logic abort_q;
  logic [EVENT_BITS-1:0] cleared;

  assign core_rst = rst || abort_q;
  assign cleared = whole_write && address == cp_bus_pkg::REG_EVENTS ? write_data[EVENT_BITS-1:0] : '0;

  always_ff @(posedge clk) begin
    abort_q <= !rst && whole_write && address == cp_bus_pkg::REG_CONTROL && write_data[cp_bus_pkg::CONTROL_ABORT];

    if (core_rst) events_q <= '0;
    else events_q <= events_q & ~cleared | raised;

    if (rst) enabled_q <= '0;
    else if (whole_write && address == cp_bus_pkg::REG_IRQ_ENABLE) enabled_q <= write_data[EVENT_BITS-1:0];
  end

  assign irq = |(events_q & enabled_q);

  // ---- Words to beats ----

  logic [32*IN_WORDS-1:0] beat;
  logic operand_ready, unused_ready, unused_padding;

  cp_bus_gather #(
      .PIECE_BITS(32),
      .PIECES(IN_WORDS)
  ) u_operand (
      .clk,
      .rst      (core_rst),
      .in_data  (write_data),
      .in_valid (push),
      .in_ready (unused_ready),
      .in_last  (at_last),
      .in_fills (word_fills_beat),
      .out_data (beat),
      .out_valid(beat_waits),
      .out_ready(operand_ready),
      .out_last (core_s_axis_tlast)
  );

  assign core_s_axis_tdata = beat[IN_BITS-1:0];
  assign unused_padding = ^beat;

  // ---- Beats to words ----

  logic [OUT_BITS-1:0] result_data;
  logic [31:0] result_word;
  logic [2:0] result_status;
  logic result_ready, result_last, word_ends_beat, pop_q;

  cp_bus_core_port #(
      .OUT_BITS(OUT_BITS),
      .BACKPRESSURE(BACKPRESSURE)
  ) u_core_port (
      .rst(core_rst),
      .operand_valid(beat_waits),
      .*
  );

  cp_bus_split #(
      .PIECE_BITS(32),
      .PIECES(OUT_WORDS)
  ) u_result (
      .clk,
      .rst  (core_rst),
      .word ((32 * OUT_WORDS)'(result_data)),
      .piece(result_word),
      .cut  (1'b0),
      .ends (word_ends_beat),
      .taken(pop_q)
  );

  assign result_ready = pop_q && word_ends_beat;

  always_ff @(posedge clk) begin
    pop_q <= !rst && read && at_output && result_valid;

    if (core_rst || (result_ready && result_last)) announced_q <= 1'b0;
    else if (result_valid) announced_q <= 1'b1;
  end

  // ---- Reading ----

  assign status.in_ready = !beat_waits;
  assign status.out_valid = result_valid;
  assign status.out_last = result_valid && result_last && word_ends_beat;
  assign status.error = events_q.overflow || events_q.underflow || events_q.bad_address
      || events_q.partial_write || events_q.short_beat;
  assign status.result = result_valid ? result_status : '0;

  always_ff @(posedge clk) begin
    if (rst || read_taken || (read && refused)) read_data <= '0;
    else if (read) begin
      case (address)
        cp_bus_pkg::REG_CORE_ID: read_data <= CORE_ID;
        cp_bus_pkg::REG_OPTIONS_ID: read_data <= OPTIONS_ID;
        cp_bus_pkg::REG_STATUS: read_data <= 32'(status);
        cp_bus_pkg::REG_EVENTS: read_data <= 32'(events_q);
        cp_bus_pkg::REG_IRQ_ENABLE: read_data <= 32'(enabled_q);
        default: read_data <= result_word;
      endcase
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk)
    if (!rst && (read || write))
      assert (!(read && write) && !pop_q && !abort_q)
      else $fatal(1, "two accesses were less than two cycles apart");
`endif

endmodule
