/* SPDX-License-Identifier: Apache-2.0
 *
 * The calls of `compute`. In each, `first` and `second` are a and b, or x and e.
 */
#ifndef BUNDLE_RNS_H
#define BUNDLE_RNS_H

#include "coprime.h"

/* A modulus, and the constants that the core needs with it. They are one object so that they cannot be
 * mixed: make it with key_init alone. That takes far longer than a product, so keep it while n is in use. */
typedef struct {
  uint8_t n[BUNDLE_COMPUTE_N_BYTES];
  uint32_t key_a[BUNDLE_KEY_CHANNELS], key_b[BUNDLE_KEY_CHANNELS];
#if BUNDLE_KEY_HAS_SQUARE
  uint32_t square_a[BUNDLE_KEY_CHANNELS], square_b[BUNDLE_KEY_CHANNELS];
#endif
} bundle_key;

/* Returns BAD_OPERAND if n is below 2, or shares a factor with the core's first base. The driver's arithmetic
 * on residues divides, so its time may depend on n, and on the operands where the frames carry residues. */
COPRIME_MUST_CHECK coprime_result bundle_key_init(bundle_key *key, const uint8_t *n, size_t n_len);

/* For a secret modulus, once it is no longer needed. */
void bundle_key_clear(bundle_key *key);

COPRIME_MUST_CHECK coprime_result bundle_compute_with_key(coprime_device *device, const bundle_key *key,
    const uint8_t *first, size_t first_len, const uint8_t *second, size_t second_len, uint8_t *r, size_t r_len);

/* Its two halves, which must be given the same key. */
COPRIME_MUST_CHECK coprime_result bundle_compute_start(coprime_device *device, const bundle_key *key,
    const uint8_t *first, size_t first_len, const uint8_t *second, size_t second_len);
COPRIME_MUST_CHECK coprime_result bundle_compute_finish(coprime_device *device, const bundle_key *key,
    uint8_t *r, size_t r_len);

/* For a modulus that is used once: it prepares a key on the stack, uses it and clears it. */
COPRIME_MUST_CHECK coprime_result bundle_compute(coprime_device *device, const uint8_t *n, size_t n_len,
    const uint8_t *first, size_t first_len, const uint8_t *second, size_t second_len, uint8_t *r, size_t r_len);

#endif
