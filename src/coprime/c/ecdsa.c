/* SPDX-License-Identifier: Apache-2.0
 *
 * ECDSA's digests, nonces and formats. The arithmetic is the core's.
 */
#include "ecdsa.h"

#include "der.h"
#include "integers.h"
#include "points.h"

enum { CP_HEDGE_BYTES = 32, CP_MOST_NONCES = 128 };

/* The first bits of a string, as many as the order has, as a scalar (RFC 6979, section 2.3.2). */
static void cp_first_bits(const cp_weierstrass *curve, const uint8_t *string, size_t len, uint8_t *scalar) {
  const size_t order_len = curve->order_len;
  const size_t dropped = len >= order_len ? 8 * order_len - curve->order_bits : 0;
  len = cp_least(len, order_len);
  for (size_t i = 0; i < order_len; i++) {
    const uint32_t byte = i < len ? string[len - 1 - i] : 0u, above = i + 1 < len ? string[len - 2 - i] : 0u;
    scalar[order_len - 1 - i] = (uint8_t)((above << 8 | byte) >> dropped);
  }
}

/* ---- Formats. In memory a signature is raw. ---- */

static int cp_decode_signature(const cp_weierstrass *curve, coprime_format format, const uint8_t *signature,
    size_t len, uint8_t *raw) {
  const size_t half = curve->order_len;
  coprime_bytes der = {signature, len}, pair, value;

  if (format == COPRIME_RAW) {
    if (len == 2 * half) cp_copy(raw, signature, len);
    return len == 2 * half;
  }
  if (!cp_der_take(&der, CP_DER_SEQUENCE, &pair) || der.len != 0) return 0;
  for (int i = 0; i < 2; i++, raw += half) {
    if (!cp_der_natural(&pair, &value) || value.len > half) return 0;
    cp_clear(raw, half - value.len);
    cp_copy(raw + (half - value.len), value.data, value.len);
  }
  return pair.len == 0;
}

/* The length of a SEQUENCE of two INTEGERs that have so many bits. Each has room for a sign. */
static size_t cp_der_length(size_t r_bits, size_t s_bits) {
  const size_t contents = 2 + (r_bits / 8 + 1) + 2 + (s_bits / 8 + 1);
  return (contents < 0x80 ? 2 : 3) + contents;
}

static size_t cp_encode_der(const cp_weierstrass *curve, const uint8_t *raw, uint8_t *der) {
  const size_t half = curve->order_len;
  const size_t len = cp_der_length(cp_bit_length(raw, half), cp_bit_length(raw + half, half));
  uint8_t *at = der;

  *at++ = CP_DER_SEQUENCE;
  if (len - 2 >= 0x80) *at++ = 0x81;
  *at = (uint8_t)(len - (size_t)(at + 1 - der));
  at++;
  for (int i = 0; i < 2; i++, raw += half) {
    const size_t value_len = cp_bit_length(raw, half) / 8 + 1;
    *at++ = CP_DER_INTEGER;
    *at++ = (uint8_t)value_len;
    for (size_t left = value_len; left > 0; left--) *at++ = left > half ? 0 : raw[half - left];
  }
  return len;
}

/* ---- Nonces (RFC 6979, section 3.2) ---- */

typedef struct {
  coprime_device *device;
  coprime_algorithm algorithm;
  coprime_result failure; /* After one, the steps do nothing. */
  size_t len;             /* Of K and V */
  uint8_t key[COPRIME_MOST_DIGEST_BYTES];
  /* V, and after it what is hashed with it: one byte, the secret, z, and the fresh bytes of section 3.6 */
  uint8_t v[COPRIME_MOST_DIGEST_BYTES + 1 + 2 * CP_MOST_CURVE_BYTES + CP_HEDGE_BYTES];
} cp_nonces;

/* The HMAC under K of V and the `more` bytes after it. */
static void cp_nonces_mac(cp_nonces *nonces, size_t more, uint8_t *to) {
  const size_t len = nonces->len;
  if (nonces->failure != COPRIME_OK) return;
  nonces->failure = bundle_hmac(nonces->device, nonces->algorithm, nonces->key, len, nonces->v, len + more, to, len);
}

static void cp_nonces_stir(cp_nonces *nonces, uint8_t separator, size_t seed_len) {
  nonces->v[nonces->len] = separator;
  cp_nonces_mac(nonces, 1 + seed_len, nonces->key);
  cp_nonces_mac(nonces, 0, nonces->v);
}

/* Steps a to g. The hash is the SHA-1 or SHA-2 that has the digest's length, and for any other SHA-256. */
static void cp_nonces_begin(cp_nonces *nonces, coprime_device *device, const cp_weierstrass *curve,
    const uint8_t *secret, const uint8_t *z, size_t digest_len) {
  const size_t order_len = curve->order_len;
  nonces->device = device;
  nonces->algorithm = digest_len == 20   ? COPRIME_SHA1
                      : digest_len == 28 ? COPRIME_SHA224
                      : digest_len == 48 ? COPRIME_SHA384
                      : digest_len == 64 ? COPRIME_SHA512
                                         : COPRIME_SHA256;
  nonces->len = bundle_digest_length(nonces->algorithm);
  cp_clear(nonces->key, nonces->len);
  cp_fill(nonces->v, 1, nonces->len);

  uint8_t *const seed = nonces->v + nonces->len + 1;
  cp_copy(seed, secret, order_len);
  const uint32_t mask = cp_is_below(z, order_len, curve->order, order_len) - 1u; /* z is below twice the order. */
  uint32_t borrow = 0;
  for (size_t i = order_len; i-- > 0;) {
    const uint32_t difference = z[i] - (curve->order[i] & mask) - borrow;
    seed[order_len + i] = (uint8_t)difference;
    borrow = difference >> 31;
  }
  const size_t fresh_len = device->random ? (size_t)CP_HEDGE_BYTES : 0;
  nonces->failure = fresh_len > 0 ? cp_draw(device, seed + 2 * order_len, fresh_len) : COPRIME_OK;
  cp_nonces_stir(nonces, 0, 2 * order_len + fresh_len);
  cp_nonces_stir(nonces, 1, 2 * order_len + fresh_len);
}

