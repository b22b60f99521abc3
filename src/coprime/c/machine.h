/* SPDX-License-Identifier: Apache-2.0
 *
 * What depends on the compiler or the processor. The library calls no other: no memset, and no libgcc.
 */
#ifndef CP_MACHINE_H
#define CP_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* CP_PRIVATE marks what the library's files share. A bundle joins them into one, and hides it there. */
#ifndef CP_JOINED
#define CP_PRIVATE
#elif defined(__GNUC__)
#define CP_PRIVATE static __attribute__((unused))
#else
#define CP_PRIVATE static
#endif

/* CP_INLINE is for the steps of inner loops, which -Os would make calls. CP_APART is for those loops, so that
 * they have the registers to themselves, and for what few calls need, so that it stays out of their cache lines. */
#ifdef __GNUC__
#define CP_INLINE static inline __attribute__((always_inline, unused))
#define CP_APART __attribute__((noinline))
#else
#define CP_INLINE static inline
#define CP_APART
#endif

/* COPRIME_PLAIN_C turns off every shortcut below, so that a PC can test what the least of processors runs. */
#if defined(__GNUC__) && defined(__BYTE_ORDER__) && !defined(COPRIME_PLAIN_C)
#define CP_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#else
#define CP_IS_LITTLE_ENDIAN 0 /* Or not known to be */
#endif

#if defined(COPRIME_PLAIN_C) || (defined(__riscv) && !defined(__riscv_mul))
#define CP_CAN_MULTIPLY 0
#else
#define CP_CAN_MULTIPLY 1
#endif

#if defined(COPRIME_PLAIN_C) || (defined(__riscv) && !defined(__riscv_div)) || \
    (defined(__arm__) && !defined(__ARM_FEATURE_IDIV))
#define CP_CAN_DIVIDE 0
#else
#define CP_CAN_DIVIDE 1
#endif

CP_INLINE size_t cp_least(size_t a, size_t b) { return a < b ? a : b; }

CP_INLINE uint32_t cp_low_bits(uint32_t value, size_t bits) {
  return bits < 32 ? value & ((UINT32_C(1) << bits) - 1) : value;
}

CP_INLINE uint32_t cp_load_big(const uint8_t *bytes) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

CP_INLINE void cp_store_big(uint8_t *bytes, uint32_t word) {
  bytes[0] = (uint8_t)(word >> 24);
  bytes[1] = (uint8_t)(word >> 16);
  bytes[2] = (uint8_t)(word >> 8);
  bytes[3] = (uint8_t)word;
}

/* Four bytes, the first lowest, at an address that is a multiple of 4. */
#if CP_IS_LITTLE_ENDIAN
typedef uint32_t __attribute__((may_alias)) cp_any_word;

CP_INLINE uint32_t cp_load_aligned(const uint8_t *bytes) { return *(const cp_any_word *)(const void *)bytes; }
CP_INLINE void cp_store_aligned(uint8_t *bytes, uint32_t word) { *(cp_any_word *)(void *)bytes = word; }
#else
CP_INLINE uint32_t cp_load_aligned(const uint8_t *bytes) {
  return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 | bytes[0];
}

CP_INLINE void cp_store_aligned(uint8_t *bytes, uint32_t word) {
  for (size_t i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> 8 * i);
}
#endif

/* a * b modulo 2^32. Its time may depend on b. */
CP_PRIVATE uint32_t cp_times(uint32_t a, uint32_t b);

/* a mod b, and a / b in `quotient` unless that is null. b is from 1 to 2^31. Its time may depend on both. */
CP_PRIVATE uint32_t cp_remainder(uint32_t a, uint32_t b, uint32_t *quotient);

/* No compiler leaves these out, or turns them into calls. */
CP_PRIVATE void cp_fill(void *memory, uint8_t value, size_t size);
CP_PRIVATE void cp_copy(void *to, const void *from, size_t size);

CP_INLINE void cp_clear(void *memory, size_t size) { cp_fill(memory, 0, size); }

#endif
