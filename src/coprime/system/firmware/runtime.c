/* SPDX-License-Identifier: Apache-2.0 */
#include "runtime.h"

static void print_character(char character) {
  while (CSR(UART_TXFULL)) continue;
  CSR(UART_RXTX) = (uint8_t)character;
}

void print(const char *text) {
  while (*text) print_character(*text++);
}

void print_number(uint32_t value) {
  if (value >= 10) print_number(value / 10);
  print_character((char)('0' + value % 10));
}

void print_hex(const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < 2 * size; i++) print_character("0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
}

/* start.S calls this. */
void enter(void);
void enter(void) {
  CSR(TIMER0_LOAD) = UINT32_MAX;
  CSR(TIMER0_RELOAD) = UINT32_MAX;
  CSR(TIMER0_EN) = 1;
  run();
}
