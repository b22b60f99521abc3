/* SPDX-License-Identifier: Apache-2.0
 *
 * Long numbers and their residues.
 */
#include "residues.h"

#include "integers.h"

CP_INLINE uint32_t cp_mod(uint32_t a, uint32_t modulus) { return cp_remainder(a, modulus, NULL); }

CP_PRIVATE void cp_long_load(cp_long to, const uint8_t *bytes, size_t len) {
  for (size_t i = 0; i < CP_NUMBER_WORDS; i++) to[i] = cp_bits_at(bytes, len, 32 * i);
}

CP_PRIVATE uint32_t cp_long_store(uint8_t *bytes, size_t len, const cp_long from) {
  uint32_t lost = 0;
  for (size_t i = 0; i < CP_NUMBER_WORDS; i++) lost |= cp_set_bits(bytes, len, 32 * i, from[i]);
  return lost;
}

CP_PRIVATE uint32_t cp_long_reduce(cp_long a, const cp_long n) {
  uint32_t is_below = 0, borrow = 0;
  for (size_t i = 0; i < CP_NUMBER_WORDS; i++) is_below = (uint32_t)(((uint64_t)a[i] - n[i] - is_below) >> 63);
  for (size_t i = 0; i < CP_NUMBER_WORDS; i++) {
    const uint64_t difference = (uint64_t)a[i] - (n[i] & (is_below - 1u)) - borrow;
    a[i] = (uint32_t)difference;
    borrow = (uint32_t)(difference >> 63);
  }
  return is_below ^ 1u;
}

CP_PRIVATE void cp_long_combine(cp_long a, uint32_t factor, const cp_long b, uint32_t weight) {
  uint32_t sum = 0; /* Below 2^20 between bytes, and 2^28 within one */
  for (size_t i = 0; i < CP_NUMBER_WORDS; i++) {
    uint32_t word = 0;
    for (int place = 0; place < 32; place += 8) {
      sum += cp_times(factor, a[i] >> place & 0xffu) + cp_times(weight, b[i] >> place & 0xffu);
      word |= (sum & 0xffu) << place;
      sum >>= 8;
    }
    a[i] = word;
  }
}

CP_PRIVATE void cp_long_remainder(cp_long rest, const uint8_t *bytes, size_t len, const cp_long n) {
  cp_clear(rest, sizeof(cp_long));
  for (size_t bit = 0; bit < 8 * len; bit++) {
    uint32_t carry = (uint32_t)bytes[bit / 8] >> (7 - bit % 8) & 1u;
    for (size_t i = 0; i < CP_NUMBER_WORDS; i++) {
      const uint32_t top = rest[i] >> 31;
      rest[i] = rest[i] << 1 | carry;
      carry = top;
    }
    cp_long_reduce(rest, n);
  }
}

CP_PRIVATE uint32_t cp_residue(const cp_long a, uint32_t modulus) {
  uint32_t rest = 0;
  for (size_t i = CP_NUMBER_WORDS; i-- > 0;) {
    rest = cp_mod(rest << 10 | a[i] >> 22, modulus);
    rest = cp_mod(rest << 11 | (a[i] >> 11 & 0x7ffu), modulus);
    rest = cp_mod(rest << 11 | (a[i] & 0x7ffu), modulus);
  }
  return rest;
}

CP_PRIVATE uint32_t cp_product(uint32_t a, uint32_t b, uint32_t modulus) {
  return cp_mod((cp_mod(cp_times(a, b >> 9), modulus) << 9) + cp_times(a, b & 0x1ffu), modulus);
}

/* By Euclid's algorithm. The factors are in two's complement, and within the modulus of zero. */
CP_PRIVATE uint32_t cp_reciprocal(uint32_t a, uint32_t modulus) {
  uint32_t rest = modulus, next = a, factor = 0, next_factor = 1;
  while (next != 0) {
    uint32_t quotient;
    const uint32_t lower = cp_remainder(rest, next, &quotient);
    const uint32_t lower_factor = factor - cp_times(next_factor, quotient);
    rest = next;
    next = lower;
    factor = next_factor;
    next_factor = lower_factor;
  }
  return rest == 1 ? cp_mod(factor + modulus, modulus) : 0;
}
