/* SPDX-License-Identifier: Apache-2.0
 *
 * From reset to C. The firmware has no variables outside the stack, so there is nothing to copy or clear.
 * When C returns, or the CPU traps, an end-of-transmission character on the UART ends the simulation.
 */
#include "csr.h"

  .option norvc
  .option norelax
  .section .text.start, "ax"
  .global start
start:
  la sp, stack_top
  la t0, end
  .insn i SYSTEM, 1, zero, t0, 0x305 /* csrw mtvec, t0, for any -march */
  call enter
end:
  li t0, CSR_UART_TXFULL_ADDR
  lw t0, 0(t0)
  bnez t0, end
  li t0, CSR_UART_RXTX_ADDR
  li t1, 4
  sw t1, 0(t0)
halt:
  j halt
