/* SPDX-License-Identifier: Apache-2.0
 *
 * X25519 on the 32-byte strings of RFC 7748, which are little-endian.
 */
#ifndef BUNDLE_X25519_H
#define BUNDLE_X25519_H

#include "ec_keys.h"

/* It too returns ZERO_RESULT. */
COPRIME_MUST_CHECK coprime_result bundle_x25519_rfc7748(coprime_device *device, const uint8_t *k,
    const uint8_t *u, uint8_t *r);

#endif
