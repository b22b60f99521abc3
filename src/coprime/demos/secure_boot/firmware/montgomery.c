/* SPDX-License-Identifier: Apache-2.0
 *
 * Separated operand scanning, with a squaring that takes each cross product once (Koc, Acar and Kaliski,
 * "Analyzing and Comparing Montgomery Multiplication Algorithms").
 */
#include "montgomery.h"

enum { WORDS = MOST_WORDS };

void load(number to, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < WORDS; i++) to[i] = 0;
  for (size_t i = 0; i < size; i++) to[i / 4] |= (uint32_t)bytes[size - 1 - i] << i % 4 * 8;
}

void copy(number to, const number from) {
  for (size_t i = 0; i < WORDS; i++) to[i] = from[i];
}

int compare(const number a, const number b) {
  for (size_t i = WORDS; i-- > 0;) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return 0;
}

int is_zero(const number a) {
  uint32_t any = 0;
  for (size_t i = 0; i < WORDS; i++) any |= a[i];
  return any == 0;
}

int bit_of(const number a, size_t place) { return a[place / 32] >> place % 32 & 1; }

static size_t length_of(const number a) {
  size_t bits = 32 * WORDS;
  while (bits > 0 && a[(bits - 1) / 32] == 0) bits -= 32;
  while (bits > 0 && !bit_of(a, bits - 1)) bits--;
  return bits;
}

/* Each returns its carry or its borrow. */
static uint32_t add_words(number sum, const number a, const number b) {
  uint64_t carry = 0;
  for (size_t i = 0; i < WORDS; i++, carry >>= 32) sum[i] = (uint32_t)(carry += (uint64_t)a[i] + b[i]);
  return (uint32_t)carry;
}

static uint32_t subtract_words(number difference, const number a, const number b) {
  uint64_t borrow = 0;
  for (size_t i = 0; i < WORDS; i++, borrow >>= 63) difference[i] = (uint32_t)(borrow = (uint64_t)a[i] - b[i] - borrow);
  return (uint32_t)borrow;
}

/* sum += a * factor, over `count` words. Nearly all the time is spent here. */
static inline uint32_t add_row(uint32_t *sum, const uint32_t *a, uint32_t factor, size_t count) {
  uint32_t carry = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) {
    const uint64_t total = (uint64_t)a[i] * factor + sum[i] + carry;
    sum[i] = (uint32_t)total;
    carry = (uint32_t)(total >> 32);
  }
  return carry;
}

void add(const modulus *m, number sum, const number a, const number b) {
  if (add_words(sum, a, b) || compare(sum, m->n) >= 0) subtract_words(sum, sum, m->n);
}

void subtract(const modulus *m, number difference, const number a, const number b) {
  if (subtract_words(difference, a, b)) add_words(difference, difference, m->n);
}

/* t / R mod n, for t below n R. */
static void reduce(const modulus *m, number result, uint32_t t[2 * WORDS]) {
  uint64_t top = 0;
  for (size_t i = 0; i < WORDS; i++, top >>= 32) {
    top += (uint64_t)add_row(t + i, m->n, t[i] * m->factor, WORDS) + t[i + WORDS];
    t[i + WORDS] = (uint32_t)top;
  }
  if (top || compare(t + WORDS, m->n) >= 0) {
    subtract_words(result, t + WORDS, m->n);
  } else {
    copy(result, t + WORDS);
  }
}

void multiply(const modulus *m, number product, const number a, const number b) {
  uint32_t t[2 * WORDS];
  for (size_t i = 0; i < WORDS; i++) t[i] = 0;
  for (size_t i = 0; i < WORDS; i++) t[i + WORDS] = add_row(t + i, a, b[i], WORDS);
  reduce(m, product, t);
}

void square(const modulus *m, number product, const number a) {
  uint32_t t[2 * WORDS];
  for (size_t i = 0; i < WORDS; i++) t[i] = 0;
  for (size_t i = 0; i < WORDS; i++) t[i + WORDS] = add_row(t + 2 * i + 1, a + i + 1, a[i], WORDS - 1 - i);

  uint64_t carry = 0;
  for (size_t i = 0; i < WORDS; i++) {
    const uint64_t diagonal = (uint64_t)a[i] * a[i];
    carry += 2 * (uint64_t)t[2 * i] + (uint32_t)diagonal;
    t[2 * i] = (uint32_t)carry;
    carry = (carry >> 32) + 2 * (uint64_t)t[2 * i + 1] + (diagonal >> 32);
    t[2 * i + 1] = (uint32_t)carry;
    carry >>= 32;
  }
  reduce(m, product, t);
}

void leave(const modulus *m, number plain, const number a) {
  uint32_t t[2 * WORDS];
  for (size_t i = 0; i < WORDS; i++) t[i] = a[i], t[i + WORDS] = 0;
  reduce(m, plain, t);
}

void power(const modulus *m, number result, const number x, const number e) {
  const size_t bits = length_of(e);
  copy(result, bits ? x : m->one);
  for (size_t place = bits ? bits - 1 : 0; place-- > 0;) {
    square(m, result, result);
    if (bit_of(e, place)) multiply(m, result, result, x);
  }
}

void prepare(modulus *m, const uint8_t *n, size_t size) {
  load(m->n, n, size);

  /* An odd n is its own inverse modulo 8, and each of Newton's steps doubles the bits that are right. */
  uint32_t inverse = m->n[0];
  for (int step = 0; step < 4; step++) inverse *= 2 - m->n[0] * inverse;
  m->factor = 0u - inverse;

  const size_t top = length_of(m->n) - 1;
  for (size_t i = 0; i < WORDS; i++) m->one[i] = (uint32_t)(i == top / 32) << top % 32;
  for (size_t place = top; place < 32 * WORDS; place++) add(m, m->one, m->one, m->one);

  /* 2^WORDS in Montgomery form by doubling; five squarings raise that to 2^(32 WORDS), which is R. */
  copy(m->square, m->one);
  for (size_t i = 0; i < WORDS; i++) add(m, m->square, m->square, m->square);
  for (int step = 0; step < 5; step++) square(m, m->square, m->square);
}
