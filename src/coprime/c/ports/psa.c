/* SPDX-License-Identifier: Apache-2.0
 *
 * The PSA driver. Keys come in PSA's export formats, which are those that the driver's schemes take.
 */
#include "psa.h"

#include <mbedtls/platform_util.h>

/* PSA's entry points have no context, so this is the one variable of the bundle's C. */
static coprime_device *cp_device;

psa_status_t bundle_psa_register(coprime_device *device) {
  cp_device = device;
  return device && !device->core ? PSA_ERROR_HARDWARE_FAILURE : PSA_SUCCESS;
}

/* Only UNSUPPORTED leads to software. */
static psa_status_t cp_status(coprime_result result) {
  switch (result) {
    case COPRIME_OK: return PSA_SUCCESS;
    case COPRIME_UNSUPPORTED: return PSA_ERROR_NOT_SUPPORTED;
    case COPRIME_BAD_SIGNATURE: return PSA_ERROR_INVALID_SIGNATURE;
    case COPRIME_BAD_OPERAND:
    case COPRIME_BAD_LENGTH:
    case COPRIME_ZERO_RESULT: return PSA_ERROR_INVALID_ARGUMENT;
    case COPRIME_NO_RANDOMNESS: return PSA_ERROR_INSUFFICIENT_ENTROPY;
    case COPRIME_TIMEOUT:
    case COPRIME_BUS_ERROR:
    case COPRIME_BUSY: return PSA_ERROR_COMMUNICATION_FAILURE;
    default: return PSA_ERROR_HARDWARE_FAILURE;
  }
}

/* Returns 0 for a hash that the driver does not know. */
static inline int cp_hash_of(psa_algorithm_t alg, coprime_algorithm *algorithm) {
  switch (alg) {
    case PSA_ALG_SHA_1: *algorithm = COPRIME_SHA1; return 1;
    case PSA_ALG_SHA_224: *algorithm = COPRIME_SHA224; return 1;
    case PSA_ALG_SHA_256: *algorithm = COPRIME_SHA256; return 1;
    case PSA_ALG_SHA_384: *algorithm = COPRIME_SHA384; return 1;
    case PSA_ALG_SHA_512: *algorithm = COPRIME_SHA512; return 1;
    case PSA_ALG_SHA3_224: *algorithm = COPRIME_SHA3_224; return 1;
    case PSA_ALG_SHA3_256: *algorithm = COPRIME_SHA3_256; return 1;
    case PSA_ALG_SHA3_384: *algorithm = COPRIME_SHA3_384; return 1;
    case PSA_ALG_SHA3_512: *algorithm = COPRIME_SHA3_512; return 1;
    default: return 0;
  }
}

/* Whether the key's bytes are the key itself, and not a secure element's name for it. */
static inline int cp_is_at_hand(const psa_key_attributes_t *attributes) {
  return cp_device && PSA_KEY_LIFETIME_GET_LOCATION(psa_get_key_lifetime(attributes)) == PSA_KEY_LOCATION_LOCAL_STORAGE;
}

static inline int cp_random(void *context, uint8_t *bytes, size_t len) {
  (void)context;
  return psa_generate_random(bytes, len) != PSA_SUCCESS;
}

/* ---- RSA signatures ---- */

#ifdef BUNDLE_RSA_SIGNATURES_H
typedef struct {
  coprime_rsa_key key;
  coprime_algorithm hash;
  size_t len; /* Of n */
} cp_rsa_job;

static psa_status_t cp_rsa_prepare(cp_rsa_job *job, const psa_key_attributes_t *attributes, const uint8_t *key,
    size_t key_len, psa_algorithm_t alg, size_t hash_len) {
  if (!PSA_ALG_IS_RSA_PKCS1V15_SIGN(alg) && !PSA_ALG_IS_RSA_PSS(alg)) return PSA_ERROR_NOT_SUPPORTED;
  if (!cp_hash_of(PSA_ALG_SIGN_GET_HASH(alg), &job->hash)) return PSA_ERROR_NOT_SUPPORTED;
  if (bundle_rsa_read_key(&job->key, key, key_len) != COPRIME_OK) return PSA_ERROR_NOT_SUPPORTED;
  job->len = PSA_BITS_TO_BYTES(psa_get_key_bits(attributes));
  return hash_len == bundle_digest_length(job->hash) ? PSA_SUCCESS : PSA_ERROR_INVALID_ARGUMENT;
}

/* With the digest and the signature checked, BAD_LENGTH is the key's: too short for a salt as long as the digest,
 * for which PSA has a rule of its own, or with primes too unequal for the core. */
