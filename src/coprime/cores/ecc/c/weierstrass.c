/* SPDX-License-Identifier: Apache-2.0
 *
 * The guards of `sign` and `verify`, and what the core offers the library's schemes.
 */
#include "integers.h"
#include "points.h"

/* ---- What the schemes call ---- */

static coprime_result cp_curve_multiply(coprime_device *device, const cp_weierstrass *curve, const uint8_t *k,
    const uint8_t *point, uint8_t *product) {
  const size_t len = curve->field_len;
  if (!point) return bundle_base(device, k, curve->order_len, product, len, product + len, len);
  return bundle_mul(device, k, curve->order_len, point, len, point + len, len, product, len, product + len, len);
}

static coprime_result cp_curve_sign(coprime_device *device, const cp_weierstrass *curve, const uint8_t *d,
    const uint8_t *k, const uint8_t *z, uint8_t *signature) {
  const size_t len = curve->order_len;
  return bundle_sign_with_nonce(device, d, len, k, len, z, len, signature, len, signature + len, len);
}

static coprime_result cp_curve_verify(coprime_device *device, const cp_weierstrass *curve, const uint8_t *point,
    const uint8_t *z, const uint8_t *signature) {
  const size_t field_len = curve->field_len, len = curve->order_len;
  return bundle_verify(device, point, field_len, point + field_len, field_len, z, len, signature, len,
      signature + len, len);
}

static coprime_result cp_curve_check(coprime_device *device, const cp_weierstrass *curve, const uint8_t *point) {
  return bundle_check(device, point, curve->field_len, point + curve->field_len, curve->field_len);
}

static const cp_weierstrass cp_own_curve = {
    BUNDLE_CURVE,       cp_curve_p,         cp_curve_a,    cp_curve_b,        cp_curve_order,
    BUNDLE_FIELD_BYTES, BUNDLE_ORDER_BYTES, CP_ORDER_BITS, cp_curve_multiply, cp_curve_sign,
    cp_curve_verify,    cp_curve_check,
};

static const void *cp_weierstrass_offers(cp_job job, size_t curve) {
  return job == CP_WEIERSTRASS && curve == BUNDLE_CURVE ? &cp_own_curve : NULL;
}

/* ---- The guards ---- */

/* The operands are x, y, z, r and s. */
static coprime_result cp_start_verifying(coprime_device *device, const cp_command *command,
    const cp_operand *operands, const cp_buffer *results) {
  if (!cp_is_digest(&cp_own_curve, operands[2].data, operands[2].size)) return COPRIME_BAD_LENGTH;
  return cp_start(device, command, operands, results);
}

/* The operands are d, k and z. The core has one status for all that it refuses, so the key is checked here. */
static coprime_result cp_start_signing(coprime_device *device, const cp_command *command,
    const cp_operand *operands, const cp_buffer *results) {
  const cp_weierstrass *const curve = &cp_own_curve;
  const uint8_t *const d = (const uint8_t *)operands[0].data, *const k = (const uint8_t *)operands[1].data;
  const size_t d_len = operands[0].size, k_len = operands[1].size;

  if (!d || d_len == 0 || !k || k_len < curve->order_len) return COPRIME_BAD_LENGTH;
  if (!cp_is_digest(curve, operands[2].data, operands[2].size)) return COPRIME_BAD_LENGTH;
  if (!cp_disclosed(cp_is_scalar(curve, d, d_len))) return COPRIME_BAD_OPERAND;

  /* A short nonce that was padded with zeros gives the key away as well. One draw in 2^63 looks like it. */
  const uint32_t is_short = curve->order_bits > 64 ? cp_fits(k, k_len, curve->order_bits - 64) : 0;
  const uint32_t is_weak = is_short | cp_is_equal(k, k_len, d, d_len);
  if (cp_disclosed(is_weak | (cp_is_scalar(curve, k, k_len) ^ 1u))) return COPRIME_BAD_NONCE;
  return cp_start(device, command, operands, results);
}

/* With d and k in range, the core refuses only a nonce that makes r or s zero. */
static coprime_result cp_finish_signing(coprime_device *device, const cp_command *command, const cp_buffer *results) {
  const coprime_result result = cp_finish(device, command, results);
  return result == COPRIME_BAD_OPERAND ? COPRIME_BAD_NONCE : result;
}
