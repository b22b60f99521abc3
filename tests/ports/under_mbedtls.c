/* SPDX-License-Identifier: Apache-2.0
 *
 * PSA's calls in Mbed TLS on the cores, against the same calls with no device, which are its own software.
 */
#include "rig.h"
#include "sys_psa.h"

static psa_status_t software(void) { return sys_psa_register(NULL); }
static psa_status_t hardware(void) { return sys_psa_register(DEVICE); }

/* The status of a call in software. */
static psa_status_t soft_status;
#define SOFT(call) (CHECK(software() == 0), soft_status = (call), CHECK(hardware() == 0), soft_status)

static psa_status_t error_for(trouble kind) {
  return kind == REPORTS_A_FAULT ? PSA_ERROR_HARDWARE_FAILURE : PSA_ERROR_COMMUNICATION_FAILURE;
}

static psa_key_attributes_t attributes_of(psa_key_type_t type, size_t bits, psa_algorithm_t alg, psa_algorithm_t other) {
  psa_key_attributes_t attributes = psa_key_attributes_init();
  psa_set_key_type(&attributes, type);
  psa_set_key_bits(&attributes, bits);
  psa_set_key_algorithm(&attributes, alg);
  psa_set_key_enrollment_algorithm(&attributes, other);
  psa_set_key_usage_flags(&attributes,
      PSA_KEY_USAGE_SIGN_HASH | PSA_KEY_USAGE_VERIFY_HASH | PSA_KEY_USAGE_DERIVE | PSA_KEY_USAGE_EXPORT);
  return attributes;
}

/* The public half of a pair, as software exports it. */
static psa_key_id_t public_half(psa_key_id_t pair) {
  psa_key_attributes_t attributes = psa_key_attributes_init();
  uint8_t bytes[600];
  psa_key_id_t key;
  size_t len;

  CHECK(psa_get_key_attributes(pair, &attributes) == 0 && SOFT(psa_export_public_key(pair, ALL(bytes), &len)) == 0);
  psa_set_key_lifetime(&attributes, PSA_KEY_LIFETIME_VOLATILE); /* That drops the pair's id. */
  psa_set_key_type(&attributes, PSA_KEY_TYPE_PUBLIC_KEY_OF_KEY_PAIR(psa_get_key_type(&attributes)));
  CHECK(psa_import_key(&attributes, bytes, len, &key) == 0);
  return key;
}

static void hash(psa_algorithm_t alg, unsigned cores) {
  static const size_t cuts[] = {0, 1, 55, 64, 112, 128, 300};
  psa_hash_operation_t first = psa_hash_operation_init(), copy = psa_hash_operation_init();
  uint8_t ours[64], right[64];
  size_t len, our_len;

  for (size_t i = 0; i < 7 * 7; i++) {
    const size_t a = cuts[i / 7], b = cuts[i % 7];
    CHECK(SOFT(psa_hash_compute(alg, message, a + b, ALL(right), &len)) == 0 && used() == 0);
    CHECK(psa_hash_compare(alg, message, a + b, right, len) == 0 && used() == cores);
    CHECK(psa_hash_setup(&first, alg) == 0 && psa_hash_update(&first, message, a) == 0);
    CHECK(psa_hash_clone(&first, &copy) == 0 && psa_hash_update(&first, message, 200) == 0 && psa_hash_abort(&first) == 0);
    CHECK(psa_hash_update(&copy, message + a, b) == 0 && psa_hash_finish(&copy, ALL(ours), &our_len) == 0);
    CHECK(our_len == len && memcmp(ours, right, len) == 0 && used() == cores);
  }
  CHECK(psa_hash_compute(alg, message, 1, ours, len - 1, &our_len) == PSA_ERROR_BUFFER_TOO_SMALL);
  UNDER_EACH_TROUBLE(cores, kind) {
    CHECK(psa_hash_compute(alg, message, 1, ALL(ours), &our_len) == error_for(kind) && our_len == 0);
    CHECK(psa_hash_setup(&first, alg) == 0 && psa_hash_update(&first, message, 200) == error_for(kind));
    CHECK(psa_hash_finish(&first, ALL(ours), &our_len) == PSA_ERROR_BAD_STATE);
  }
  used();
}

