/* SPDX-License-Identifier: Apache-2.0
 *
 * RSA signatures (RFC 8017) of a message's digest, by PKCS #1 v1.5 and by PSS, whose MGF1 uses the same hash.
 *
 * A signature is just as long as n. Verifying returns OK for a valid one alone, and BAD_SIGNATURE for one that
 * is wrong or of another length. A key whose n is even, or whose e is even or below 3, gets BAD_OPERAND; one
 * that is too long for the core, or any key for signing on a core that cannot, UNSUPPORTED.
 */
#ifndef BUNDLE_RSA_SIGNATURES_H
#define BUNDLE_RSA_SIGNATURES_H

#include "hashing.h"

/* Points `key` into DER: an RSAPublicKey, a SubjectPublicKeyInfo, an RSAPrivateKey of two primes, or
 * unencrypted PKCS #8. Returns BAD_OPERAND for what is none of these, and UNSUPPORTED for another algorithm. */
COPRIME_MUST_CHECK coprime_result bundle_rsa_read_key(coprime_rsa_key *key, const uint8_t *der, size_t der_len);

COPRIME_MUST_CHECK coprime_result bundle_rsa_pkcs1_verify(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, const uint8_t *digest, size_t digest_len, const uint8_t *signature,
    size_t signature_len);

/* `salt_len` is what the signer used: the digest's length in TLS 1.3 and MCUboot. Or it is COPRIME_ANY_SALT. */
COPRIME_MUST_CHECK coprime_result bundle_rsa_pss_verify(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, size_t salt_len, const uint8_t *digest, size_t digest_len,
    const uint8_t *signature, size_t signature_len);

COPRIME_MUST_CHECK coprime_result bundle_rsa_pkcs1_sign(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, const uint8_t *digest, size_t digest_len, uint8_t *signature,
    size_t signature_len);

/* A salt is drawn from the device's source of randomness. */
COPRIME_MUST_CHECK coprime_result bundle_rsa_pss_sign(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, size_t salt_len, const uint8_t *digest, size_t digest_len, uint8_t *signature,
    size_t signature_len);

#endif
