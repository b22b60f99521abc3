// SPDX-License-Identifier: Apache-2.0
//
// What the FELIX controller tells the datapath.
//
// The variables form two rows, (a, u, m) and (b, y, n), with a = u*a0 + m*b0 and b = y*a0 + n*b0.
// Every pass, from loading to the last correction, has the same shape:
//
//   target rows = (row a +- row b + c * (0, b0, -a0)) >> shift
//
// Either row can be left out of the sum. The datapath finds the c that makes the shift exact.
package cp_xgcd_felix_pkg;

  typedef struct packed {
    logic       use_a;        // row a is in the sum
    logic       use_b;        // row b is in the sum
    logic       subtract;     // row b is subtracted
    logic [2:0] shift;
    logic       to_a;         // the result replaces row a
    logic       to_b;         // the result replaces row b
    logic       values_only;  // u, y, m and n stay as they are
    logic       rebase;       // the new a or b also replaces a0 or b0
    logic       lift;         // c = 1, with no shift
  } step_t;

  // c is added in radix-4 digits, one a pipeline stage.
  function automatic int digits(input int max_shift);
    return (max_shift + 1) / 2;
  endfunction

  // The shortest pass. A coefficient can be read back 4 + digits cycles after it was read, and the
  // step that follows from the new a or b can start after 6.
  function automatic int min_pass_cycles(input int max_shift);
    return digits(max_shift) > 2 ? 4 + digits(max_shift) : 6;
  endfunction

  // Passes after the reduction, doublings aside: copy, fix the sign, let the pipelines drain.
  function automatic int closing_passes();
    return 3;
  endfunction

endpackage
