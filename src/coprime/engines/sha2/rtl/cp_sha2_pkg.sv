// SPDX-License-Identifier: Apache-2.0
//
// What the modules of the SHA-2 engine share.
package cp_sha2_pkg;

  // What one step does to the working variables a to h and to the chaining value H.
  typedef enum logic [1:0] {
    STEP_WIPE  = 2'd0,  // a word of each half of H becomes zero
    STEP_LOAD  = 2'd1,  // one word of H is set
    STEP_FOLD  = 2'd2,  // two variables are added to their words of H, and take the sums too
    STEP_ROUND = 2'd3
  } step_e;

endpackage
