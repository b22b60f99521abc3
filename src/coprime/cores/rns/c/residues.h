/* SPDX-License-Identifier: Apache-2.0
 *
 * Long numbers and their residues. Every modulus is below 2^18, so no step needs more than 32 bits.
 */
#ifndef CP_RESIDUES_H
#define CP_RESIDUES_H

#include "rns.h"

#include "frames.h"

/* Words, the least significant first, with room for A and a sign. */
typedef uint32_t cp_long[CP_NUMBER_WORDS];

CP_PRIVATE void cp_long_load(cp_long to, const uint8_t *bytes, size_t len);
/* Into bytes that are zero. Returns nonzero if the number does not fit. */
CP_PRIVATE uint32_t cp_long_store(uint8_t *bytes, size_t len, const cp_long from);
/* Subtracts n from a, unless a is below it. Returns 1 if it did. */
CP_PRIVATE uint32_t cp_long_reduce(cp_long a, const cp_long n);
/* a = a * factor + b * weight, for factors below 2^18. */
CP_PRIVATE void cp_long_combine(cp_long a, uint32_t factor, const cp_long b, uint32_t weight);
/* `bytes` mod n, by long division a bit at a time. */
CP_PRIVATE void cp_long_remainder(cp_long rest, const uint8_t *bytes, size_t len, const cp_long n);

CP_PRIVATE uint32_t cp_residue(const cp_long a, uint32_t modulus);
CP_PRIVATE uint32_t cp_product(uint32_t a, uint32_t b, uint32_t modulus);
/* 1/a, or zero if there is none. */
CP_PRIVATE uint32_t cp_reciprocal(uint32_t a, uint32_t modulus);

/* Each architecture has these two. The first sets one channel of a key; `inverse` is 1/n in base A. */
CP_PRIVATE void cp_set_channel(bundle_key *key, size_t i, uint32_t inverse, const cp_long n, const cp_long square);
CP_PRIVATE coprime_result cp_send_operands(coprime_device *device, const bundle_key *key, const cp_operand *given);

#endif
