// SPDX-License-Identifier: Apache-2.0
//
// How `cp_sliced_sum` cuts a wide word into slices, and how long it takes.
package cp_sliced_pkg;

  localparam int SLICE_BITS = 64;
  // The top slice may be this much longer, which saves a slice at widths such as 65 and 130.
  localparam int SPARE_BITS = 8;

  function automatic int slice_count(input int width);
    return width <= SLICE_BITS ? 1 : (width - SPARE_BITS + SLICE_BITS - 1) / SLICE_BITS;
  endfunction

  // Cycles to add the saved carries in. Carries can only ripple where there are three slices.
  function automatic int resolve_cycles(input int width);
    if (slice_count(width) <= 2) return slice_count(width) - 1;
    return slice_count(width) <= 8 ? 2 : 3;
  endfunction

  // Cycles from the first term of a sum to its result.
  function automatic int sum_cycles(input int width, input int terms);
    return terms - 1 + resolve_cycles(width);
  endfunction

endpackage
