/* SPDX-License-Identifier: Apache-2.0
 *
 * The core's three commands of Ed25519, as the library's scheme calls them.
 */
#include "units.h"

static coprime_result cp_edwards_base(coprime_device *device, const uint8_t *k, uint8_t *point) {
  return bundle_ed25519_base(device, k, 64, point, 32);
}

static coprime_result cp_edwards_respond(coprime_device *device, const uint8_t *a, const uint8_t *r,
    const uint8_t *k, uint8_t *s) {
  return bundle_ed25519_response(device, a, 32, r, 64, k, 64, s, 32);
}

static coprime_result cp_edwards_verify(coprime_device *device, const uint8_t *key, const uint8_t *signature,
    const uint8_t *k) {
  return bundle_ed25519_equation(device, key, 32, signature, 64, k, 64);
}

static const cp_edwards cp_ed25519_calls = {cp_edwards_base, cp_edwards_respond, cp_edwards_verify};
