/* SPDX-License-Identifier: Apache-2.0
 *
 * The guards of `sign` and `verify`, and what the core offers the library's schemes.
 */
#include "integers.h"
#include "points.h"

static const cp_weierstrass *cp_curve_named(size_t name);

/* The curve of a call that has `count` integers. In a build of several curves, its name comes after them. */
static const cp_weierstrass *cp_curve_of(const cp_operand *operands, size_t count) {
#if CP_NAMES_CURVE
  return cp_curve_named(operands[count].size);
#else
  (void)operands;
  (void)count;
  return cp_curve_named(BUNDLE_CURVE);
#endif
}

/* ---- The guards ---- */

/* The operands are x, y, z, r and s. */
static coprime_result cp_start_verifying(coprime_device *device, const cp_command *command,
    const cp_operand *operands, const cp_buffer *results) {
  const cp_weierstrass *const curve = cp_curve_of(operands, 5);
  if (!curve) return COPRIME_BAD_OPERAND;
  if (!cp_is_digest(curve, operands[2].data, operands[2].size)) return COPRIME_BAD_LENGTH;
  return cp_start(device, command, operands, results);
}

/* The operands are d, k and z. The core has one status for all that it refuses, so the key is checked here. */
static coprime_result cp_start_signing(coprime_device *device, const cp_command *command,
    const cp_operand *operands, const cp_buffer *results) {
  const cp_weierstrass *const curve = cp_curve_of(operands, 3);
  const uint8_t *const d = (const uint8_t *)operands[0].data, *const k = (const uint8_t *)operands[1].data;
  const size_t d_len = operands[0].size, k_len = operands[1].size;

  if (!curve) return COPRIME_BAD_OPERAND;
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

/* ---- What the schemes call. A build of one curve ignores the last operand. ---- */

static coprime_result cp_curve_multiply(coprime_device *device, const cp_weierstrass *curve, const uint8_t *k,
    const uint8_t *point, uint8_t *product) {
  const size_t len = curve->field_len;
  const cp_operand scalar = {k, curve->order_len}, name = {NULL, (size_t)curve->curve};
  const cp_buffer results[] = {{product, len}, {product + len, len}};
  if (!point) {
    const cp_operand alone[] = {scalar, name};
    return cp_call(device, &cp_command_base, alone, results);
  }
  const cp_operand operands[] = {scalar, {point, len}, {point + len, len}, name};
  return cp_call(device, &cp_command_mul, operands, results);
}

static coprime_result cp_curve_sign(coprime_device *device, const cp_weierstrass *curve, const uint8_t *d,
    const uint8_t *k, const uint8_t *z, uint8_t *signature) {
  const size_t len = curve->order_len;
  const cp_operand operands[] = {{d, len}, {k, len}, {z, len}, {NULL, (size_t)curve->curve}};
  const cp_buffer results[] = {{signature, len}, {signature + len, len}};
  const coprime_result started = cp_start_signing(device, &cp_command_sign_with_nonce, operands, results);
  return started == COPRIME_OK ? cp_finish_signing(device, &cp_command_sign_with_nonce, results) : started;
}

static coprime_result cp_curve_verify(coprime_device *device, const cp_weierstrass *curve, const uint8_t *point,
    const uint8_t *z, const uint8_t *signature) {
  const size_t field_len = curve->field_len, len = curve->order_len;
  const cp_operand operands[] = {{point, field_len}, {point + field_len, field_len}, {z, len},
      {signature, len}, {signature + len, len}, {NULL, (size_t)curve->curve}};
  return cp_call(device, &cp_command_verify, operands, NULL);
}

static coprime_result cp_curve_check(coprime_device *device, const cp_weierstrass *curve, const uint8_t *point) {
  const size_t len = curve->field_len;
  const cp_operand operands[] = {{point, len}, {point + len, len}, {NULL, (size_t)curve->curve}};
  return cp_call(device, &cp_command_check, operands, NULL);
}

#define CP_CURVE(name, arrays, order_bits)                                                                   \
  {name, arrays##_p, arrays##_a, arrays##_b, arrays##_order, sizeof arrays##_p, sizeof arrays##_order,      \
      order_bits, cp_curve_multiply, cp_curve_sign, cp_curve_verify, cp_curve_check}

/* Null if the core does not have it. */
static const cp_weierstrass *cp_curve_named(size_t name) {
  static const cp_weierstrass curves[] = {CP_CURVES};
  for (size_t i = 0; i < sizeof curves / sizeof curves[0]; i++) {
    if ((size_t)curves[i].curve == name) return &curves[i];
  }
  return NULL;
}