static psa_status_t cp_rsa_status(coprime_result result) {
  return result == COPRIME_BAD_LENGTH ? PSA_ERROR_NOT_SUPPORTED : cp_status(result);
}

static psa_status_t cp_rsa_sign(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, uint8_t *signature, size_t signature_size,
    size_t *signature_len) {
  coprime_device view;
  cp_rsa_job job;

  const psa_status_t prepared = cp_rsa_prepare(&job, attributes, key, key_len, alg, hash_len);
  if (prepared != PSA_SUCCESS) return prepared;
  if (signature_size < job.len) return PSA_ERROR_BUFFER_TOO_SMALL;
  bundle_view(&view, cp_device, cp_random, NULL);
  const coprime_result result =
      PSA_ALG_IS_RSA_PSS(alg)
          ? bundle_rsa_pss_sign(&view, &job.key, job.hash, hash_len, hash, hash_len, signature, job.len)
          : bundle_rsa_pkcs1_sign(&view, &job.key, job.hash, hash, hash_len, signature, job.len);
  if (result == COPRIME_OK) *signature_len = job.len;
  return cp_rsa_status(result);
}

static psa_status_t cp_rsa_verify(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, const uint8_t *signature, size_t signature_len) {
  cp_rsa_job job;

  const psa_status_t prepared = cp_rsa_prepare(&job, attributes, key, key_len, alg, hash_len);
  if (prepared != PSA_SUCCESS) return prepared;
  if (signature_len != job.len) return PSA_ERROR_INVALID_SIGNATURE;
  const size_t salt_len = PSA_ALG_IS_RSA_PSS_ANY_SALT(alg) ? COPRIME_ANY_SALT : hash_len;
  return cp_rsa_status(
      PSA_ALG_IS_RSA_PSS(alg)
          ? bundle_rsa_pss_verify(cp_device, &job.key, job.hash, salt_len, hash, hash_len, signature, signature_len)
          : bundle_rsa_pkcs1_verify(cp_device, &job.key, job.hash, hash, hash_len, signature, signature_len));
}
#endif

/* ---- Curves ---- */

#ifdef BUNDLE_EC_KEYS_H
enum { CP_POINT_BYTES = 1 + 2 * 66 };

typedef struct {
  coprime_curve name;
  size_t len, point_len; /* Of a secret key, and of a public one */
} cp_curve;

/* Returns 0 unless the key is at hand, and on a curve that a core might have. */
static int cp_curve_of(const psa_key_attributes_t *attributes, cp_curve *curve) {
  static const struct {
    psa_ecc_family_t family;
    uint16_t bits;
    coprime_curve name;
  } known[] = {
      {PSA_ECC_FAMILY_SECP_R1, 256, COPRIME_P256},
      {PSA_ECC_FAMILY_SECP_R1, 384, COPRIME_P384},
      {PSA_ECC_FAMILY_SECP_R1, 521, COPRIME_P521},
      {PSA_ECC_FAMILY_SECP_K1, 256, COPRIME_SECP256K1},
      {PSA_ECC_FAMILY_BRAINPOOL_P_R1, 256, COPRIME_BRAINPOOLP256R1},
      {PSA_ECC_FAMILY_MONTGOMERY, 255, COPRIME_X25519},
  };
  const psa_key_type_t type = psa_get_key_type(attributes);

  if (!cp_is_at_hand(attributes) || !PSA_KEY_TYPE_IS_ECC(type)) return 0;
  for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
    if (known[i].family != PSA_KEY_TYPE_ECC_GET_FAMILY(type) || known[i].bits != psa_get_key_bits(attributes)) continue;
    curve->name = known[i].name;
    curve->len = PSA_BITS_TO_BYTES(known[i].bits);
    curve->point_len = curve->name == COPRIME_X25519 ? curve->len : 1 + 2 * curve->len;
    return 1;
  }
  return 0;
}

static int cp_curve_of_pair(const psa_key_attributes_t *attributes, cp_curve *curve) {
  return PSA_KEY_TYPE_IS_ECC_KEY_PAIR(psa_get_key_type(attributes)) && cp_curve_of(attributes, curve);
}
#endif

