/* SPDX-License-Identifier: Apache-2.0
 *
 * Keys on elliptic curves: reading them, making them, and agreeing on a secret.
 */
#include "ec_keys.h"

#include "der.h"
#include "integers.h"
#include "points.h"

enum { CP_X25519_BYTES = 32, CP_MOST_DRAWS = 128 };

/* ---- DER (RFC 5480, RFC 5915 and RFC 8410) ---- */

static int cp_take_curve(coprime_bytes *der, coprime_curve *curve) {
  static const struct {
    uint8_t curve, len, oid[14];
  } names[] = {
      {COPRIME_P256, 8, {0x2a, 0x86, 0x48, 0xce, 0x3d, 0x03, 0x01, 0x07}},
      {COPRIME_P384, 5, {0x2b, 0x81, 0x04, 0x00, 0x22}},
      {COPRIME_P521, 5, {0x2b, 0x81, 0x04, 0x00, 0x23}},
      {COPRIME_SECP256K1, 5, {0x2b, 0x81, 0x04, 0x00, 0x0a}},
      {COPRIME_BRAINPOOLP256R1, 9, {0x2b, 0x24, 0x03, 0x03, 0x02, 0x08, 0x01, 0x01, 0x07}},
  };
  for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
    if (!cp_der_expect(der, CP_DER_OID, names[i].oid, names[i].len)) continue;
    *curve = (coprime_curve)names[i].curve;
    return der->len == 0;
  }
  return 0;
}

/* An ECPrivateKey. Any curve that it names must be that of its wrapping. */
static coprime_result cp_ec_parse_secret(coprime_ec_key *key, coprime_bytes *der, int is_wrapped) {
  static const uint8_t version[] = {1};
  coprime_bytes fields, tagged;

  if (!cp_der_take(der, CP_DER_SEQUENCE, &fields) || der->len != 0) return COPRIME_BAD_OPERAND;
  if (!cp_der_expect(&fields, CP_DER_INTEGER, version, 1)) return COPRIME_BAD_OPERAND;
  if (!cp_der_take(&fields, CP_DER_OCTET_STRING, &key->secret)) return COPRIME_BAD_OPERAND;
  if (cp_der_take(&fields, CP_DER_EXPLICIT, &tagged)) {
    coprime_curve named;
    if (!cp_take_curve(&tagged, &named)) return COPRIME_UNSUPPORTED;
    if (is_wrapped && named != key->curve) return COPRIME_BAD_OPERAND;
    key->curve = named;
  } else if (!is_wrapped) {
    return COPRIME_BAD_OPERAND;
  }
  if (cp_der_take(&fields, CP_DER_EXPLICIT + 1, &tagged)) {
    if (!cp_der_bytes(&tagged, &key->point) || tagged.len != 0) return COPRIME_BAD_OPERAND;
  }
  return fields.len == 0 ? COPRIME_OK : COPRIME_BAD_OPERAND;
}

static coprime_result cp_ec_parse(coprime_ec_key *key, const uint8_t *der, size_t der_len) {
  static const uint8_t ec_public_key[] = {0x2a, 0x86, 0x48, 0xce, 0x3d, 0x02, 0x01};
  static const uint8_t x25519[] = {0x2b, 0x65, 0x6e}, ed25519[] = {0x2b, 0x65, 0x70};
  cp_wrapped_key wrapped;

  if (!cp_der_unwrap(der, der_len, &wrapped)) return COPRIME_BAD_OPERAND;
  if (!wrapped.algorithm.data) return cp_ec_parse_secret(key, &wrapped.key, 0);

  const int is_x25519 = cp_der_expect(&wrapped.algorithm, CP_DER_OID, x25519, sizeof x25519);
  if (is_x25519 || cp_der_expect(&wrapped.algorithm, CP_DER_OID, ed25519, sizeof ed25519)) {
    key->curve = is_x25519 ? COPRIME_X25519 : COPRIME_ED25519;
    if (wrapped.algorithm.len != 0) return COPRIME_BAD_OPERAND;
    if (wrapped.is_secret) {
      const int is_sound = cp_der_take(&wrapped.key, CP_DER_OCTET_STRING, &key->secret) && wrapped.key.len == 0;
      return is_sound ? COPRIME_OK : COPRIME_BAD_OPERAND;
    }
  } else {
    if (!cp_der_expect(&wrapped.algorithm, CP_DER_OID, ec_public_key, sizeof ec_public_key)) {
      return COPRIME_UNSUPPORTED;
    }
    if (!cp_take_curve(&wrapped.algorithm, &key->curve)) return COPRIME_UNSUPPORTED;
    if (wrapped.is_secret) return cp_ec_parse_secret(key, &wrapped.key, 1);
  }
  key->point.data = wrapped.key.data;
  key->point.len = wrapped.key.len;
  return COPRIME_OK;
}

coprime_result bundle_ec_read_key(coprime_ec_key *key, const uint8_t *der, size_t der_len) {
  if (!key) return COPRIME_BAD_LENGTH;
  cp_clear(key, sizeof *key);
  const coprime_result result = der && der_len > 0 ? cp_ec_parse(key, der, der_len) : COPRIME_BAD_LENGTH;
  if (result != COPRIME_OK) cp_clear(key, sizeof *key);
  return result;
}

/* ---- Products ---- */

