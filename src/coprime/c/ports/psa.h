/* SPDX-License-Identifier: Apache-2.0
 *
 * The cores under Mbed TLS 3.6, as a PSA transparent driver: RSA signatures, ECDSA, ECDH, X25519, and hashes.
 * add_to_mbedtls.sh makes the library call it.
 *
 * What no core can do gets PSA_ERROR_NOT_SUPPORTED, and so goes to the library's own code. A core that fails is
 * never stood in for: the call returns PSA_ERROR_HARDWARE_FAILURE or PSA_ERROR_COMMUNICATION_FAILURE.
 */
#ifndef BUNDLE_PSA_H
#define BUNDLE_PSA_H

#include <psa/crypto.h>

#include "driver.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From this call on, PSA uses the device, which is open and stays so. Null takes it away. Threads may share the device
 * once it has a lock. If its init has failed, this returns PSA_ERROR_HARDWARE_FAILURE, and so do the operations. */
COPRIME_MUST_CHECK psa_status_t bundle_psa_register(coprime_device *device);

/* ---- The entry points, which the library calls ---- */

#define BUNDLE_PSA_DRIVER_ID 0x6370u

psa_status_t bundle_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, uint8_t *signature, size_t signature_size,
    size_t *signature_len);
psa_status_t bundle_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, const uint8_t *signature, size_t signature_len);
psa_status_t bundle_psa_key_agreement(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *peer, size_t peer_len, uint8_t *shared, size_t shared_size, size_t *shared_len);
psa_status_t bundle_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key, size_t key_size,
    size_t *key_len);
psa_status_t bundle_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    uint8_t *point, size_t point_size, size_t *point_len);

psa_status_t bundle_psa_hash_compute(psa_algorithm_t alg, const uint8_t *message, size_t message_len, uint8_t *hash,
    size_t hash_size, size_t *hash_len);
psa_status_t bundle_psa_hash_setup(coprime_hashing *hashing, psa_algorithm_t alg);
psa_status_t bundle_psa_hash_clone(const coprime_hashing *source, coprime_hashing *target);
psa_status_t bundle_psa_hash_update(coprime_hashing *hashing, const uint8_t *piece, size_t len);
psa_status_t bundle_psa_hash_finish(coprime_hashing *hashing, uint8_t *hash, size_t hash_size, size_t *hash_len);
psa_status_t bundle_psa_hash_abort(coprime_hashing *hashing);

#ifdef __cplusplus
}
#endif

#endif
