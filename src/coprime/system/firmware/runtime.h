/* SPDX-License-Identifier: Apache-2.0
 *
 * What firmware on the simulated RISC-V has: a UART and a count of cycles. It has no variables but the stack's.
 */
#ifndef RUNTIME_H
#define RUNTIME_H

#include <stddef.h>
#include <stdint.h>

#include "csr.h"
#include "mem.h"

#define CSR(name) (*(volatile uint32_t *)CSR_##name##_ADDR)

/* The firmware defines this. The simulation ends when it returns. */
void run(void);

void print(const char *text);
void print_number(uint32_t value);
void print_hex(const uint8_t *bytes, size_t size);

/* Since the firmware started, modulo 2^32. It is a macro so that no choice of flags makes it a call. */
#define CYCLES() (CSR(TIMER0_UPDATE_VALUE) = 1, ~CSR(TIMER0_VALUE))

#endif
