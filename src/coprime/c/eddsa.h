/* SPDX-License-Identifier: Apache-2.0
 *
 * Ed25519 (RFC 8032). The secret key is a seed of 32 bytes, a public key has 32 and a signature 64. A core does
 * the arithmetic. SHA-512 runs on a core of `device` that has it, or else in software. An empty message may be null.
 */
#ifndef BUNDLE_EDDSA_H
#define BUNDLE_EDDSA_H

#include "ec_keys.h"
#include "hashing.h"

/* Draws a seed from the device's source of randomness, and derives its public key. */
COPRIME_MUST_CHECK coprime_result bundle_ed25519_generate(coprime_device *device, uint8_t *seed, size_t seed_len,
    uint8_t *key, size_t key_len);

COPRIME_MUST_CHECK coprime_result bundle_ed25519_public_key(coprime_device *device, const uint8_t *seed,
    size_t seed_len, uint8_t *key, size_t key_len);

/* It derives the public key itself, since two signatures of a message under different keys give away the secret.
 * It signs twice, and returns FAULT if the two differ. The signature may overwrite the message. */
COPRIME_MUST_CHECK coprime_result bundle_ed25519_sign(coprime_device *device, const uint8_t *seed, size_t seed_len,
    const uint8_t *message, size_t message_len, uint8_t *signature, size_t signature_len);

/* Returns OK for a valid signature alone: one with R = S B - k A, with no factor of 8. If S is not below the
 * order, or the key or R is not the one encoding of a point, it gets BAD_SIGNATURE, as does one of another length. */
COPRIME_MUST_CHECK coprime_result bundle_ed25519_verify(coprime_device *device, const uint8_t *key, size_t key_len,
    const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

/* The same with the message in pieces. Only finish gives the verdict. After a failure every later call returns it. */
COPRIME_MUST_CHECK coprime_result bundle_ed25519_verify_begin(coprime_ed25519_verifying *verifying,
    coprime_device *device, const uint8_t *key, size_t key_len, const uint8_t *signature, size_t signature_len);
COPRIME_MUST_CHECK coprime_result bundle_ed25519_verify_update(coprime_ed25519_verifying *verifying,
    const uint8_t *piece, size_t len);
COPRIME_MUST_CHECK coprime_result bundle_ed25519_verify_finish(coprime_ed25519_verifying *verifying);

#endif
