// SPDX-License-Identifier: Apache-2.0
//
// The registers' addresses and bits. The bundle's .rdl file says what each one does.
package cp_bus_pkg;

  // Byte addresses within the block's 4 KiB. DATA_OUT is the first of 32 words.
  typedef enum logic [11:0] {
    REG_CORE_ID    = 12'h000,
    REG_OPTIONS_ID = 12'h004,
    REG_STATUS     = 12'h008,
    REG_CONTROL    = 12'h00c,
    REG_DATA_IN    = 12'h010,
    REG_DATA_LAST  = 12'h014,
    REG_EVENTS     = 12'h01c,
    REG_IRQ_ENABLE = 12'h020,
    REG_SEQUENCE   = 12'h024,
    REG_DATA_OUT   = 12'h080
  } register_e;

  // STATUS
  typedef struct packed {
    logic [5:0] out_words;
    logic [5:0] in_free;
    logic parity;
    logic busy;
    logic [2:0] result;
    logic error;
    logic out_last;
    logic out_valid;
    logic in_ready;
  } status_t;

  // CONTROL
  typedef enum int {
    CONTROL_ABORT = 0,
    CONTROL_NEXT  = 1
  } control_bit_e;

  // EVENTS and IRQ_ENABLE
  typedef struct packed {
    logic stray_answer;
    logic short_beat;
    logic partial_write;
    logic bad_address;
    logic underflow;
    logic overflow;
    logic done;
  } events_t;

endpackage
