/* SPDX-License-Identifier: Apache-2.0
 *
 * Ed25519 (RFC 8032). imgtool signs the image's digest as the message, or with --pure the image itself.
 *
 * The plain C takes both scalars together, bit by bit (Shamir's trick), in the coordinates of Hisil, Wong, Carter
 * and Dawson, "Twisted Edwards curves revisited".
 */
#include "boot.h"
#include "montgomery.h"

enum { BYTES = 32 };

coprime_result verify_message_with_core(coprime_device *core, span message, span signature) {
  return verifier_ed25519_verify(core, key_point, BYTES, message.data, message.size, signature.data, signature.size);
}

/* (x / z, y / z) in Montgomery form, with t = x y / z. */
typedef struct {
  number x, y, z, t;
} point;

typedef struct {
  modulus p;
  number d;
} curve;

static void load_little_endian(number to, const uint8_t *bytes) {
  for (size_t i = 0; i < MOST_WORDS; i++) to[i] = 0;
  for (size_t i = 0; i < BYTES; i++) to[i / 4] |= (uint32_t)bytes[i] << i % 4 * 8;
}

static void load_constant(const modulus *p, number to, const uint8_t *bytes) {
  load(to, bytes, BYTES);
  multiply(p, to, to, p->square);
}

/* Gives a point that has x and y the other two. */
static void complete(const modulus *p, point *a) {
  copy(a->z, p->one);
  multiply(p, a->t, a->x, a->y);
}

/* The last step of a doubling and of an addition alike: x = e / g and y = h / f. */
static void from_fractions(const modulus *p, point *to, const number e, const number f, const number g, const number h) {
  multiply(p, to->x, e, f);
  multiply(p, to->y, g, h);
  multiply(p, to->z, f, g);
  multiply(p, to->t, e, h);
}

static void double_point(const modulus *p, point *a) {
  number e, f, g, h;

  multiply(p, e, a->x, a->y);
  add(p, e, e, e);
  square(p, f, a->x);
  square(p, h, a->y);
  subtract(p, g, h, f);
  add(p, h, h, f);
  square(p, f, a->z);
  add(p, f, f, f);
  subtract(p, f, f, g);
  from_fractions(p, a, e, f, g, h);
}

/* sum = a + b, for any two points. */
static void add_points(const curve *c, point *sum, const point *a, const point *b) {
  const modulus *const p = &c->p;
  number e, f, g, h, s;

  multiply(p, f, a->x, b->x);
  multiply(p, g, a->y, b->y);
  add(p, h, f, g);
  add(p, f, a->x, a->y);
  add(p, g, b->x, b->y);
  multiply(p, e, f, g);
  subtract(p, e, e, h);
  multiply(p, s, a->t, b->t);
  multiply(p, s, s, c->d);
  multiply(p, g, a->z, b->z);
  subtract(p, f, g, s);
  add(p, g, g, s);
  from_fractions(p, sum, e, f, g, h);
}

/* The negative of the point that 32 bytes encode. Returns 0 unless they are the one encoding of a point. */
static int decode_negated(const curve *c, point *to, const uint8_t *bytes) {
  const modulus *const p = &c->p;
  const int is_odd = bytes[BYTES - 1] >> 7;
  number u, w, s, exponent;

  load_little_endian(to->y, bytes);
  to->y[MOST_WORDS - 1] &= 0x7fffffff;
  if (compare(to->y, p->n) >= 0) return 0;
  multiply(p, to->y, to->y, p->square);

  /* x^2 = u / w. Any root is u (u w)^((p - 5) / 8), or that times the root of -1. */
  square(p, s, to->y);
  subtract(p, u, s, p->one);
  multiply(p, w, s, c->d);
  add(p, w, w, p->one);
  multiply(p, s, u, w);
  load(exponent, curve_root_exponent, BYTES);
  power(p, to->x, s, exponent);
  multiply(p, to->x, to->x, u);
  for (int tries = 0;; tries++) {
    square(p, s, to->x);
    multiply(p, s, s, w);
    if (compare(s, u) == 0) break;
    if (tries > 0) return 0;
    load_constant(p, s, curve_root_of_minus_one);
    multiply(p, to->x, to->x, s);
  }

  leave(p, s, to->x);
  if (is_odd && is_zero(s)) return 0;
  if (bit_of(s, 0) == is_odd) {
    subtract(p, s, s, s);
    subtract(p, to->x, s, to->x);
  }
  complete(p, to);
  return 1;
}

/* SHA-512 of R, the key and the message, modulo the order. */
static int challenge(const modulus *order, number k, span message, span signature) {
  coprime_hashing hashing;
  uint8_t digest[2 * BYTES];
  number high;

  if (verifier_hash_begin(&hashing, NULL, COPRIME_SHA512) || verifier_hash_update(&hashing, signature.data, BYTES) ||
      verifier_hash_update(&hashing, key_point, BYTES) || verifier_hash_update(&hashing, message.data, message.size) ||
      verifier_hash_finish(&hashing, digest, sizeof digest)) {
    return 0;
  }
  load_little_endian(k, digest);
  load_little_endian(high, digest + BYTES);
  multiply(order, k, k, order->one);
  multiply(order, high, high, order->square); /* Montgomery's R is 2^256. */
  add(order, k, k, high);
  return 1;
}

int verify_message_in_software(span message, span signature) {
  curve c;
  modulus order;
  number s, k, inverse, exponent, given;
  point addends[3], sum; /* B, -A and B - A */
  const modulus *const p = &c.p;

  if (signature.size != 2 * BYTES) return 0;
  prepare(&c.p, curve_p, BYTES);
  prepare(&order, curve_order, BYTES);
  load_constant(p, c.d, curve_d);
  load_little_endian(s, signature.data + BYTES);
  if (compare(s, order.n) >= 0 || !decode_negated(&c, &addends[1], key_point)) return 0;
  if (!challenge(&order, k, message, signature)) return 0;

  load_constant(p, addends[0].x, curve_gx);
  load_constant(p, addends[0].y, curve_gy);
  complete(p, &addends[0]);
  add_points(&c, &addends[2], &addends[0], &addends[1]);
  subtract(p, sum.x, p->one, p->one);
  copy(sum.y, p->one);
  complete(p, &sum);
  for (size_t place = 253; place-- > 0;) {
    const int choice = bit_of(s, place) + 2 * bit_of(k, place);
    double_point(p, &sum);
    if (choice) add_points(&c, &sum, &sum, &addends[choice - 1]);
  }

  copy(exponent, p->n);
  exponent[0] -= 2;
  power(p, inverse, sum.z, exponent);
  leave(p, inverse, inverse);
  multiply(p, sum.x, sum.x, inverse);
  multiply(p, sum.y, sum.y, inverse);
  sum.y[MOST_WORDS - 1] |= sum.x[0] << 31;
  load_little_endian(given, signature.data);
  return compare(sum.y, given) == 0;
}

/* ---- Where the message is the digest ---- */

coprime_result verify_with_core(coprime_device *core, const uint8_t *digest, span signature) {
  const span message = {digest, DIGEST_BYTES};
  return verify_message_with_core(core, message, signature);
}

int verify_in_software(const uint8_t *digest, span signature) {
  const span message = {digest, DIGEST_BYTES};
  return verify_message_in_software(message, signature);
}
