/* SPDX-License-Identifier: Apache-2.0
 *
 * Single steps on a core, for a library that pads and buffers by itself. The ports are built on them. None of
 * them falls back to software: what no core of `device` has gets UNSUPPORTED, before any access.
 */
#ifndef BUNDLE_STEPS_H
#define BUNDLE_STEPS_H

#include "schemes.h"

/* Makes `view` a handle on the cores of `device` for the schemes' calls, with a source of randomness of its own, or
 * none. So threads that share a device may each bring their own generator. */
void bundle_view(coprime_device *view, coprime_device *device, coprime_random *random, void *context);

/* OK if a core has the hash, and UNSUPPORTED if none has. */
COPRIME_MUST_CHECK coprime_result bundle_offers_hash(coprime_device *device, coprime_algorithm algorithm);

/* Hashes `parts[0]`, which is whole blocks, and then `parts[1]`, from `state` or else from the start. If `is_last`,
 * `out` gets the digest. If not, both are whole blocks and it gets the state, as the hash core's datasheet has it. */
COPRIME_MUST_CHECK coprime_result bundle_step_hash(coprime_device *device, coprime_algorithm algorithm,
    const uint8_t *state, const coprime_bytes parts[2], int is_last, uint8_t *out, size_t out_len);

/* WARNING: RSA with no padding. r = x^e mod n, or x^d if `is_private`. x and r have `len` bytes, as n has, and may be
 * the same. An even n, an e that is even or below 3, or an x that is not below n gets BAD_OPERAND. */
COPRIME_MUST_CHECK coprime_result bundle_step_rsa(coprime_device *device, const coprime_rsa_key *key, int is_private,
    const uint8_t *x, uint8_t *r, size_t len);

#endif
