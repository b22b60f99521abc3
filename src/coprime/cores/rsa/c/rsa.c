/* SPDX-License-Identifier: Apache-2.0
 *
 * What the core offers the library's schemes: powers modulo an n of up to CP_MODULUS_BITS bits.
 */
#include "rsa.h"

#include "units.h"

static coprime_result cp_public_power(coprime_device *device, const coprime_rsa_key *key, const uint8_t *x,
    uint8_t *r, size_t len) {
  return bundle_public(device, key->n.data, key->n.len, key->e.data, key->e.len, x, len, r, len);
}

#if CP_CAN_SIGN
static coprime_result cp_private_power(coprime_device *device, const coprime_rsa_key *key, const uint8_t *x,
    uint8_t *r, size_t len) {
  return bundle_private(device, key->n.data, key->n.len, key->e.data, key->e.len, key->p.data, key->p.len,
      key->q.data, key->q.len, key->dp.data, key->dp.len, key->dq.data, key->dq.len, key->qinv.data,
      key->qinv.len, x, len, r, len);
}
#endif

static const void *cp_rsa_offers(cp_job job, size_t bits) {
  static const cp_powers public_powers = {cp_public_power};

  if (bits > CP_MODULUS_BITS) return NULL;
#if CP_CAN_SIGN
  static const cp_powers private_powers = {cp_private_power};
  if (job == CP_PRIVATE_POWER) return &private_powers;
#endif
  return job == CP_PUBLIC_POWER ? &public_powers : NULL;
}

coprime_result bundle_verify_pkcs1(coprime_device *device, const uint8_t *n, size_t n_len, const uint8_t *e,
    size_t e_len, bundle_hash hash, const uint8_t *digest, size_t digest_len, const uint8_t *signature,
    size_t signature_len) {
  coprime_rsa_key key;
  cp_clear(&key, sizeof key);
  key.n.data = n;
  key.n.len = n_len;
  key.e.data = e;
  key.e.len = e_len;
  const coprime_result result =
      bundle_rsa_pkcs1_verify(device, &key, hash, digest, digest_len, signature, signature_len);
  return result == COPRIME_UNSUPPORTED ? COPRIME_BAD_LENGTH : result;
}
