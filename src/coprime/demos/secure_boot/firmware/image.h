/* SPDX-License-Identifier: Apache-2.0
 *
 * Finding the parts of a signed image in a slot of flash. Nothing in the slot is trusted: no length in it can
 * make these functions read outside it, or point outside it.
 */
#ifndef IMAGE_H
#define IMAGE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *data;
  size_t size;
} span;

/* A part that the image lacks has null for its data. */
typedef struct {
  span covered; /* What is signed */
  span signature;
  span digest;        /* Of `covered`, as the signer recorded it */
  span key, key_hash; /* The signer's public key in DER, or else the digest of that */
} image;

/* The types of MCUboot's records that depend on the key. */
enum { TLV_SHA256 = 0x10, TLV_SHA384 = 0x11, TLV_SHA512 = 0x12 };
enum { TLV_RSA2048_PSS = 0x20, TLV_ECDSA = 0x22, TLV_RSA3072_PSS = 0x23, TLV_ED25519 = 0x24 };

/* Both return null, or why the slot holds no image that may be booted. */

/* A message and its signature, after the length of each as 4 bytes, the lowest first. */
const char *read_detached(span slot, image *found);

/* An image as MCUboot's imgtool writes it, with a digest and a signature of these types. */
const char *read_mcuboot(span slot, uint32_t digest_type, uint32_t signature_type, image *found);

/* An ECDSA signature in DER, less the zeros that imgtool's --pad-sig puts after it. */
span without_padding(span signature);

/* r and s of a signature of under 130 bytes, without their leading zeros. Returns 0 unless it is strict DER. */
int read_halves(span signature, span *r, span *s);

int is_same(span first, const uint8_t *second, size_t size);

#endif
