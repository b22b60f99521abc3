// SPDX-License-Identifier: Apache-2.0
//
// The status that every core reports on m_axis_tuser.
package cp_status_pkg;

  typedef enum logic [2:0] {
    STATUS_OK             = 3'd0,
    STATUS_NO_INVERSE     = 3'd1,
    STATUS_DIVIDE_BY_ZERO = 3'd2,
    STATUS_BAD_OPERAND    = 3'd3,
    STATUS_BAD_FRAME      = 3'd4,
    STATUS_FAULT          = 3'd5   // the core's own check of its result failed
  } status_e;

endpackage
