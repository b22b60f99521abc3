/* SPDX-License-Identifier: Apache-2.0
 *
 * Integers as big-endian bytes. Unless a comment says so, no branch or address depends on a value.
 */
#ifndef CP_INTEGERS_H
#define CP_INTEGERS_H

#include "machine.h"

/* The 32 bits from bit `first` up. Those above the integer's length are zero. */
CP_PRIVATE uint32_t cp_bits_at(const uint8_t *bytes, size_t len, size_t first);

/* ORs `word` into the 32 bits from bit `first` up. Returns nonzero if some of its ones have no room. */
CP_PRIVATE uint32_t cp_set_bits(uint8_t *bytes, size_t len, size_t first, uint32_t word);

/* These three return 1 or 0. The first is whether the value is below 2^bits, so 0 bits test for zero. */
CP_PRIVATE uint32_t cp_fits(const uint8_t *bytes, size_t len, size_t bits);
CP_PRIVATE uint32_t cp_is_below(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len);
CP_PRIVATE uint32_t cp_is_equal(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len);

/* The length in bits of a public value. */
CP_PRIVATE size_t cp_bit_length(const uint8_t *bytes, size_t len);

/* Marks a fact about a secret that the call's result gives away in any case, such as that a key is out of
 * range. The test of constant time defines it, to tell Valgrind that a branch may follow. */
#ifndef CP_DISCLOSE
#define CP_DISCLOSE(memory, size) ((void)0)
#endif

CP_INLINE uint32_t cp_disclosed(uint32_t fact) {
  CP_DISCLOSE(&fact, sizeof fact);
  return fact;
}

#endif