static coprime_result cp_exchange_x25519(coprime_device *device, const uint8_t *secret, size_t secret_len,
    const uint8_t *u, size_t u_len, uint8_t *r, size_t r_len) {
  cp_unit unit;
  const coprime_result found = cp_find(device, CP_MONTGOMERY, COPRIME_X25519, &unit);
  if (found != COPRIME_OK) return found;
  if (secret_len != CP_X25519_BYTES || u_len != CP_X25519_BYTES || r_len != CP_X25519_BYTES) {
    return COPRIME_BAD_LENGTH;
  }
  return ((const cp_montgomery *)unit.calls)->multiply(unit.device, secret, u, r);
}

coprime_result bundle_ec_public_key(coprime_device *device, coprime_curve curve, const uint8_t *secret,
    size_t secret_len, uint8_t *point, size_t point_len) {
  static const uint8_t nine[CP_X25519_BYTES] = {9};
  uint8_t product[2 * CP_MOST_CURVE_BYTES];
  cp_unit unit;

  if (!secret || !point) return COPRIME_BAD_LENGTH;
  if (curve == COPRIME_X25519) return cp_exchange_x25519(device, secret, secret_len, nine, sizeof nine, point, point_len);
  coprime_result result = cp_find(device, CP_WEIERSTRASS, curve, &unit);
  if (result != COPRIME_OK) return result;
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit.calls;
  const size_t len = domain->field_len;
  if (secret_len != domain->order_len || (point_len != 1 + len && point_len != 1 + 2 * len)) {
    return COPRIME_BAD_LENGTH;
  }
  result = domain->multiply(unit.device, domain, secret, NULL, product);
  if (result != COPRIME_OK) return result;
  point[0] = (uint8_t)(point_len == 1 + len ? 2u | (product[2 * len - 1] & 1u) : 4u);
  cp_copy(point + 1, product, point_len - 1);
  return COPRIME_OK;
}

/* By rejection, as in FIPS 186-5, appendix A.2.2. At least half of all draws are taken. */
static coprime_result cp_draw_secret(coprime_device *device, coprime_curve curve, uint8_t *secret, size_t len) {
  cp_unit unit;

  if (curve == COPRIME_X25519) return len == CP_X25519_BYTES ? cp_draw(device, secret, len) : COPRIME_BAD_LENGTH;
  coprime_result result = cp_find(device, CP_WEIERSTRASS, curve, &unit);
  if (result != COPRIME_OK) return result;
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit.calls;
  if (len != domain->order_len) return COPRIME_BAD_LENGTH;
  for (size_t draws = 0; draws < CP_MOST_DRAWS; draws++) {
    result = cp_draw(device, secret, len);
    if (result != COPRIME_OK) return result;
    secret[0] &= (uint8_t)(0xffu >> (8 * len - domain->order_bits));
    if (cp_disclosed(cp_is_scalar(domain, secret, len))) return COPRIME_OK;
  }
  return COPRIME_NO_RANDOMNESS;
}

coprime_result bundle_ec_generate(coprime_device *device, coprime_curve curve, uint8_t *secret, size_t secret_len,
    uint8_t *point, size_t point_len) {
  if (!device || !secret) return COPRIME_BAD_LENGTH;
  if (!device->core) return COPRIME_WRONG_HARDWARE;
  coprime_result result = cp_draw_secret(device, curve, secret, secret_len);
  if (result == COPRIME_OK) result = bundle_ec_public_key(device, curve, secret, secret_len, point, point_len);
  if (result != COPRIME_OK) cp_clear(secret, secret_len);
  return result;
}

coprime_result bundle_ec_check_point(coprime_device *device, coprime_curve curve, const uint8_t *point,
    size_t point_len) {
  uint8_t decoded[2 * CP_MOST_CURVE_BYTES];
  cp_unit unit;

  coprime_result result = cp_find(device, CP_WEIERSTRASS, curve, &unit);
  if (result != COPRIME_OK) return result;
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit.calls;
  result = cp_decode_point(domain, point, point_len, decoded);
  return result == COPRIME_OK ? domain->check(unit.device, domain, decoded) : result;
}

coprime_result bundle_ecdh(coprime_device *device, coprime_curve curve, const uint8_t *secret, size_t secret_len,
    const uint8_t *peer, size_t peer_len, uint8_t *shared, size_t shared_len) {
  uint8_t point[2 * CP_MOST_CURVE_BYTES];
  cp_unit unit;

  if (!secret || !peer || !shared) return COPRIME_BAD_LENGTH;
  if (curve == COPRIME_X25519) return cp_exchange_x25519(device, secret, secret_len, peer, peer_len, shared, shared_len);
  coprime_result result = cp_find(device, CP_WEIERSTRASS, curve, &unit);
  if (result != COPRIME_OK) return result;
  const cp_weierstrass *const domain = (const cp_weierstrass *)unit.calls;
  if (secret_len != domain->order_len || shared_len != domain->field_len) return COPRIME_BAD_LENGTH;
  result = cp_decode_point(domain, peer, peer_len, point);
  if (result == COPRIME_OK) result = domain->multiply(unit.device, domain, secret, point, point);
  if (result == COPRIME_OK) cp_copy(shared, point, shared_len);
  cp_clear(point, 2 * domain->field_len);
  return result;
}