#ifdef BUNDLE_ECDSA_H
static psa_status_t cp_ecdsa_sign(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, uint8_t *signature, size_t signature_size,
    size_t *signature_len) {
  const int is_deterministic = PSA_ALG_IS_DETERMINISTIC_ECDSA(alg);
  coprime_algorithm named;
  coprime_device view;
  cp_curve curve;

  if (!cp_curve_of_pair(attributes, &curve) || curve.name == COPRIME_X25519) return PSA_ERROR_NOT_SUPPORTED;
  if (is_deterministic) { /* The driver's RFC 6979 uses the SHA-1 or SHA-2 that has the digest's length. */
    if (!cp_hash_of(PSA_ALG_SIGN_GET_HASH(alg), &named)) return PSA_ERROR_NOT_SUPPORTED;
    if (named > COPRIME_SHA512 && named != COPRIME_SHA1) return PSA_ERROR_NOT_SUPPORTED;
    if (hash_len != bundle_digest_length(named)) return PSA_ERROR_INVALID_ARGUMENT;
  }
  if (signature_size < 2 * curve.len) return PSA_ERROR_BUFFER_TOO_SMALL;
  bundle_view(&view, cp_device, is_deterministic ? NULL : cp_random, NULL);
  *signature_len = signature_size;
  return cp_status(
      bundle_ecdsa_sign(&view, curve.name, key, key_len, hash, hash_len, COPRIME_RAW, signature, signature_len));
}

static psa_status_t cp_ecdsa_verify(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    const uint8_t *hash, size_t hash_len, const uint8_t *signature, size_t signature_len) {
  uint8_t point[CP_POINT_BYTES];
  cp_curve curve;

  if (!cp_curve_of(attributes, &curve) || curve.name == COPRIME_X25519) return PSA_ERROR_NOT_SUPPORTED;
  if (signature_len != 2 * curve.len) return PSA_ERROR_INVALID_SIGNATURE;
  if (PSA_KEY_TYPE_IS_KEY_PAIR(psa_get_key_type(attributes))) {
    const coprime_result derived = bundle_ec_public_key(cp_device, curve.name, key, key_len, point, curve.point_len);
    if (derived != COPRIME_OK) return cp_status(derived);
    key = point;
    key_len = curve.point_len;
  }
  return cp_status(
      bundle_ecdsa_verify(cp_device, curve.name, key, key_len, hash, hash_len, COPRIME_RAW, signature, signature_len));
}
#endif

/* ---- The entry points for keys. A bundle may have none of the schemes that one of them leads to. ---- */

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

