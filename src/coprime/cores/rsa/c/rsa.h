/* SPDX-License-Identifier: Apache-2.0
 *
 * The shortest way to check a signature, for a key that is held as two arrays.
 */
#ifndef BUNDLE_RSA_H
#define BUNDLE_RSA_H

#include "rsa_signatures.h"

typedef coprime_algorithm bundle_hash;
#define BUNDLE_SHA224 COPRIME_SHA224
#define BUNDLE_SHA256 COPRIME_SHA256
#define BUNDLE_SHA384 COPRIME_SHA384
#define BUNDLE_SHA512 COPRIME_SHA512

/* As rsa_pkcs1_verify, but an n that is too long for the core gets BAD_LENGTH. */
COPRIME_MUST_CHECK coprime_result bundle_verify_pkcs1(coprime_device *device, const uint8_t *n, size_t n_len,
    const uint8_t *e, size_t e_len, bundle_hash hash, const uint8_t *digest, size_t digest_len,
    const uint8_t *signature, size_t signature_len);

#endif