/* Step h. The nonce may be out of range, which signing finds. */
static void cp_nonces_next(cp_nonces *nonces, const cp_weierstrass *curve, uint8_t *k) {
  uint8_t t[CP_MOST_CURVE_BYTES];
  for (size_t done = 0; done < curve->order_len; done += nonces->len) {
    cp_nonces_mac(nonces, 0, nonces->v);
    cp_copy(t + done, nonces->v, cp_least(nonces->len, curve->order_len - done));
  }
  cp_first_bits(curve, t, curve->order_len, k);
  cp_clear(t, curve->order_len);
}

/* ---- The two calls ---- */

/* The core guards its operands once it has stored them, but nothing guards them on their way to it. One bit
 * changed there would give a second signature under the same nonce, and so the key; under a fresh nonce, a bit
 * of the key. So a signature leaves only if the core gives it twice. */
static coprime_result cp_sign_twice(const cp_unit *unit, const uint8_t *d, const uint8_t *k, const uint8_t *z,
    uint8_t *raw) {
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit->calls;
  const size_t len = 2 * domain->order_len;
  uint8_t again[2 * CP_MOST_CURVE_BYTES];

  coprime_result result = domain->sign(unit->device, domain, d, k, z, raw);
  if (result != COPRIME_OK) return result;
  result = domain->sign(unit->device, domain, d, k, z, again);
  if (result == COPRIME_BAD_NONCE || (result == COPRIME_OK && !cp_disclosed(cp_is_equal(raw, len, again, len)))) {
    result = COPRIME_FAULT;
  }
  if (result != COPRIME_OK) cp_clear(raw, len);
  cp_clear(again, len);
  return result;
}

coprime_result bundle_ecdsa_verify(coprime_device *device, coprime_curve curve, const uint8_t *point,
    size_t point_len, const uint8_t *digest, size_t digest_len, coprime_format format, const uint8_t *signature,
    size_t signature_len) {
  uint8_t key[2 * CP_MOST_CURVE_BYTES], z[CP_MOST_CURVE_BYTES], raw[2 * CP_MOST_CURVE_BYTES];
  cp_unit unit;

  coprime_result result = cp_find(device, CP_WEIERSTRASS, curve, &unit);
  if (result != COPRIME_OK) return result;
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit.calls;
  if (!cp_is_digest(domain, digest, digest_len) || !signature || signature_len == 0) return COPRIME_BAD_LENGTH;
  if ((size_t)format > COPRIME_RAW) return COPRIME_BAD_OPERAND;
  result = cp_decode_point(domain, point, point_len, key);
  if (result != COPRIME_OK) return result;
  if (!cp_decode_signature(domain, format, signature, signature_len, raw)) return COPRIME_BAD_SIGNATURE;
  cp_first_bits(domain, digest, digest_len, z);
  return domain->verify(unit.device, domain, key, z, raw);
}

coprime_result bundle_ecdsa_sign(coprime_device *device, coprime_curve curve, const uint8_t *secret,
    size_t secret_len, const uint8_t *digest, size_t digest_len, coprime_format format, uint8_t *signature,
    size_t *signature_len) {
  uint8_t k[CP_MOST_CURVE_BYTES], z[CP_MOST_CURVE_BYTES], raw[2 * CP_MOST_CURVE_BYTES];
  cp_nonces nonces;
  cp_unit unit;

  if (!secret || !signature || !signature_len) return COPRIME_BAD_LENGTH;
  const size_t room = *signature_len;
  *signature_len = 0;
  coprime_result result = cp_find(device, CP_WEIERSTRASS, curve, &unit);
  if (result != COPRIME_OK) return result;
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit.calls;
  const size_t raw_len = 2 * domain->order_len;
  if ((size_t)format > COPRIME_RAW) return COPRIME_BAD_OPERAND;
  if (secret_len != domain->order_len || !cp_is_digest(domain, digest, digest_len)) return COPRIME_BAD_LENGTH;
  if (room < (format == COPRIME_RAW ? raw_len : cp_der_length(domain->order_bits, domain->order_bits))) {
    return COPRIME_BAD_LENGTH;
  }

  cp_first_bits(domain, digest, digest_len, z);
  cp_nonces_begin(&nonces, device, domain, secret, z, digest_len);
  result = COPRIME_BAD_NONCE;
  for (size_t tries = 0; tries < CP_MOST_NONCES && result == COPRIME_BAD_NONCE; tries++) {
    if (tries > 0) cp_nonces_stir(&nonces, 0, 0);
    cp_nonces_next(&nonces, domain, k);
    result = nonces.failure == COPRIME_OK ? cp_sign_twice(&unit, secret, k, z, raw) : nonces.failure;
  }
  cp_clear(&nonces, sizeof nonces);
  cp_clear(k, sizeof k);
  if (result != COPRIME_OK) return result == COPRIME_BAD_NONCE ? COPRIME_FAULT : result;

  CP_DISCLOSE(raw, raw_len);
  if (format == COPRIME_RAW) cp_copy(signature, raw, raw_len);
  *signature_len = format == COPRIME_RAW ? raw_len : cp_encode_der(domain, raw, signature);
  return COPRIME_OK;
}
