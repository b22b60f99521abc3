/* SPDX-License-Identifier: Apache-2.0
 *
 * What other programs take from the C library and from libgcc.
 */
#include "machine.h"

CP_PRIVATE uint32_t cp_times(uint32_t a, uint32_t b) {
#if CP_CAN_MULTIPLY
  return a * b;
#else
  uint32_t product = 0;
  for (; b != 0; b >>= 1, a <<= 1) product += a & (0u - (b & 1u));
  return product;
#endif
}

CP_PRIVATE uint32_t cp_remainder(uint32_t a, uint32_t b, uint32_t *quotient) {
#if CP_CAN_DIVIDE
  if (quotient) *quotient = a / b;
  return a % b;
#else
  uint32_t rest = 0;
  for (int i = 0; i < 32; i++) { /* The quotient's bits enter a as the dividend's leave it. */
    rest = rest << 1 | a >> 31;
    const uint32_t goes = rest >= b;
    rest -= b & (0u - goes);
    a = a << 1 | goes;
  }
  if (quotient) *quotient = a;
  return rest;
#endif
}

CP_PRIVATE void cp_fill(void *memory, uint8_t value, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile uint8_t *)memory)[i] = value;
}

CP_PRIVATE void cp_copy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
}
