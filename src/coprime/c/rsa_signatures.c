/* SPDX-License-Identifier: Apache-2.0
 *
 * RSA's keys and its two paddings. Sections are those of RFC 8017. Only the parts of a private key are
 * secret, and they go to the core unread.
 */
#include "rsa_signatures.h"

#include "der.h"
#include "integers.h"
#include "units.h"

#ifndef CP_MOST_MODULUS_BYTES
#define CP_MOST_MODULUS_BYTES 512u
#endif

/* ---- Keys (appendix A.1) ---- */

static coprime_result cp_rsa_parse(coprime_rsa_key *key, const uint8_t *der, size_t der_len) {
  static const uint8_t rsa_encryption[] = {0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x01, 0x01}, zero[] = {0};
  cp_wrapped_key wrapped;
  coprime_bytes fields, d;

  if (!cp_der_unwrap(der, der_len, &wrapped)) return COPRIME_BAD_OPERAND;
  const int is_wrapped = wrapped.algorithm.data != NULL;
  if (is_wrapped) {
    if (!cp_der_expect(&wrapped.algorithm, CP_DER_OID, rsa_encryption, sizeof rsa_encryption)) {
      return COPRIME_UNSUPPORTED;
    }
    cp_der_expect(&wrapped.algorithm, CP_DER_NULL, zero, 0);
    if (wrapped.algorithm.len != 0) return COPRIME_BAD_OPERAND;
  }
  if (!cp_der_take(&wrapped.key, CP_DER_SEQUENCE, &fields) || wrapped.key.len != 0) return COPRIME_BAD_OPERAND;
  const int is_secret = cp_der_expect(&fields, CP_DER_INTEGER, zero, 1);
  int is_sound = cp_der_natural(&fields, &key->n) && cp_der_natural(&fields, &key->e);
  if (is_secret) {
    coprime_bytes *const parts[] = {&d, &key->p, &key->q, &key->dp, &key->dq, &key->qinv};
    for (size_t i = 0; i < 6; i++) is_sound = is_sound && cp_der_take(&fields, CP_DER_INTEGER, parts[i]);
  }
  is_sound = is_sound && fields.len == 0 && (!is_wrapped || is_secret == wrapped.is_secret);
  return is_sound ? COPRIME_OK : COPRIME_BAD_OPERAND;
}

coprime_result bundle_rsa_read_key(coprime_rsa_key *key, const uint8_t *der, size_t der_len) {
  if (!key) return COPRIME_BAD_LENGTH;
  cp_clear(key, sizeof *key);
  const coprime_result result = der && der_len > 0 ? cp_rsa_parse(key, der, der_len) : COPRIME_BAD_LENGTH;
  if (result != COPRIME_OK) cp_clear(key, sizeof *key);
  return result;
}

/* ---- What every call starts with ---- */

typedef struct {
  coprime_device *device;
  coprime_algorithm algorithm;
  const uint8_t *digest;
  size_t digest_len;
  size_t bits, len; /* Of n */
  cp_unit unit;
  uint8_t block[CP_MOST_MODULUS_BYTES];
} cp_rsa_job;

static coprime_result cp_rsa_prepare(cp_rsa_job *job, cp_job power, coprime_device *device,
    const coprime_rsa_key *key, coprime_algorithm algorithm, const uint8_t *digest, size_t digest_len) {
  if (bundle_digest_length(algorithm) == 0) return COPRIME_BAD_OPERAND;
  if (!key || !key->n.data || key->n.len == 0 || !key->e.data || key->e.len == 0) return COPRIME_BAD_LENGTH;
  if (!digest || digest_len != bundle_digest_length(algorithm)) return COPRIME_BAD_LENGTH;
  job->device = device;
  job->algorithm = algorithm;
  job->digest = digest;
  job->digest_len = digest_len;
  job->bits = cp_bit_length(key->n.data, key->n.len);
  job->len = (job->bits + 7) / 8;

  /* With e = 1 a padded digest is its own signature. */
  const size_t e_bits = cp_bit_length(key->e.data, key->e.len);
  if (!(key->n.data[key->n.len - 1] & key->e.data[key->e.len - 1] & 1u)) return COPRIME_BAD_OPERAND;
  if (e_bits < 2 || e_bits > job->bits) return COPRIME_BAD_OPERAND;
  if (job->len > sizeof job->block) return COPRIME_UNSUPPORTED;
  if (power == CP_PRIVATE_POWER && algorithm == COPRIME_SHA1) return COPRIME_UNSUPPORTED;
  return cp_find(device, power, job->bits, &job->unit);
}

/* Leaves signature^e mod n in the block. */
static coprime_result cp_rsa_open(cp_rsa_job *job, const coprime_rsa_key *key, const uint8_t *signature,
    size_t signature_len) {
  if (!signature || signature_len == 0) return COPRIME_BAD_LENGTH;
  if (signature_len != job->len) return COPRIME_BAD_SIGNATURE;
  if (!cp_fits(signature, signature_len, job->bits)) return COPRIME_BAD_SIGNATURE;
  const coprime_result result =
      ((const cp_powers *)job->unit.calls)->power(job->unit.device, key, signature, job->block, job->len);
  /* The key has been checked, so what the core refuses is a signature that is not below n. */
  return result == COPRIME_BAD_OPERAND ? COPRIME_BAD_SIGNATURE : result;
}

