/* SPDX-License-Identifier: Apache-2.0
 *
 * Reading DER (ITU-T X.690), strictly. Each call takes one element from the front of `der`, and returns 1;
 * or it returns 0 and takes nothing. What it gives points into the input.
 */
#ifndef CP_DER_H
#define CP_DER_H

#include "machine.h"
#include "standards.h"

enum {
  CP_DER_INTEGER = 0x02,
  CP_DER_BIT_STRING = 0x03,
  CP_DER_OCTET_STRING = 0x04,
  CP_DER_NULL = 0x05,
  CP_DER_OID = 0x06,
  CP_DER_SEQUENCE = 0x30,
  CP_DER_EXPLICIT = 0xa0 /* Plus its number */
};

/* The contents of an element with this tag. It looks at none of them, so they may be secret. */
CP_PRIVATE int cp_der_take(coprime_bytes *der, uint8_t tag, coprime_bytes *contents);

/* A public INTEGER from 0 up, less any leading zero. */
CP_PRIVATE int cp_der_natural(coprime_bytes *der, coprime_bytes *value);

/* A BIT STRING of whole bytes. */
CP_PRIVATE int cp_der_bytes(coprime_bytes *der, coprime_bytes *bytes);

/* An element with just these contents. */
CP_PRIVATE int cp_der_expect(coprime_bytes *der, uint8_t tag, const uint8_t *contents, size_t len);

/* A key in its wrapping. `algorithm` is what the AlgorithmIdentifier holds, and null if it has no wrapping. */
typedef struct {
  coprime_bytes algorithm, key;
  int is_secret; /* PKCS #8 (RFC 5958), and not a SubjectPublicKeyInfo (RFC 5280) */
} cp_wrapped_key;

/* Takes either wrapping off a whole input. With neither, `key` is that input. */
CP_PRIVATE int cp_der_unwrap(const uint8_t *der, size_t len, cp_wrapped_key *wrapped);

#endif
