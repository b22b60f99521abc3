/* SPDX-License-Identifier: Apache-2.0
 *
 * From reset to C. The firmware has no variables outside the stack, so there is nothing to copy or clear.
 */
  .section .text.start, "ax"
  .global start
start:
  la sp, stack_top
  call enter
halt:
  j halt
