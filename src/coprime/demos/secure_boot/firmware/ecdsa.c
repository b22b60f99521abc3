/* SPDX-License-Identifier: Apache-2.0
 *
 * ECDSA on P-256 with SHA-256, or on P-384 with SHA-384. A signature is in DER.
 *
 * The plain C takes both scalars together, bit by bit (Shamir's trick), in Jacobian coordinates.
 */
#include "boot.h"
#include "montgomery.h"

enum { BYTES = DIGEST_BYTES };

coprime_result verify_with_core(coprime_device *core, const uint8_t *digest, span signature) {
  const span der = without_padding(signature);
  return verifier_ecdsa_verify(core, CURVE, key_point, sizeof key_point, digest, BYTES, COPRIME_DER, der.data, der.size);
}

/* (x / z^2, y / z^3) in Montgomery form. z is zero at infinity. */
typedef struct {
  number x, y, z;
} point;

static void load_point(const modulus *p, point *to, const uint8_t *x, const uint8_t *y) {
  load(to->x, x, BYTES);
  load(to->y, y, BYTES);
  multiply(p, to->x, to->x, p->square);
  multiply(p, to->y, to->y, p->square);
  copy(to->z, p->one);
}

static void copy_point(point *to, const point *from) {
  copy(to->x, from->x);
  copy(to->y, from->y);
  copy(to->z, from->z);
}

/* a = 2a, on a curve whose coefficient of x is -3. */
static void double_point(const modulus *p, point *a) {
  number slope, s, t;

  square(p, t, a->z);
  add(p, s, a->x, t);
  subtract(p, t, a->x, t);
  multiply(p, t, s, t);
  add(p, slope, t, t);
  add(p, slope, slope, t); /* 3 (x^2 - z^4) */

  multiply(p, a->z, a->y, a->z);
  add(p, a->z, a->z, a->z);
  square(p, t, a->y);
  add(p, t, t, t);
  multiply(p, s, a->x, t);
  add(p, s, s, s); /* 4 x y^2 */
  square(p, t, t);
  add(p, t, t, t); /* 8 y^4 */

  square(p, a->x, slope);
  subtract(p, a->x, a->x, s);
  subtract(p, a->x, a->x, s);
  subtract(p, s, s, a->x);
  multiply(p, s, slope, s);
  subtract(p, a->y, s, t);
}

/* a += b, for any two points. */
static void add_point(const modulus *p, point *a, const point *b) {
  number x1, y1, run, rise, t;

  if (is_zero(b->z)) return;
  if (is_zero(a->z)) {
    copy_point(a, b);
    return;
  }
  square(p, t, b->z);
  multiply(p, x1, a->x, t);
  multiply(p, t, t, b->z);
  multiply(p, y1, a->y, t);
  square(p, t, a->z);
  multiply(p, run, b->x, t);
  multiply(p, t, t, a->z);
  multiply(p, rise, b->y, t);
  subtract(p, run, run, x1);
  subtract(p, rise, rise, y1);
  if (is_zero(run) && is_zero(rise)) {
    double_point(p, a);
    return;
  }

  multiply(p, a->z, a->z, b->z);
  multiply(p, a->z, a->z, run);
  square(p, t, run);
  multiply(p, x1, x1, t);
  multiply(p, t, t, run);
  square(p, a->x, rise);
  subtract(p, a->x, a->x, t);
  subtract(p, a->x, a->x, x1);
  subtract(p, a->x, a->x, x1);
  subtract(p, x1, x1, a->x);
  multiply(p, x1, x1, rise);
  multiply(p, y1, y1, t);
  subtract(p, a->y, x1, y1);
}

/* 1/a in Montgomery form, by Fermat. No modulus here ends in a word below 2. */
static void invert(const modulus *m, number inverse, const number a) {
  number e;
  copy(e, m->n);
  e[0] -= 2;
  power(m, inverse, a, e);
}

int verify_in_software(const uint8_t *digest, span signature) {
  modulus p, order;
  span r_bytes, s_bytes;
  number r, s, w, u1, u2;
  point addends[3], sum; /* G, Q and G + Q */

  if (!read_halves(without_padding(signature), &r_bytes, &s_bytes)) return 0;
  if (r_bytes.size > BYTES || s_bytes.size > BYTES) return 0;
  prepare(&p, curve_p, BYTES);
  prepare(&order, curve_order, BYTES);
  load(r, r_bytes.data, r_bytes.size);
  load(s, s_bytes.data, s_bytes.size);
  if (is_zero(r) || is_zero(s) || compare(r, order.n) >= 0 || compare(s, order.n) >= 0) return 0;

  multiply(&order, s, s, order.square);
  invert(&order, w, s);
  load(u1, digest, BYTES);
  multiply(&order, u1, u1, w);
  multiply(&order, u2, r, w);

  load_point(&p, &addends[0], curve_gx, curve_gy);
  load_point(&p, &addends[1], key_point + 1, key_point + 1 + BYTES);
  copy_point(&addends[2], &addends[0]);
  add_point(&p, &addends[2], &addends[1]);
  copy_point(&sum, &addends[0]);
  subtract(&p, sum.z, sum.z, sum.z);
  for (size_t place = 8 * BYTES; place-- > 0;) {
    const int choice = bit_of(u1, place) + 2 * bit_of(u2, place);
    double_point(&p, &sum);
    if (choice) add_point(&p, &sum, &addends[choice - 1]);
  }
  if (is_zero(sum.z)) return 0;

  square(&p, sum.z, sum.z);
  invert(&p, w, sum.z);
  multiply(&p, w, w, sum.x);
  leave(&p, w, w);
  multiply(&order, w, w, order.one); /* x mod the order */
  return compare(w, r) == 0;
}