psa_status_t bundle_psa_sign_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, uint8_t *signature, size_t signature_size,
    size_t *signature_len) {
#ifdef BUNDLE_RSA_SIGNATURES_H
  if (cp_is_at_hand(attributes) && psa_get_key_type(attributes) == PSA_KEY_TYPE_RSA_KEY_PAIR) {
    return cp_rsa_sign(attributes, key, key_len, alg, hash, hash_len, signature, signature_size, signature_len);
  }
#endif
#ifdef BUNDLE_ECDSA_H
  if (PSA_ALG_IS_ECDSA(alg)) {
    return cp_ecdsa_sign(attributes, key, key_len, alg, hash, hash_len, signature, signature_size, signature_len);
  }
#endif
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t bundle_psa_verify_hash(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *hash, size_t hash_len, const uint8_t *signature, size_t signature_len) {
#ifdef BUNDLE_RSA_SIGNATURES_H
  if (cp_is_at_hand(attributes) && PSA_KEY_TYPE_IS_RSA(psa_get_key_type(attributes))) {
    return cp_rsa_verify(attributes, key, key_len, alg, hash, hash_len, signature, signature_len);
  }
#endif
#ifdef BUNDLE_ECDSA_H
  if (PSA_ALG_IS_ECDSA(alg)) return cp_ecdsa_verify(attributes, key, key_len, hash, hash_len, signature, signature_len);
#endif
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t bundle_psa_key_agreement(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    psa_algorithm_t alg, const uint8_t *peer, size_t peer_len, uint8_t *shared, size_t shared_size,
    size_t *shared_len) {
#ifdef BUNDLE_EC_KEYS_H
  cp_curve curve;
  if (PSA_ALG_IS_ECDH(alg) && cp_curve_of_pair(attributes, &curve)) {
    if (peer_len != curve.point_len) return PSA_ERROR_INVALID_ARGUMENT; /* PSA has no compressed points. */
    if (shared_size < curve.len) return PSA_ERROR_BUFFER_TOO_SMALL;
    const coprime_result result = bundle_ecdh(cp_device, curve.name, key, key_len, peer, peer_len, shared, curve.len);
    if (result == COPRIME_OK) *shared_len = curve.len;
    return cp_status(result);
  }
#endif
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t bundle_psa_generate_key(const psa_key_attributes_t *attributes, uint8_t *key, size_t key_size,
    size_t *key_len) {
#ifdef BUNDLE_EC_KEYS_H
  uint8_t point[CP_POINT_BYTES]; /* PSA keeps the secret alone. */
  coprime_device view;
  cp_curve curve;
  if (cp_curve_of_pair(attributes, &curve)) {
    if (key_size < curve.len) return PSA_ERROR_BUFFER_TOO_SMALL;
    bundle_view(&view, cp_device, cp_random, NULL);
    const coprime_result result = bundle_ec_generate(&view, curve.name, key, curve.len, point, curve.point_len);
    if (result != COPRIME_OK) return cp_status(result);
    if (curve.name == COPRIME_X25519) { /* It is stored clamped. */
      key[0] &= 0xf8;
      key[31] = (uint8_t)((key[31] & 0x7f) | 0x40);
    }
    *key_len = curve.len;
    return PSA_SUCCESS;
  }
#endif
  return PSA_ERROR_NOT_SUPPORTED;
}

psa_status_t bundle_psa_export_public_key(const psa_key_attributes_t *attributes, const uint8_t *key, size_t key_len,
    uint8_t *point, size_t point_size, size_t *point_len) {
#ifdef BUNDLE_EC_KEYS_H
  cp_curve curve;
  if (cp_curve_of_pair(attributes, &curve)) {
    if (point_size < curve.point_len) return PSA_ERROR_BUFFER_TOO_SMALL;
    const coprime_result result = bundle_ec_public_key(cp_device, curve.name, key, key_len, point, curve.point_len);
    if (result == COPRIME_OK) *point_len = curve.point_len;
    return cp_status(result);
  }
#endif
  return PSA_ERROR_NOT_SUPPORTED;
}

/* ---- Hashes, where a core has them. Any other is left to the library, and not to the driver's software. ---- */

#ifdef BUNDLE_HASHING_H
static psa_status_t cp_offers_hash(psa_algorithm_t alg, coprime_algorithm *algorithm) {
  if (!cp_device || !cp_hash_of(alg, algorithm)) return PSA_ERROR_NOT_SUPPORTED;
  return cp_status(bundle_offers_hash(cp_device, *algorithm));
}
#endif

psa_status_t bundle_psa_hash_compute(psa_algorithm_t alg, const uint8_t *message, size_t message_len, uint8_t *hash,
    size_t hash_size, size_t *hash_len) {
#ifdef BUNDLE_HASHING_H
  coprime_algorithm algorithm;
  const psa_status_t offered = cp_offers_hash(alg, &algorithm);
  if (offered != PSA_SUCCESS) return offered;
  const size_t len = bundle_digest_length(algorithm);
  if (hash_size < len) return PSA_ERROR_BUFFER_TOO_SMALL;
  const coprime_result result = bundle_digest(cp_device, algorithm, message, message_len, hash, len);
  if (result == COPRIME_OK) *hash_len = len;
  return cp_status(result);
#else
  return PSA_ERROR_NOT_SUPPORTED;
#endif
}

psa_status_t bundle_psa_hash_setup(coprime_hashing *hashing, psa_algorithm_t alg) {
#ifdef BUNDLE_HASHING_H
  coprime_algorithm algorithm;
  const psa_status_t offered = cp_offers_hash(alg, &algorithm);
  return offered == PSA_SUCCESS ? cp_status(bundle_hash_begin(hashing, cp_device, algorithm)) : offered;
#else
  return PSA_ERROR_NOT_SUPPORTED;
#endif
}

psa_status_t bundle_psa_hash_clone(const coprime_hashing *source, coprime_hashing *target) {
  *target = *source;
  return PSA_SUCCESS;
}

psa_status_t bundle_psa_hash_update(coprime_hashing *hashing, const uint8_t *piece, size_t len) {
#ifdef BUNDLE_HASHING_H
  return cp_status(bundle_hash_update(hashing, piece, len));
#else
  return PSA_ERROR_BAD_STATE;
#endif
}

psa_status_t bundle_psa_hash_finish(coprime_hashing *hashing, uint8_t *hash, size_t hash_size, size_t *hash_len) {
#ifdef BUNDLE_HASHING_H
  const size_t len = bundle_digest_length(hashing->algorithm);
  if (hash_size < len) return PSA_ERROR_BUFFER_TOO_SMALL;
  const coprime_result result = bundle_hash_finish(hashing, hash, len);
  if (result == COPRIME_OK) *hash_len = len;
  return cp_status(result);
#else
  return PSA_ERROR_BAD_STATE;
#endif
}

psa_status_t bundle_psa_hash_abort(coprime_hashing *hashing) {
  mbedtls_platform_zeroize(hashing, sizeof *hashing);
  return PSA_SUCCESS;
}