/* Signs and verifies in both directions. The hash core may help with either. */
static void signatures(psa_key_id_t pair, psa_algorithm_t alg, int is_repeatable, unsigned signers, unsigned verifiers,
    int has_troubles) {
  const size_t hash_len = PSA_HASH_LENGTH(PSA_ALG_SIGN_GET_HASH(alg));
  const psa_key_id_t key = public_half(pair);
  uint8_t ours[512], right[512];
  size_t len, our_len;

  CHECK(SOFT(psa_sign_hash(pair, alg, message, hash_len, ALL(right), &len)) == 0 && used() == 0);
  CHECK(psa_sign_hash(pair, alg, message, hash_len, ALL(ours), &our_len) == 0 && (used() & ~HASH) == signers);
  CHECK(our_len == len && (memcmp(ours, right, len) == 0) == is_repeatable);
  CHECK(SOFT(psa_verify_hash(key, alg, message, hash_len, ours, len)) == 0);
  CHECK(psa_verify_hash(key, alg, message, hash_len, right, len) == 0 && (used() & ~HASH) == verifiers);
  CHECK(psa_verify_hash(key, alg, message + 1, hash_len, right, len) == PSA_ERROR_INVALID_SIGNATURE);
  CHECK((used() & ~HASH) == verifiers);
  CHECK(psa_verify_hash(key, alg, message, hash_len, right, len - 1) == PSA_ERROR_INVALID_SIGNATURE);
  CHECK(psa_verify_hash(key, alg, message, hash_len, right, 0) == PSA_ERROR_INVALID_SIGNATURE);
  CHECK(psa_sign_hash(pair, alg, message, hash_len, ours, len - 1, &our_len) == PSA_ERROR_BUFFER_TOO_SMALL);
  for (int fill = 0; fill < 256; fill += 255) {
    memset(ours, fill, len);
    CHECK(psa_verify_hash(key, alg, message, hash_len, ours, len) != 0);
  }
  if (has_troubles) {
    CHECK(psa_verify_hash(pair, alg, message, hash_len, right, len) == 0);
    CHECK(psa_verify_hash(key, alg, message, 19, right, len) != 0);
    UNDER_EACH_TROUBLE(verifiers, kind) CHECK(psa_verify_hash(key, alg, message, hash_len, right, len) == error_for(kind));
    UNDER_EACH_TROUBLE(signers, kind) {
      CHECK(psa_sign_hash(pair, alg, message, hash_len, ALL(ours), &our_len) == error_for(kind) && our_len == 0);
    }
  }
  used();
  CHECK(psa_destroy_key(key) == 0);
}

static void rsa(size_t bits, unsigned signers, unsigned verifiers) {
  const psa_key_attributes_t attributes = attributes_of(PSA_KEY_TYPE_RSA_KEY_PAIR, bits,
      PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_ANY_HASH), PSA_ALG_RSA_PSS(PSA_ALG_ANY_HASH));
  psa_key_id_t pair;

  CHECK(psa_generate_key(&attributes, &pair) == 0 && used() == 0);
  signatures(pair, PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_SHA_256), 1, signers, verifiers, 1);
  signatures(pair, PSA_ALG_RSA_PSS(PSA_ALG_SHA_384), 0, signers, verifiers, 0);
  signatures(pair, PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_MD5), 1, 0, 0, 0);
  if (bits == 1024) signatures(pair, PSA_ALG_RSA_PSS(PSA_ALG_SHA_512), 0, 0, 0, 0); /* The salt must be cut. */
  CHECK(psa_destroy_key(pair) == 0);
}

static void ecdsa(size_t bits, psa_algorithm_t hash_alg, unsigned cores) {
  const psa_key_attributes_t attributes = attributes_of(PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1), bits,
      PSA_ALG_ECDSA(hash_alg), PSA_ALG_DETERMINISTIC_ECDSA(hash_alg));
  psa_key_id_t pair;

  CHECK(psa_generate_key(&attributes, &pair) == 0 && used() == cores);
  signatures(pair, PSA_ALG_DETERMINISTIC_ECDSA(hash_alg), 1, cores, cores, 0);
  if (bits == 256) signatures(pair, PSA_ALG_ECDSA(hash_alg), 0, cores, cores, 1);
  CHECK(psa_destroy_key(pair) == 0);
}

