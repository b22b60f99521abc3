/* SPDX-License-Identifier: Apache-2.0
 *
 * Decoding points. A compressed one needs a square root, which is taken here: it is public, so its time does
 * not matter, and limbs of 16 bits keep every product within 32.
 */
#include "points.h"

#include "integers.h"

enum { CP_LIMBS = (CP_MOST_CURVE_BYTES + 1) / 2 + 1 };

/* The lowest first, below p between steps. The top one of the `count` is spare, for a sum up to 2p. */
typedef uint16_t cp_limbs[CP_LIMBS];

typedef struct {
  cp_limbs p;
  size_t count;
  uint32_t factor; /* -1/p modulo 2^16 */
} cp_prime_field;

static void cp_limbs_load(cp_limbs to, const uint8_t *bytes, size_t len) {
  for (size_t i = 0; i < CP_LIMBS; i++) to[i] = (uint16_t)cp_bits_at(bytes, len, 16 * i);
}

/* r = a - b. Returns the borrow. */
static uint32_t cp_limbs_subtract(const cp_prime_field *field, cp_limbs r, const cp_limbs a, const cp_limbs b) {
  uint32_t borrow = 0;
  for (size_t i = 0; i < field->count; i++) {
    const uint32_t difference = (uint32_t)a[i] - b[i] - borrow;
    r[i] = (uint16_t)difference;
    borrow = difference >> 31;
  }
  return borrow;
}

/* r = a mod p, for an a below 2p that is not r. */
static void cp_limbs_reduce(const cp_prime_field *field, cp_limbs r, const cp_limbs a) {
  if (cp_limbs_subtract(field, r, a, field->p)) cp_copy(r, a, 2 * field->count);
}

static void cp_limbs_add(const cp_prime_field *field, cp_limbs a, const cp_limbs b) {
  cp_limbs sum;
  uint32_t carry = 0;
  for (size_t i = 0; i < field->count; i++, carry >>= 16) sum[i] = (uint16_t)(carry += (uint32_t)a[i] + b[i]);
  cp_limbs_reduce(field, a, sum);
}

/* a = a b / R, where R is 2^(16 count). The sum stays below 2p, so the spare limb holds its top. */
static void cp_limbs_multiply(const cp_prime_field *field, cp_limbs a, const cp_limbs b) {
  cp_limbs sum;
  cp_clear(sum, 2 * field->count);
  for (size_t i = 0; i < field->count; i++) {
    const uint32_t digit = b[i], multiple = cp_times(sum[0] + cp_times(a[0], digit), field->factor) & 0xffffu;
    uint32_t product = 0, total = 0; /* Neither passes (2^16 - 1)^2 + 2 (2^16 - 1). */
    for (size_t j = 0; j < field->count; j++) {
      product = (product >> 16) + cp_times(a[j], digit) + sum[j];
      total = (total >> 16) + cp_times(field->p[j], multiple) + (product & 0xffffu);
      if (j > 0) sum[j - 1] = (uint16_t)total;
    }
    sum[field->count - 1] = (uint16_t)((product >> 16) + (total >> 16));
  }
  cp_limbs_reduce(field, a, sum);
}

/* Loads a value below p, times R. */
static void cp_limbs_enter(const cp_prime_field *field, cp_limbs to, const uint8_t *bytes, size_t len) {
  cp_limbs_load(to, bytes, len);
  for (size_t i = 0; i < 16 * field->count; i++) cp_limbs_add(field, to, to);
}

/* y = (x^3 + a x + b)^((p + 1) / 4), or its negative, whichever has this low bit. */
static void cp_recover_y(const cp_weierstrass *curve, const uint8_t *x_bytes, uint32_t low_bit, uint8_t *y_bytes) {
  static const uint8_t one[] = {1};
  const size_t len = curve->field_len;
  cp_prime_field field;
  cp_limbs x, square, y;

  cp_limbs_load(field.p, curve->p, len);
  field.count = (len + 1) / 2 + 1;
  field.factor = 1;
  for (int i = 0; i < 4; i++) field.factor = cp_times(2 + cp_times(field.factor, field.p[0]), field.factor) & 0xffffu;

  cp_limbs_enter(&field, x, x_bytes, len);
  cp_copy(square, x, sizeof square);
  cp_limbs_multiply(&field, square, x);
  cp_limbs_enter(&field, y, curve->a, len);
  cp_limbs_add(&field, square, y);
  cp_limbs_multiply(&field, square, x);
  cp_limbs_enter(&field, y, curve->b, len);
  cp_limbs_add(&field, square, y);

  cp_limbs_enter(&field, y, one, 1);
  for (size_t bit = 8 * len; bit-- > 2;) { /* The exponent is p's bits from 2 up, plus 1. */
    cp_limbs_multiply(&field, y, y);
    if (field.p[bit / 16] >> bit % 16 & 1) cp_limbs_multiply(&field, y, square);
  }
  cp_limbs_multiply(&field, y, square);
  cp_limbs_load(x, one, 1);
  cp_limbs_multiply(&field, y, x);

  if ((y[0] & 1u) != low_bit) cp_limbs_subtract(&field, y, field.p, y);
  for (size_t i = 0; i < len; i++) y_bytes[len - 1 - i] = (uint8_t)(y[i / 2] >> i % 2 * 8);
}

CP_PRIVATE coprime_result cp_decode_point(const cp_weierstrass *curve, const uint8_t *encoded, size_t len,
    uint8_t *point) {
  const size_t field_len = curve->field_len;

  if (!encoded || len == 0) return COPRIME_BAD_LENGTH;
  const int is_compressed = (encoded[0] == 2 || encoded[0] == 3) && len == 1 + field_len;
  if (!is_compressed && (encoded[0] != 4 || len != 1 + 2 * field_len)) return COPRIME_BAD_OPERAND;
  cp_copy(point, encoded + 1, len - 1);
  if (!is_compressed) return COPRIME_OK;
  if (curve->p[field_len - 1] % 4 != 3) return COPRIME_UNSUPPORTED;
  if (!cp_is_below(point, field_len, curve->p, field_len)) return COPRIME_BAD_OPERAND;
  cp_recover_y(curve, point, encoded[0] & 1u, point + field_len);
  return COPRIME_OK;
}

CP_PRIVATE uint32_t cp_is_scalar(const cp_weierstrass *curve, const uint8_t *value, size_t len) {
  return cp_is_below(value, len, curve->order, curve->order_len) & (cp_fits(value, len, 0) ^ 1u);
}