static coprime_result cp_rsa_seal(const cp_rsa_job *job, const coprime_rsa_key *key, uint8_t *signature) {
  return ((const cp_powers *)job->unit.calls)->power(job->unit.device, key, job->block, signature, job->len);
}

/* ---- PKCS #1 v1.5 (section 9.2) ---- */

enum { CP_DIGEST_INFO_BYTES = 19, CP_LEAST_PADDING = 8 };

/* The DER that stands before a digest. Returns its length. */
static size_t cp_digest_info(const cp_rsa_job *job, uint8_t info[CP_DIGEST_INFO_BYTES]) {
  static const uint8_t sha1[] = {0x30, 0, 0x30, 0x09, 0x06, 0x05, 0x2b, 0x0e, 0x03, 0x02, 0x1a, 0x05, 0x00, 0x04, 0};
  static const uint8_t nist[] = {0x30, 0,    0x30, 0x0d, 0x06, 0x09, 0x60, 0x86, 0x48, 0x01,
                                 0x65, 0x03, 0x04, 0x02, 0,    0x05, 0x00, 0x04, 0};
  static const uint8_t last_arcs[] = {4, 1, 2, 3, 7, 8, 9, 10}; /* Under 2.16.840.1.101.3.4.2 */

  const size_t len = job->algorithm == COPRIME_SHA1 ? sizeof sha1 : sizeof nist;
  cp_copy(info, job->algorithm == COPRIME_SHA1 ? sha1 : nist, len);
  if ((size_t)job->algorithm < sizeof last_arcs) info[14] = last_arcs[job->algorithm];
  info[1] = (uint8_t)(len - 2 + job->digest_len);
  info[len - 1] = (uint8_t)job->digest_len;
  return len;
}

/* XORs 00 01 ff .. ff 00, the DigestInfo and the digest into the block. Returns the OR of its new bytes. */
static uint32_t cp_pkcs1_xor(cp_rsa_job *job) {
  uint8_t info[CP_DIGEST_INFO_BYTES];
  const size_t info_len = cp_digest_info(job, info);
  uint8_t *at = job->block;
  uint32_t ones = *at++;

  ones |= *at++ ^= 0x01;
  for (const uint8_t *const end = job->block + (job->len - job->digest_len - info_len - 1); at != end; at++) {
    ones |= *at ^= 0xff;
  }
  ones |= *at++;
  for (size_t i = 0; i < info_len; i++) ones |= *at++ ^= info[i];
  for (size_t i = 0; i < job->digest_len; i++) ones |= *at++ ^= job->digest[i];
  return ones;
}

static int cp_pkcs1_has_room(const cp_rsa_job *job) {
  uint8_t info[CP_DIGEST_INFO_BYTES];
  return job->len >= 3 + CP_LEAST_PADDING + cp_digest_info(job, info) + job->digest_len;
}

/* It parses nothing: the signature must open to the one block that this digest has. */
coprime_result bundle_rsa_pkcs1_verify(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, const uint8_t *digest, size_t digest_len, const uint8_t *signature,
    size_t signature_len) {
  cp_rsa_job job;
  coprime_result result = cp_rsa_prepare(&job, CP_PUBLIC_POWER, device, key, algorithm, digest, digest_len);
  if (result != COPRIME_OK) return result;
  if (!cp_pkcs1_has_room(&job)) return COPRIME_BAD_LENGTH;
  result = cp_rsa_open(&job, key, signature, signature_len);
  if (result != COPRIME_OK) return result;
  return cp_pkcs1_xor(&job) == 0 ? COPRIME_OK : COPRIME_BAD_SIGNATURE;
}

coprime_result bundle_rsa_pkcs1_sign(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, const uint8_t *digest, size_t digest_len, uint8_t *signature,
    size_t signature_len) {
  cp_rsa_job job;
  const coprime_result result = cp_rsa_prepare(&job, CP_PRIVATE_POWER, device, key, algorithm, digest, digest_len);
  if (result != COPRIME_OK) return result;
  if (!signature || signature_len != job.len || !cp_pkcs1_has_room(&job)) return COPRIME_BAD_LENGTH;
  cp_clear(job.block, job.len);
  cp_pkcs1_xor(&job);
  return cp_rsa_seal(&job, key, signature);
}

/* ---- PSS (section 9.1). EM is DB, H and 0xbc, and has one bit less than n. ---- */

typedef struct {
  uint8_t *db, *h;
  size_t db_len;
  uint8_t top_mask; /* The bits of DB's first byte that belong to EM */
} cp_pss_parts;