static void ecdh(psa_ecc_family_t family, size_t bits, unsigned cores) {
  const psa_key_attributes_t attributes = attributes_of(PSA_KEY_TYPE_ECC_KEY_PAIR(family), bits, PSA_ALG_ECDH, 0);
  uint8_t our_point[133], point[133], ours[66], right[66];
  size_t point_len, len, our_len;
  psa_key_id_t own, peer, spoilt;

  CHECK(psa_generate_key(&attributes, &own) == 0 && used() == cores && SOFT(psa_generate_key(&attributes, &peer)) == 0);
  CHECK(psa_export_key(own, ALL(ours), &len) == 0 && (bits != 255 || ((ours[0] & 7) == 0 && ours[31] >> 6 == 1)));
  CHECK(psa_export_public_key(own, ALL(our_point), &our_len) == 0 && used() == cores);
  CHECK(SOFT(psa_export_public_key(own, ALL(point), &point_len)) == 0);
  CHECK(our_len == point_len && memcmp(our_point, point, point_len) == 0);
  CHECK(SOFT(psa_raw_key_agreement(PSA_ALG_ECDH, peer, our_point, point_len, ALL(right), &len)) == 0);
  CHECK(SOFT(psa_export_public_key(peer, ALL(point), &point_len)) == 0 && used() == 0);
  CHECK(psa_raw_key_agreement(PSA_ALG_ECDH, own, point, point_len, ALL(ours), &our_len) == 0 && used() == cores);
  CHECK(our_len == len && memcmp(ours, right, len) == 0);

  UNDER_EACH_TROUBLE(cores, kind) {
    CHECK(psa_raw_key_agreement(PSA_ALG_ECDH, own, point, point_len, ALL(ours), &our_len) == error_for(kind));
    if (kind == FLIPS_A_BIT) continue;
    CHECK(psa_generate_key(&attributes, &spoilt) == error_for(kind));
    CHECK(psa_export_public_key(own, ALL(our_point), &our_len) == error_for(kind));
  }
  memset(point + point_len - len, 0, len); /* Off the curve, or of small order */
  for (size_t cut = 0; cut < 2; cut++) {
    CHECK(psa_raw_key_agreement(PSA_ALG_ECDH, own, point, point_len - cut, ALL(ours), &len) == PSA_ERROR_INVALID_ARGUMENT);
    CHECK(SOFT(psa_raw_key_agreement(PSA_ALG_ECDH, own, point, point_len - cut, ALL(ours), &len)) != 0);
  }
  used();
  CHECK(psa_destroy_key(own) == 0 && psa_destroy_key(peer) == 0);
}

int main(void) {
  uint8_t digest[32];
  size_t len;

  CHECK(psa_crypto_init() == 0 && hardware() == PSA_ERROR_HARDWARE_FAILURE); /* It has not been opened. */
  CHECK(psa_hash_compute(PSA_ALG_SHA_256, ALL(message), ALL(digest), &len) == PSA_ERROR_HARDWARE_FAILURE);
  open_rig();
  CHECK(hardware() == 0);

  hash(PSA_ALG_SHA_224, HASH), hash(PSA_ALG_SHA_256, HASH), hash(PSA_ALG_SHA_384, HASH), hash(PSA_ALG_SHA_512, HASH);
  hash(PSA_ALG_SHA_1, 0), hash(PSA_ALG_SHA3_256, 0);
  rsa(1024, SIGNER, VERIFIER);
  rsa(2048, 0, LONG_VERIFIER);
  ecdsa(256, PSA_ALG_SHA_256, CURVES), ecdsa(384, PSA_ALG_SHA_512, CURVES), ecdsa(521, PSA_ALG_SHA_512, 0);
  ecdh(PSA_ECC_FAMILY_SECP_R1, 256, CURVES), ecdh(PSA_ECC_FAMILY_MONTGOMERY, 255, CURVES);
  ecdh(PSA_ECC_FAMILY_SECP_K1, 256, 0), ecdh(PSA_ECC_FAMILY_MONTGOMERY, 448, 0);

  mbedtls_psa_crypto_free();
  return close_rig();
}
