/* SPDX-License-Identifier: Apache-2.0
 *
 * Montgomery arithmetic on 32-bit words, for the check in plain C. R is 2^(32 * MOST_WORDS).
 * It handles public values alone, so its time may depend on them.
 */
#ifndef MONTGOMERY_H
#define MONTGOMERY_H

#include <stddef.h>
#include <stdint.h>

#include "key.h"

typedef uint32_t number[MOST_WORDS]; /* The least significant word first */

typedef struct {
  number n;
  uint32_t factor; /* -1/n mod 2^32 */
  number one;      /* R mod n */
  number square;   /* R^2 mod n */
} modulus;

/* From big-endian bytes, which must fit. */
void load(number to, const uint8_t *bytes, size_t size);
void copy(number to, const number from);
int compare(const number a, const number b);
int is_zero(const number a);
int bit_of(const number a, size_t place);

/* For an odd n above 1. */
void prepare(modulus *m, const uint8_t *n, size_t size);

/* Operands are below n, and a result may be one of them. */
void add(const modulus *m, number sum, const number a, const number b);
void subtract(const modulus *m, number difference, const number a, const number b);
/* a * b / R. One factor may be any number. */
void multiply(const modulus *m, number product, const number a, const number b);
void square(const modulus *m, number product, const number a);
/* a / R. */
void leave(const modulus *m, number plain, const number a);
/* x^e in Montgomery form, for x in that form. `result` must not be x. */
void power(const modulus *m, number result, const number x, const number e);

#endif
