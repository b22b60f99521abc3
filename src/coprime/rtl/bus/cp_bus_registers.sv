// SPDX-License-Identifier: Apache-2.0
//
// The register block that stands behind every bus: a core's two streams as 32-bit words.
//
// A beat is a whole number of words, the lowest first. Every access is answered at once.
//
// No read is refused or changes anything, so bridges may widen reads and debuggers may dump every
// address. A write that cannot be carried out is refused: it sets one bit of EVENTS and has no other
// effect. Only one that could never be carried out is also `rejected`, for the bus to answer with an
// error. So a reset in the middle of a call cannot make a correct driver crash its host.
//
// SEQUENCE lets a driver prove that an operation was its own from start to end. It counts all that
// can touch one: writes to CONTROL, DATA_IN and DATA_LAST, refusals, stray answers, and resets.
//
// Latency: `rejected` in the cycle of the access, and `read_data` in the next alone. Accesses must be
// at least two cycles apart.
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
    output logic rejected,
    output logic [31:0] read_data,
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
  localparam int EVENT_BITS = $bits(cp_bus_pkg::events_t);
  localparam int PLACE_BITS = IN_WORDS > 1 ? $clog2(IN_WORDS) : 1;

  cp_bus_pkg::events_t raised, events_q, enabled_q;
  cp_bus_pkg::status_t status;

  // ---- Which writes are carried out ----

  logic [PLACE_BITS-1:0] place_q;  // of the next word within its beat: 0 to IN_WORDS-1
  logic [5:0] free;
  logic at_input, at_last, at_control, writable, any_bytes, whole, has_room, ends_beat;
  logic wants_abort, wants_next, push, next, showing;

  assign at_last = address == cp_bus_pkg::REG_DATA_LAST;
  assign at_input = address == cp_bus_pkg::REG_DATA_IN || at_last;
  assign at_control = address == cp_bus_pkg::REG_CONTROL;
  assign writable = at_input || at_control || address == cp_bus_pkg::REG_EVENTS
      || address == cp_bus_pkg::REG_IRQ_ENABLE;
  // A bridge from a wider bus may write to the neighbours too, with no strobes.
  assign any_bytes = write && |write_strobes;
  assign whole = write && &write_strobes;

  assign has_room = free != '0;
  assign ends_beat = IN_WORDS == 1 || place_q == PLACE_BITS'(IN_WORDS - 1);
  assign wants_abort = whole && at_control && write_data[cp_bus_pkg::CONTROL_ABORT];
  assign wants_next = whole && at_control && write_data[cp_bus_pkg::CONTROL_NEXT];

  assign raised.overflow = whole && at_input && !has_room;
  assign raised.underflow = wants_next && !showing;
  assign raised.bad_address = any_bytes && !writable;
  assign raised.partial_write = any_bytes && writable && !whole;
  // The core could not tell a beat with words missing from a whole one, and would compute with it.
  assign raised.short_beat = whole && at_last && has_room && !ends_beat;

  assign rejected = raised.bad_address || raised.partial_write;
  assign push = whole && at_input && has_room && (ends_beat || !at_last);
  assign next = wants_next && showing;

  always_ff @(posedge clk) begin
    if (core_rst || (push && ends_beat)) place_q <= '0;
    else if (push) place_q <= place_q + 1'b1;
  end

  // ---- Abort, events and the interrupt ----

  logic [EVENT_BITS-1:0] cleared;
  logic abort_q, announced_q;

  assign core_rst = rst || abort_q;
  assign raised.done = showing && !announced_q;
  assign cleared = whole && address == cp_bus_pkg::REG_EVENTS ? write_data[EVENT_BITS-1:0] : '0;
  assign irq = |(events_q & enabled_q);

  always_ff @(posedge clk) begin
    abort_q <= !rst && wants_abort;
    announced_q <= status.busy && (announced_q || showing);

    if (core_rst) events_q <= '0;
    else events_q <= (events_q & ~cleared | raised) & ~EVENT_BITS'(next);  // NEXT clears DONE

    if (rst) enabled_q <= '0;
    else if (whole && address == cp_bus_pkg::REG_IRQ_ENABLE) enabled_q <= write_data[EVENT_BITS-1:0];
  end

  // ---- SEQUENCE ----

  // No reset clears it, or another caller could bring it back to a value that a driver expects. Any
  // value at power-up will do. Trouble also counts in the cycle after it, so a write that is refused, or
  // is lost to a reset in its own cycle, counts twice.
  logic [31:0] sequence_q;
  logic troubled_q;

  initial sequence_q = '0;

  always_ff @(posedge clk)
    troubled_q <= core_rst || rejected || raised.overflow || raised.underflow || raised.short_beat
        || raised.stray_answer;

  always @(posedge clk)
    if (core_rst || troubled_q || (whole && (at_input || at_control))) sequence_q <= sequence_q + 1'b1;

  // ---- The buffer, and the core behind it ----

  logic [31:0] word, result_word;
  logic [5:0] page_words;
  logic [2:0] result_status, page_status;
  logic operand_valid, operand_ready, operand_last, result_valid, result_ready, result_last;
  logic busy, page_last, page_parity;

  // Left to wait, it would be taken for the answer to the next frame.
  assign raised.stray_answer = result_valid && !result_ready && !showing;

  cp_bus_buffer u_buffer (
      .rst(core_rst),
      .push_last(at_last),
      .push_word(write_data),
      .read_index(address[6:2]),
      .*
  );

  cp_bus_words #(
      .IN_BITS(IN_BITS),
      .OUT_BITS(OUT_BITS),
      .BACKPRESSURE(BACKPRESSURE)
  ) u_words (
      .rst(core_rst),
      .operand_word(word),
      .*
  );

  // ---- Reading ----

  typedef enum logic [2:0] {
    NOTHING,
    OF_CORE_ID,
    OF_OPTIONS_ID,
    OF_STATUS,
    OF_EVENTS,
    OF_IRQ_ENABLE,
    OF_SEQUENCE,
    OF_PAGE
  } source_e;

  source_e source_q;
  logic [11:0] word_address;  // a narrow read gets the word that holds it
  logic in_page;  // the words above a page may still hold operands

  assign word_address = {address[11:2], 2'b00};
  assign in_page = showing && {address[11:7], 7'd0} == cp_bus_pkg::REG_DATA_OUT && {1'b0, address[6:2]} < page_words;

  assign status.in_ready = has_room;
  assign status.out_valid = showing;
  assign status.out_last = showing && page_last;
  assign status.error = events_q.overflow || events_q.underflow || events_q.bad_address
      || events_q.partial_write || events_q.short_beat || events_q.stray_answer;
  assign status.result = showing ? page_status : '0;
  assign status.busy = busy;
  assign status.parity = showing && page_parity;
  assign status.in_free = free;
  assign status.out_words = showing ? page_words : '0;

  always_ff @(posedge clk) begin
    if (rst || !read) source_q <= NOTHING;
    else if (in_page) source_q <= OF_PAGE;
    else begin
      case (word_address)
        cp_bus_pkg::REG_CORE_ID: source_q <= OF_CORE_ID;
        cp_bus_pkg::REG_OPTIONS_ID: source_q <= OF_OPTIONS_ID;
        cp_bus_pkg::REG_STATUS: source_q <= OF_STATUS;
        cp_bus_pkg::REG_EVENTS: source_q <= OF_EVENTS;
        cp_bus_pkg::REG_IRQ_ENABLE: source_q <= OF_IRQ_ENABLE;
        cp_bus_pkg::REG_SEQUENCE: source_q <= OF_SEQUENCE;
        default: source_q <= NOTHING;
      endcase
    end
  end

  always_comb begin
    case (source_q)
      OF_CORE_ID: read_data = CORE_ID;
      OF_OPTIONS_ID: read_data = OPTIONS_ID;
      OF_STATUS: read_data = 32'(status);
      OF_EVENTS: read_data = 32'(events_q);
      OF_IRQ_ENABLE: read_data = 32'(enabled_q);
      OF_SEQUENCE: read_data = sequence_q;
      OF_PAGE: read_data = word;
      default: read_data = '0;
    endcase
  end

`ifndef SYNTHESIS
  logic accessed_q;
  always @(posedge clk) begin
    accessed_q <= !rst && (read || write);
    if (!rst && (read || write))
      assert (!(read && write) && !accessed_q)
      else $fatal(1, "two accesses were less than two cycles apart");
  end
`endif

endmodule
