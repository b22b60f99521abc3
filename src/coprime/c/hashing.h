/* SPDX-License-Identifier: Apache-2.0
 *
 * Hashes and HMAC. They run on a core of `device` that has the algorithm. SHA-1 and SHA-2 run in software
 * where there is none, or where `device` is null; a core that fails is reported, and never stood in for.
 *
 * Data may have any alignment, and an empty message may be null. A digest has just its algorithm's length,
 * which for SHAKE is any from 1 up. After a failure every later call returns it, so it is enough to look at
 * the result of finish. Finish clears the object, whatever it returns.
 */
#ifndef BUNDLE_HASHING_H
#define BUNDLE_HASHING_H

#include "schemes.h"

/* 0 for SHAKE, and for what is no algorithm. */
size_t bundle_digest_length(coprime_algorithm algorithm);

COPRIME_MUST_CHECK coprime_result bundle_digest(coprime_device *device, coprime_algorithm algorithm,
    const uint8_t *message, size_t message_len, uint8_t *digest, size_t digest_len);

COPRIME_MUST_CHECK coprime_result bundle_hash_begin(coprime_hashing *hashing, coprime_device *device,
    coprime_algorithm algorithm);
COPRIME_MUST_CHECK coprime_result bundle_hash_update(coprime_hashing *hashing, const uint8_t *piece, size_t len);
COPRIME_MUST_CHECK coprime_result bundle_hash_finish(coprime_hashing *hashing, uint8_t *digest, size_t digest_len);

/* HMAC (RFC 2104), with any algorithm but SHAKE and a key of any length. The tag is as long as a digest. */
COPRIME_MUST_CHECK coprime_result bundle_hmac(coprime_device *device, coprime_algorithm algorithm,
    const uint8_t *key, size_t key_len, const uint8_t *message, size_t message_len, uint8_t *tag, size_t tag_len);

COPRIME_MUST_CHECK coprime_result bundle_hmac_begin(coprime_hmacing *hmacing, coprime_device *device,
    coprime_algorithm algorithm, const uint8_t *key, size_t key_len);
COPRIME_MUST_CHECK coprime_result bundle_hmac_update(coprime_hmacing *hmacing, const uint8_t *piece, size_t len);
COPRIME_MUST_CHECK coprime_result bundle_hmac_finish(coprime_hmacing *hmacing, uint8_t *tag, size_t tag_len);

/* In place of finish: compares in constant time, and returns BAD_SIGNATURE unless the whole tag is right. */
COPRIME_MUST_CHECK coprime_result bundle_hmac_verify(coprime_hmacing *hmacing, const uint8_t *tag, size_t tag_len);

#endif
