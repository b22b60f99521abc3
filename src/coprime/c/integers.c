/* SPDX-License-Identifier: Apache-2.0
 *
 * Integers as big-endian bytes.
 */
#include "integers.h"

/* Byte `index`, counted from the least significant. */
CP_INLINE uint32_t cp_byte_at(const uint8_t *bytes, size_t len, size_t index) {
  return index < len ? bytes[len - 1 - index] : 0u;
}

CP_INLINE uint32_t cp_is_zero_byte(uint32_t byte) { return (byte - 1u) >> 31; }

CP_PRIVATE uint32_t cp_bits_at(const uint8_t *bytes, size_t len, size_t first) {
  const size_t index = first / 8, shift = first % 8;
  uint32_t word = 0;
  for (size_t i = 0; i < 4; i++) word |= cp_byte_at(bytes, len, index + i) << 8 * i;
  return shift == 0 ? word : word >> shift | cp_byte_at(bytes, len, index + 4) << (32 - shift);
}

CP_PRIVATE uint32_t cp_set_bits(uint8_t *bytes, size_t len, size_t first, uint32_t word) {
  const size_t index = first / 8, shift = first % 8;
  uint32_t lost = 0;
  for (size_t i = 0; i < 5; i++) {
    const uint8_t byte = (uint8_t)(i == 0 ? word << shift : word >> (8 * i - 1 - shift) >> 1);
    if (index + i < len) {
      bytes[len - 1 - index - i] |= byte;
    } else {
      lost |= byte;
    }
  }
  return lost;
}

CP_PRIVATE uint32_t cp_fits(const uint8_t *bytes, size_t len, size_t bits) {
  uint32_t excess = cp_byte_at(bytes, len, bits / 8) >> bits % 8;
  for (size_t index = bits / 8 + 1; index < len; index++) excess |= bytes[len - 1 - index];
  return cp_is_zero_byte(excess);
}

CP_PRIVATE uint32_t cp_is_below(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
  uint32_t borrow = 0;
  for (size_t i = 0; i < a_len || i < b_len; i++) {
    borrow = (cp_byte_at(a, a_len, i) - cp_byte_at(b, b_len, i) - borrow) >> 31;
  }
  return borrow;
}

CP_PRIVATE uint32_t cp_is_equal(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
  uint32_t difference = 0;
  for (size_t i = 0; i < a_len || i < b_len; i++) difference |= cp_byte_at(a, a_len, i) ^ cp_byte_at(b, b_len, i);
  return cp_is_zero_byte(difference);
}

CP_PRIVATE size_t cp_bit_length(const uint8_t *bytes, size_t len) {
  for (; len > 0 && *bytes == 0; len--) bytes++;
  if (len == 0) return 0;
  size_t bits = 8 * len;
  for (uint32_t top = *bytes; top < 0x80; top <<= 1) bits--;
  return bits;
}