static int cp_pss_lay_out(cp_rsa_job *job, size_t salt_len, cp_pss_parts *parts) {
  const size_t em_len = (job->bits + 6) / 8;
  if (em_len < job->digest_len + 2 || salt_len > em_len - job->digest_len - 2) return 0;
  parts->db = job->block + (job->len - em_len);
  parts->db_len = em_len - job->digest_len - 1;
  parts->h = parts->db + parts->db_len;
  parts->top_mask = (uint8_t)(0xffu >> (8 * em_len - (job->bits - 1)));
  return 1;
}

/* XORs MGF1 of H (appendix B.2.1) into DB. */
static coprime_result cp_pss_mask(const cp_rsa_job *job, const cp_pss_parts *parts) {
  uint8_t seed[COPRIME_MOST_DIGEST_BYTES + 4], mask[COPRIME_MOST_DIGEST_BYTES];
  const size_t len = job->digest_len;
  uint32_t counter = 0;

  cp_copy(seed, parts->h, len);
  for (size_t done = 0; done < parts->db_len; done += len) {
    cp_store_big(seed + len, counter++);
    const coprime_result result = bundle_digest(job->device, job->algorithm, seed, len + 4, mask, len);
    if (result != COPRIME_OK) return result;
    for (size_t i = 0; i < len && done + i < parts->db_len; i++) parts->db[done + i] ^= mask[i];
  }
  parts->db[0] &= parts->top_mask;
  return COPRIME_OK;
}

/* The hash of eight zeros, the digest, and the salt at the end of DB. */
static coprime_result cp_pss_hash(const cp_rsa_job *job, const cp_pss_parts *parts, size_t salt_len, uint8_t *h) {
  uint8_t message[8 + CP_MOST_MODULUS_BYTES]; /* The digest and the salt fit in EM. */
  cp_clear(message, 8);
  cp_copy(message + 8, job->digest, job->digest_len);
  cp_copy(message + 8 + job->digest_len, parts->h - salt_len, salt_len);
  return bundle_digest(job->device, job->algorithm, message, 8 + job->digest_len + salt_len, h, job->digest_len);
}

coprime_result bundle_rsa_pss_verify(coprime_device *device, const coprime_rsa_key *key,
    coprime_algorithm algorithm, size_t salt_len, const uint8_t *digest, size_t digest_len,
    const uint8_t *signature, size_t signature_len) {
  uint8_t h[COPRIME_MOST_DIGEST_BYTES];
  cp_pss_parts parts;
  cp_rsa_job job;

  coprime_result result = cp_rsa_prepare(&job, CP_PUBLIC_POWER, device, key, algorithm, digest, digest_len);
  if (result != COPRIME_OK) return result;
  if (!cp_pss_lay_out(&job, salt_len == COPRIME_ANY_SALT ? 0 : salt_len, &parts)) return COPRIME_BAD_LENGTH;
  result = cp_rsa_open(&job, key, signature, signature_len);
  if (result != COPRIME_OK) return result;
  if (!cp_fits(job.block, job.len, job.bits - 1) || job.block[job.len - 1] != 0xbc) return COPRIME_BAD_SIGNATURE;
  result = cp_pss_mask(&job, &parts);
  if (result != COPRIME_OK) return result;

  size_t zeros = 0;
  while (zeros < parts.db_len - 1 && parts.db[zeros] == 0) zeros++;
  const size_t found_len = parts.db_len - zeros - 1;
  if (parts.db[zeros] != 0x01 || (salt_len != COPRIME_ANY_SALT && found_len != salt_len)) {
    return COPRIME_BAD_SIGNATURE;
  }
  result = cp_pss_hash(&job, &parts, found_len, h);
  if (result != COPRIME_OK) return result;
  return cp_is_equal(h, digest_len, parts.h, digest_len) ? COPRIME_OK : COPRIME_BAD_SIGNATURE;
}

coprime_result bundle_rsa_pss_sign(coprime_device *device, const coprime_rsa_key *key, coprime_algorithm algorithm,
    size_t salt_len, const uint8_t *digest, size_t digest_len, uint8_t *signature, size_t signature_len) {
  cp_pss_parts parts;
  cp_rsa_job job;

  coprime_result result = cp_rsa_prepare(&job, CP_PRIVATE_POWER, device, key, algorithm, digest, digest_len);
  if (result != COPRIME_OK) return result;
  if (!signature || signature_len != job.len || !cp_pss_lay_out(&job, salt_len, &parts)) return COPRIME_BAD_LENGTH;
  cp_clear(job.block, job.len);
  parts.db[parts.db_len - salt_len - 1] = 0x01;
  job.block[job.len - 1] = 0xbc;
  if (salt_len > 0) result = cp_draw(device, parts.h - salt_len, salt_len);
  if (result == COPRIME_OK) result = cp_pss_hash(&job, &parts, salt_len, parts.h);
  if (result == COPRIME_OK) result = cp_pss_mask(&job, &parts);
  return result == COPRIME_OK ? cp_rsa_seal(&job, key, signature) : result;
}
