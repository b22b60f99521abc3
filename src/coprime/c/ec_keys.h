/* SPDX-License-Identifier: Apache-2.0
 *
 * Keys on elliptic curves, and ECDH. A curve that no core of `device` has gets UNSUPPORTED.
 *
 * A secret key is a big-endian integer, as long as the curve's order. A public key is a point as in SEC 1:
 * 04, x and y; or compressed, 02 or 03 and x. Each coordinate is as long as p. A key that is out of range, or
 * is no point of the curve, gets BAD_OPERAND. On X25519 keys and the shared secret are RFC 7748's 32 bytes.
 * Keys of Ed25519 are only read here; it has calls of its own for the rest.
 */
#ifndef BUNDLE_EC_KEYS_H
#define BUNDLE_EC_KEYS_H

#include "schemes.h"

/* Points `key` into DER: a SubjectPublicKeyInfo, an ECPrivateKey, or unencrypted PKCS #8, on a named curve.
 * Returns BAD_OPERAND for what is none of these, and UNSUPPORTED for another algorithm or curve. */
COPRIME_MUST_CHECK coprime_result bundle_ec_read_key(coprime_ec_key *key, const uint8_t *der, size_t der_len);

/* Draws a secret key from the device's source of randomness. `point_len` says which form the public key takes. */
COPRIME_MUST_CHECK coprime_result bundle_ec_generate(coprime_device *device, coprime_curve curve, uint8_t *secret,
    size_t secret_len, uint8_t *point, size_t point_len);

COPRIME_MUST_CHECK coprime_result bundle_ec_public_key(coprime_device *device, coprime_curve curve,
    const uint8_t *secret, size_t secret_len, uint8_t *point, size_t point_len);

/* Every call that takes a point checks it. This only checks it. It is not for X25519, which takes any string. */
COPRIME_MUST_CHECK coprime_result bundle_ec_check_point(coprime_device *device, coprime_curve curve,
    const uint8_t *point, size_t point_len);

/* The shared secret is x alone, as long as p. On X25519 a peer of small order gets ZERO_RESULT. */
COPRIME_MUST_CHECK coprime_result bundle_ecdh(coprime_device *device, coprime_curve curve, const uint8_t *secret,
    size_t secret_len, const uint8_t *peer, size_t peer_len, uint8_t *shared, size_t shared_len);

#endif
