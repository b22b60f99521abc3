/* SPDX-License-Identifier: Apache-2.0
 *
 * ECDSA (FIPS 186-5) of a message's digest, with keys as above. The digest has at least 20 bytes, and one
 * that is longer than the curve's order is cut to it.
 */
#ifndef BUNDLE_ECDSA_H
#define BUNDLE_ECDSA_H

#include "ec_keys.h"
#include "hashing.h"

/* Returns OK for a valid signature alone. One that is wrong, or not strictly in its format, gets BAD_SIGNATURE. */
COPRIME_MUST_CHECK coprime_result bundle_ecdsa_verify(coprime_device *device, coprime_curve curve,
    const uint8_t *point, size_t point_len, const uint8_t *digest, size_t digest_len, coprime_format format,
    const uint8_t *signature, size_t signature_len);

/* The nonce comes from the key and the digest by RFC 6979, with fresh bytes mixed in if the device has a source
 * of randomness. `*signature_len` is the room, which must hold the longest in that format, and becomes the length.
 * It signs twice, and returns FAULT if the two differ. */
COPRIME_MUST_CHECK coprime_result bundle_ecdsa_sign(coprime_device *device, coprime_curve curve,
    const uint8_t *secret, size_t secret_len, const uint8_t *digest, size_t digest_len, coprime_format format,
    uint8_t *signature, size_t *signature_len);

#endif
