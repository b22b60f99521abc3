/* SPDX-License-Identifier: Apache-2.0
 *
 * Points and scalars of a Weierstrass curve.
 */
#ifndef CP_POINTS_H
#define CP_POINTS_H

#include "units.h"

/* From SEC 1's bytes (section 2.3.4) to x and y. Whether those are on the curve is left to the core.
 * A compressed point is UNSUPPORTED unless p is 3 modulo 4, as it is for every named curve. */
CP_PRIVATE coprime_result cp_decode_point(const cp_weierstrass *curve, const uint8_t *encoded, size_t len,
    uint8_t *point);

/* 1 if the value is from 1 to the order less 1, and otherwise 0. In constant time. */
CP_PRIVATE uint32_t cp_is_scalar(const cp_weierstrass *curve, const uint8_t *value, size_t len);

/* Whether a digest is long enough to sign or verify: 20 bytes, on any curve that is longer than that. An
 * empty one would be z = 0, for which anyone can sign. */
CP_INLINE int cp_is_digest(const cp_weierstrass *curve, const void *digest, size_t len) {
  return digest && len >= (curve->order_len > 20 ? 20u : 1u);
}

#endif
